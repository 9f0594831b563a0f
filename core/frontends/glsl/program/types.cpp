#include "core/frontends/glsl/program/types.h"

#include <unordered_set>
#include <utility>

#include "core/frontends/glsl/builtins/fixed_function.h"
#include "core/frontends/glsl/expressions/expressions.h"
#include "core/frontends/glsl/program/names.h"
#include "core/frontends/glsl/program/qualifiers.h"
#include "core/frontends/glsl/symbols/notes.h"
#include "core/support/limits.h"

namespace fragstep::check {

namespace {

ir::Type refuseLargeType(Context& context, Span span) {
  context.error(span, "this type holds more than {} numbers, which is the limit", limits::kTypeSlots);
  return ir::Type::error();
}

WrittenType findNamedType(Context& context, const syntax::Name& name) {
  const Symbol* symbol = context.scopes.find(name.text);
  noteName(context, name, symbol);
  if (symbol != nullptr && symbol->kind == Symbol::Kind::Type) return {symbol->type};
  if (symbol != nullptr && symbol->kind == Symbol::Kind::Broken) return {ir::Type::error()};
  if (const auto state = context.dialect.rules.glBuiltInVariables ? findStateStruct(name.text) : std::nullopt)
    return {*state};
  if (const std::optional<BuiltInType> found = context.dialect.findType(name.text)) {
    if (context.dialect.offers(found->since)) return {found->type, found->half};
    if (context.excusedNames.insert(name.text).second) {
      context.report(name.span, context.dialect.explainLack(fmt::format("'{}'", name.text), found->since));
    }
  } else if (symbol != nullptr) {
    context.error(name.span, "'{}' is a {}, but a type is needed here", name.text,
                  symbol->kind == Symbol::Kind::Block ? "block" : "variable");
  } else {
    context.reportUnknown(name, "type",
                          {"void", "float", "int", "bool", "vec2", "vec3", "vec4", "ivec2", "ivec3", "ivec4", "mat2",
                           "mat3", "mat4", "sampler2D", "samplerCube", "uniform", "const", "struct", "return"});
  }
  return {ir::Type::error()};
}

ir::Type defineStruct(Context& context, const syntax::TypeSpecifier& specifier) {
  ir::Type type = checkMembers(context, specifier, false);
  if (specifier.name.text.empty()) return type;
  declareName(context, specifier.name, {.kind = Symbol::Kind::Type, .type = type});
  if (type.isStruct()) context.module.structs.push_back(type);
  return type;
}

ir::Type checkMemberType(Context& context, const ir::Type& base, const syntax::Declarator& declarator, bool mayGrow) {
  const Span span = declarator.name.span;
  ir::Type type = applySizes(context, base, declarator.sizes, span);
  if (type.isVoid() || isChild(type)) {
    context.error(span, "a member cannot be '{}'", context.nameOf(type));
  } else if (!isSized(mayGrow && type.isArray() ? type.element() : type)) {
    context.error(span, "an array that is a member needs a size");
  } else if (declarator.initialiser != nullptr) {
    context.error(declarator.initialiser->span, "a member cannot have an initialiser");
  } else {
    return type;
  }
  return ir::Type::error();
}

// The name under which a scope holds a type's default precision; no name that a shader can write begins with a space.
std::string precisionKey(const ir::Type& type) {
  if (type.isOpaque()) return " " + type.name();
  return type.shape().scalar == ir::Scalar::Float ? " float" : " int";
}

bool takesPrecision(const ir::Type& type) {
  return type.isOpaque() || (type.isNumeric() && type.shape().scalar != ir::Scalar::Bool);
}

}  // namespace

WrittenType resolveType(Context& context, const syntax::TypeSpecifier& specifier) {
  WrittenType written =
      specifier.definesMembers ? WrittenType{defineStruct(context, specifier)} : findNamedType(context, specifier.name);
  if (!specifier.sizes.empty()) context.require(Feature::ArrayTypes, specifier.span);
  written.type = applySizes(context, written.type, specifier.sizes, specifier.span);
  return written;
}

ir::Type applySizes(Context& context, ir::Type element, const syntax::ArraySizes& sizes, Span span) {
  for (auto size = sizes.rbegin(); size != sizes.rend() && !element.isError(); ++size) {
    if (element.isVoid() || isChild(element)) {
      context.error(span, "there are no arrays of '{}'", context.nameOf(element));
      return ir::Type::error();
    }
    if (element.isArray() && !context.require(Feature::ArraysOfArrays, span)) return ir::Type::error();
    if (*size == nullptr) {
      element = ir::Type::array(element, 0);
      continue;
    }
    if ((*size)->kind == syntax::Expr::Kind::Comma && context.dialect.enforces(120, 0)) {
      context.error((*size)->span, "an array's size cannot be a sequence");
    }
    const auto length = requireConstantInteger(context, checkExpression(context, **size), "an array's size");
    if (length && *length <= 0)
      context.error((*size)->span, "an array's size must be above 0, but this is {}", *length);
    element = length && *length > 0 ? makeArray(context, element, *length, (*size)->span) : ir::Type::error();
  }
  return element;
}

ir::Type makeArray(Context& context, const ir::Type& element, std::int64_t length, Span span) {
  if (length > limits::kTypeSlots || length * element.slots() > limits::kTypeSlots)
    return refuseLargeType(context, span);
  return ir::Type::array(element, static_cast<std::uint32_t>(length));
}

ir::Type completeSizes(const ir::Type& declared, const ir::Type& given) {
  if (isSized(declared) || !given.isArray()) return declared;
  return ir::Type::array(completeSizes(declared.element(), given.element()),
                         declared.length() == 0 ? given.length() : declared.length());
}

ir::Type checkMembers(Context& context, const syntax::TypeSpecifier& specifier, bool isBlock, bool mayGrow) {
  std::vector<ir::Field> fields;
  std::unordered_set<std::string_view> names;
  bool sound = !specifier.members.empty();
  if (!sound) context.error(specifier.span, "a {} needs at least one member", isBlock ? "block" : "struct");
  for (const syntax::Declaration* member : specifier.members) {
    checkQualifiers(context, member->qualifiers, isBlock ? Site::BlockMember : Site::Member);
    if (member->type.definesMembers && context.dialect.enforces(120, 300)) {
      context.error(member->type.name.span, "a struct cannot be defined inside another; define it before");
    }
    const WrittenType written = resolveType(context, member->type);
    const bool relaxed = isRelaxed(context, member->qualifiers, written, member->type.span);
    for (const syntax::Declarator& declarator : member->declarators) {
      const syntax::Name& name = declarator.name;
      if (!names.insert(name.text).second) context.error(name.span, "there is already a member '{}'", name.text);
      checkNotReserved(context, name);
      fields.push_back({std::string(name.text), checkMemberType(context, written.type, declarator, mayGrow), relaxed});
      sound = sound && !fields.back().type.isError();
    }
  }
  if (!sound) return ir::Type::error();
  const std::string_view name = specifier.name.text.empty() ? "struct" : specifier.name.text;
  ir::Type type = ir::Type::structure(std::string(name), std::move(fields));
  noteFields(context, specifier, type);
  if (type.slots() > limits::kTypeSlots) return refuseLargeType(context, specifier.name.span);
  const int deepest = context.dialect.rules.structDepth;
  if (context.factsOf(type).depth <= deepest) return type;
  context.error(specifier.name.span, "types are nested more than {} deep, which is the limit", deepest);
  return ir::Type::error();
}

bool isRelaxed(Context& context, const syntax::Qualifiers& qualifiers, const WrittenType& written, Span span) {
  const ir::Type type = innermostElement(written.type);
  const bool low = qualifiers.has(syntax::Qualifier::Medium) || qualifiers.has(syntax::Qualifier::Low);
  const Dialect& dialect = context.dialect;
  if (low || qualifiers.has(syntax::Qualifier::High)) {
    const bool fits = takesPrecision(type) && !written.half && !isChild(type);
    if (!fits && !type.isError() && !dialect.offersEveryVersion)
      context.error(span, "this type cannot have a precision qualifier");
    return low && fits;
  }
  if (dialect.rules.precisionIsInType || !takesPrecision(type)) return written.half;
  const std::string key = precisionKey(type);
  if (const Symbol* chosen = context.scopes.find(key)) return chosen->relaxed;
  // A vertex shader's numbers are highp unless it says otherwise.
  if (!dialect.enforces(0, 100) || (dialect.forVertex && type.isNumeric())) return false;
  const bool hasDefault = key == " int" || key == " sampler2D" || key == " samplerCube";
  if (!hasDefault) {
    context.error(span, "'{}' has no precision; put 'precision mediump{};' at the top, or give it one", type.name(),
                  key);
    context.scopes.addGlobal(key, {.kind = Symbol::Kind::Precision});
  }
  return hasDefault;
}

void checkPrecisionStatement(Context& context, const syntax::Declaration& declaration) {
  if (!context.require(Feature::PrecisionStatements, declaration.span)) return;
  checkQualifiers(context, declaration.qualifiers, Site::Member);
  const WrittenType written = resolveType(context, declaration.type);
  const ir::Type& type = written.type;
  if (type.isError()) return;
  const bool basic =
      type.isOpaque() || type == ir::Type::scalar(ir::Scalar::Float) || type == ir::Type::scalar(ir::Scalar::Int);
  if (declaration.qualifiers.words.empty() || !basic) {
    context.error(declaration.span, "'precision' needs 'highp', 'mediump' or 'lowp', then 'float', 'int' or a sampler");
    return;
  }
  const bool relaxed = isRelaxed(context, declaration.qualifiers, written, declaration.span);
  context.scopes.add(precisionKey(type), {.kind = Symbol::Kind::Precision, .relaxed = relaxed});
}

}  // namespace fragstep::check
