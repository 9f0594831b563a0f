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

bool declaresVarying(const Context& context, const syntax::Qualifiers& qualifiers) {
  using enum syntax::Qualifier;
  return qualifiers.has(Varying) || qualifiers.has(context.dialect.forVertex ? Out : In);
}

void checkVaryingQualifiers(Context& context, const syntax::Qualifiers& qualifiers, bool isVarying) {
  using enum syntax::Qualifier;
  for (const auto& [qualifier, span] : qualifiers.words) {
    const std::string_view spelling = syntax::spellingOf(qualifier);
    if (!isVarying && (isInterpolation(qualifier) || qualifier == Centroid || qualifier == Sample)) {
      context.error(span, "only an {} can be '{}'", context.dialect.forVertex ? "output" : "input", spelling);
    } else if (qualifier == Sample && qualifiers.has(Centroid)) {
      context.error(span, "'centroid' and 'sample' cannot be used together");
    } else if (isInterpolation(qualifier) && qualifiers.has(Varying) &&
               !context.dialect.offers({.extensions = "GL_EXT_gpu_shader4"})) {
      context.error(span, "'{}' goes with '{}', not with 'varying'", spelling,
                    context.dialect.forVertex ? "out" : "in");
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
  const bool isColour = qualifiers.has(syntax::Qualifier::Out) && !context.dialect.forVertex;
  const bool located =
      std::ranges::any_of(qualifiers.layout, [](const auto& item) { return item.name.text == "location"; });
  for (const syntax::LayoutItem& item : qualifiers.layout) {
    const std::string_view name = item.name.text;
    if (!ofBlocks && (isPacking(name) || name == "row_major" || name == "column_major")) {
      context.error(item.name.span, "'{}' is for a uniform block", name);
    } else if (!ofFragCoord && (name == "origin_upper_left" || name == "pixel_center_integer")) {
      context.error(item.name.span, "'{}' is for 'gl_FragCoord'", name);
    } else if (name == "index" && (!located || !isColour)) {
      context.error(item.name.span, "'index' is for an output that has a 'location'");
    } else if (name == "component" && isColour) {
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
  const bool isVarying = declaresVarying(context, qualifiers);
  checkVaryingQualifiers(context, qualifiers, isVarying);
  checkGlobalLayout(context, declaration);
  if (qualifiers.has(Invariant) && !isVarying && !qualifiers.has(Out)) {
    context.error(declaration.span, "only an {}output can be 'invariant'",
                  context.dialect.forVertex ? "" : "input or ");
  }
}

void checkBlockMembers(Context& context, const syntax::Declaration& block, const ir::Type& type) {
  using enum syntax::Qualifier;
  if (!isHeldToInterfaceRules(context) || type.isError()) return;
  const bool isVarying = declaresVarying(context, block.qualifiers);
  auto field = type.fields().begin();
  for (const syntax::Declaration* member : block.type.members) {
    const syntax::Qualifiers& qualifiers = member->qualifiers;
    checkVaryingQualifiers(context, qualifiers, isVarying);
    for (const syntax::Qualifier kind : {Uniform, In, Out}) {
      if (qualifiers.has(kind) && !block.qualifiers.has(kind))
        context.error(member->span, "a member must be of its block's kind");
    }
    for (const syntax::LayoutItem& item : qualifiers.layout) {
      if (isPacking(item.name.text)) context.error(item.name.span, "'{}' is for a whole block", item.name.text);
    }
    for (const syntax::Declarator& declarator : member->declarators) {
      const ir::Type& own = (field++)->type;
      if (own.holdsOpaque()) context.error(declarator.name.span, "a block cannot hold a sampler");
      if (!isVarying) continue;
      checkInterfaceType(context, context.dialect.forVertex ? ir::Storage::Output : ir::Storage::Input, own,
                         qualifiers.has(Flat) || block.qualifiers.has(Flat), declarator.name.span);
    }
  }
}

void checkInterfaceType(Context& context, ir::Storage storage, const ir::Type& type, bool flat, Span span) {
  const bool isInput = storage == ir::Storage::Input;
  if (!isInput && (storage != ir::Storage::Output || !context.dialect.forVertex)) return;
  const ir::Type element = innermostElement(type);
  const bool isAttribute = isInput && context.dialect.forVertex;
  if (isAttribute && element.isStruct()) context.error(span, "an attribute cannot be a struct");
  if (!isHeldToInterfaceRules(context)) return;
  const std::string_view side = isInput ? "input" : "output";
  if (element.isNumeric() && element.shape().scalar == ir::Scalar::Bool) {
    context.error(span, "an {} cannot be a bool", side);
  } else if (isAttribute) {
    if (type.isArray()) context.require(Feature::ArrayAttributes, span);
  } else if (!element.isStruct() || context.require(isInput ? Feature::StructInputs : Feature::StructOutputs, span)) {
    // On the desktop only the fragment shader's qualifier counts.
    const bool needsFlat = holdsIntegers(element) && (isInput || context.dialect.version.es);
    if (needsFlat && !flat) context.error(span, "an integer {} must be 'flat'", side);
  }
}

}  // namespace fragstep::check
