#include "core/frontends/glsl/program/interface.h"

#include <algorithm>
#include <string_view>

#include "core/frontends/glsl/expressions/value.h"

namespace fragstep::check {

namespace {

bool isHeldToInterfaceRules(const Context& context) { return context.dialect.enforces(110, 100); }

bool isInterpolation(syntax::Qualifier qualifier) {
  using enum syntax::Qualifier;
  return qualifier == Flat || qualifier == Smooth || qualifier == NoPerspective;
}

void checkInputQualifiers(Context& context, const syntax::Qualifiers& qualifiers, bool isInput) {
  using enum syntax::Qualifier;
  for (const auto& [qualifier, span] : qualifiers.words) {
    const std::string_view spelling = syntax::spellingOf(qualifier);
    if (!isInput && (isInterpolation(qualifier) || qualifier == Centroid || qualifier == Sample)) {
      context.error(span, "only an input can be '{}'", spelling);
    } else if (qualifier == Sample && qualifiers.has(Centroid)) {
      context.error(span, "'centroid' and 'sample' cannot be used together");
    } else if (isInterpolation(qualifier) && qualifiers.has(Varying) &&
               !context.dialect.offers({.extensions = "GL_EXT_gpu_shader4"})) {
      context.error(span, "'{}' goes with 'in', not with 'varying'", spelling);
    }
  }
}

bool isPacking(std::string_view layout) {
  return layout == "std140" || layout == "std430" || layout == "shared" || layout == "packed";
}

void checkGlobalLayout(Context& context, const syntax::Declaration& declaration) {
  const syntax::Qualifiers& qualifiers = declaration.qualifiers;
  const bool ofBlocks = declaration.kind != syntax::Declaration::Kind::Variables;
  const bool ofFragCoord = !declaration.declarators.empty() && declaration.declarators[0].name.text == "gl_FragCoord";
  const bool located =
      std::ranges::any_of(qualifiers.layout, [](const auto& item) { return item.name.text == "location"; });
  for (const syntax::LayoutItem& item : qualifiers.layout) {
    const std::string_view name = item.name.text;
    if (!ofBlocks && (isPacking(name) || name == "row_major" || name == "column_major")) {
      context.error(item.name.span, "'{}' is for a uniform block", name);
    } else if (!ofFragCoord && (name == "origin_upper_left" || name == "pixel_center_integer")) {
      context.error(item.name.span, "'{}' is for 'gl_FragCoord'", name);
    } else if (name == "index" && (!located || !qualifiers.has(syntax::Qualifier::Out))) {
      context.error(item.name.span, "'index' is for an output that has a 'location'");
    } else if (name == "component" && qualifiers.has(syntax::Qualifier::Out)) {
      context.error(item.name.span, "outputs that share a location through 'component' are not supported");
    }
  }
}

bool holdsIntegers(const ir::Type& type) {
  const ir::Type element = innermostElement(type);
  if (!element.isStruct()) return isInteger(element);
  return std::ranges::any_of(element.fields(), holdsIntegers, &ir::Field::type);
}

}  // namespace

void checkGlobalQualifiers(Context& context, const syntax::Declaration& declaration) {
  using enum syntax::Qualifier;
  if (!isHeldToInterfaceRules(context) || !context.scopes.atGlobal()) return;
  const syntax::Qualifiers& qualifiers = declaration.qualifiers;
  const bool isInput = qualifiers.has(In) || qualifiers.has(Varying);
  checkInputQualifiers(context, qualifiers, isInput);
  checkGlobalLayout(context, declaration);
  if (qualifiers.has(Invariant) && !isInput && !qualifiers.has(Out)) {
    context.error(declaration.span, "only an input or output can be 'invariant'");
  }
}

void checkBlockMembers(Context& context, const syntax::Declaration& block, const ir::Type& type) {
  using enum syntax::Qualifier;
  if (!isHeldToInterfaceRules(context) || type.isError()) return;
  const bool isInput = block.qualifiers.has(In);
  auto field = type.fields().begin();
  for (const syntax::Declaration* member : block.type.members) {
    const syntax::Qualifiers& qualifiers = member->qualifiers;
    checkInputQualifiers(context, qualifiers, isInput);
    if (qualifiers.has(isInput ? Uniform : In)) context.error(member->span, "a member must be of its block's kind");
    for (const syntax::LayoutItem& item : qualifiers.layout) {
      if (isPacking(item.name.text)) context.error(item.name.span, "'{}' is for a whole block", item.name.text);
    }
    for (const syntax::Declarator& declarator : member->declarators) {
      const ir::Type& own = (field++)->type;
      if (own.holdsOpaque()) context.error(declarator.name.span, "a block cannot hold a sampler");
      if (!isInput) continue;
      checkInputType(context, own, qualifiers.has(Flat) || block.qualifiers.has(Flat), declarator.name.span);
    }
  }
}

void checkInputType(Context& context, const ir::Type& type, bool flat, Span span) {
  if (!isHeldToInterfaceRules(context)) return;
  const ir::Type element = innermostElement(type);
  if (element.isNumeric() && element.shape().scalar == ir::Scalar::Bool) {
    context.error(span, "an input cannot be a bool");
  } else if ((!element.isStruct() || context.require(Feature::StructInputs, span)) && !flat && holdsIntegers(element)) {
    context.error(span, "an integer input must be 'flat'");
  }
}

}  // namespace fragstep::check
