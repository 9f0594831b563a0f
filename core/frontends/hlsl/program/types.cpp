#include "core/frontends/hlsl/program/types.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/hlsl/builtins/intrinsics.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/expressions/expressions.h"
#include "core/frontends/hlsl/program/templates.h"
#include "core/support/limits.h"

namespace fragstep::hlsl {
namespace {

using syntax::Modifier;

// A variable does not hide a type, as in `Light Light; Light other;`.
const Symbol* findTypeSymbol(const Context& context, const syntax::Path& path, std::span<const SpaceId> spaces) {
  const auto isType = [](const Symbol* symbol) {
    return symbol != nullptr && symbol->kind != Symbol::Kind::Variable && symbol->kind != Symbol::Kind::Constant;
  };
  if (const Symbol* local = path.isPlain() ? context.here.locals.find(path.name.text) : nullptr; isType(local))
    return local;
  for (const SpaceId id : spaces) {
    if (const Symbol* symbol = context.findSymbol({&id, 1}, path.name.text); isType(symbol)) return symbol;
    const NameMap<Symbol>& hidden = context.declared.spaces[id].hiddenStructs;
    if (const auto found = hidden.find(path.name.text); found != hidden.end()) return &found->second;
  }
  return nullptr;
}

ir::Type wrongArguments(Context& context, const syntax::Path& path, std::string_view wanted) {
  context.error(path.name.span, "'{}' takes {} in angle brackets", path.name.text, wanted);
  return ir::Type::error();
}

ir::Type vectorOrMatrix(Context& context, const syntax::Path& path, bool isMatrix,
                        std::span<const TemplateValue> given) {
  const auto sizeAt = [&](std::size_t index) { return index < given.size() ? given[index].value.value_or(0) : 4; };
  const auto fits = [](ir::Word size) { return size >= 1 && size <= 4; };
  if (given.size() > (isMatrix ? 3U : 2U) || given[0].value || !given[0].type.isScalar() || !fits(sizeAt(1)) ||
      !fits(sizeAt(2))) {
    return wrongArguments(
        context, path, isMatrix ? "a scalar type and two sizes from 1 to 4" : "a scalar type and a size from 1 to 4");
  }
  const Numeric scalar = Numeric::of(given[0].type);
  const auto first = static_cast<int>(sizeAt(1));
  return (isMatrix ? scalar.matrix(first, static_cast<int>(sizeAt(2))) : scalar.vector(first)).type();
}

ir::Type textureOf(Context& context, const syntax::Path& path, const ir::Type& plain,
                   std::span<const TemplateValue> given) {
  const Numeric texel = Numeric::of(given[0].type);
  if (given.size() > (plain.spelling().multisampled ? 2U : 1U) || given[0].value || !given[0].type.isNumeric() ||
      texel.isMatrix() || texel.scalar == ir::Scalar::Bool) {
    return wrongArguments(context, path, "a scalar or a vector of floats, ints or uints");
  }
  ir::Opaque opaque = plain.opaque();
  opaque.result = texel.scalar;
  ir::Spelling spelling = plain.spelling();
  spelling.width = texel.width;
  spelling.channels = static_cast<std::uint8_t>(texel.columns == 4 ? 0 : texel.columns);
  return ir::Type(opaque).spelled(spelling);
}

// Its length comes with the variable, from the values that it is given.
ir::Type bufferOf(const ir::Type& element, bool byBytes) {
  return ir::Type::array(element, 0)
      .spelled({.channels = static_cast<std::uint8_t>(byBytes), .runtimeSized = true, .notation = ir::Notation::Hlsl});
}

ir::Type resolveBuiltIn(Context& context, const syntax::Path& path, const BuiltInType& builtIn) {
  using enum BuiltInType::Kind;
  if (builtIn.kind == Refused) {
    context.refuseFeature(path.name.span, path.name.text, builtIn.refusal);
    return ir::Type::error();
  }
  const std::optional<std::vector<TemplateValue>> given = resolveTemplateArguments(context, path);
  if (!given) return ir::Type::error();
  if (given->empty() && builtIn.kind != ConstantBuffer) {
    const bool isLegacy = path.name.text == "sampler" && !context.legacySamplers.empty();
    if (isLegacy) return ir::Type(ir::Opaque{});
    return builtIn.kind == Buffer || builtIn.kind == ByteBuffer ? bufferOf(builtIn.type, builtIn.kind == ByteBuffer)
                                                                : builtIn.type;
  }
  if (builtIn.kind == Vector || builtIn.kind == Matrix)
    return vectorOrMatrix(context, path, builtIn.kind == Matrix, *given);
  if (builtIn.kind == Texture) return textureOf(context, path, builtIn.type, *given);
  if (given->size() != 1 || given->front().value || given->front().type.holdsOpaque() ||
      given->front().type.slots() == 0) {
    return wrongArguments(context, path, "one type that holds only numbers");
  }
  return builtIn.kind == ConstantBuffer ? given->front().type : bufferOf(given->front().type, false);
}

void reportUnknownType(Context& context, const syntax::Name& name, std::span<const SpaceId> spaces) {
  if (const std::string_view instead = hlslNameFor(name.text); !instead.empty()) {
    if (context.isNewlyUnknown(name))
      context.error(name.span, "unknown type '{}'; HLSL calls it '{}'", name.text, instead);
  } else if (context.recorder != nullptr || !context.excusedNames.contains(name.text)) {
    const std::vector<std::string> builtIns = usualTypeNames();
    context.reportUnknown(name, "type", spaces, {builtIns.begin(), builtIns.end()});
  }
}

void applyModifiers(Context& context, const syntax::TypeSpecifier& specifier, ResolvedType& resolved) {
  const syntax::Modifiers modifiers = specifier.modifiers;
  resolved.isConst = resolved.isConst || modifiers.has(Modifier::Const);
  if (modifiers.has(Modifier::GroupShared) || modifiers.has(Modifier::OtherStage)) {
    context.refuse(specifier.span, fmt::format("'{}' cannot be used: only pixel and vertex shaders are supported",
                                               context.module.sources.text(specifier.span)));
    resolved = {};
  }
  if (resolved.type.isError()) return;
  if (modifiers.has(Modifier::Unsigned)) {
    Numeric numeric = Numeric::of(resolved.type);
    if (!resolved.type.isNumeric() || !numeric.isInteger())
      return context.error(specifier.span, "'{}' cannot be 'unsigned'", nameOf(resolved.type));
    numeric.scalar = ir::Scalar::Uint;
    resolved.type = numeric.type();
  }
  for (const Packing packing : {Packing::RowMajor, Packing::ColumnMajor}) {
    if (!modifiers.has(packing == Packing::RowMajor ? Modifier::RowMajor : Modifier::ColumnMajor)) continue;
    if (!Numeric::of(innermostElement(resolved.type)).isMatrix()) {
      context.error(specifier.span, "only a matrix can be 'row_major' or 'column_major', but this is '{}'",
                    nameOf(resolved.type));
    } else if (resolved.packing != Packing::Unsaid && resolved.packing != packing) {
      context.report(specifier.span, "a matrix cannot be both 'row_major' and 'column_major'");
    }
    resolved.packing = packing;
  }
}

int depthOf(Context& context, ir::Type type) {
  int depth = 0;
  for (; type.isArray(); type = type.element()) ++depth;
  return depth + (type.isStruct() ? context.factsOf(type).depth : 0);
}

}  // namespace

bool namesType(const Context& context, const syntax::Path& path, std::span<const SpaceId> spaces) {
  return findTypeSymbol(context, path, spaces) != nullptr || (path.spaces.empty() && findBuiltInType(path.name.text));
}

ResolvedType resolvePath(Context& context, const syntax::Path& path) {
  const std::vector<SpaceId> spaces = context.spacesToSearch(path.fromRoot, path.spaces);
  if (spaces.empty()) return {};
  if (const Symbol* symbol = findTypeSymbol(context, path, spaces)) {
    notes::use(context, path.name, symbol->span);
    const Record* instance = context.recordOf(symbol->type);
    // Inside a template's instance, its name stands for both the instance and the template.
    const bool isTemplate = symbol->kind == Symbol::Kind::StructTemplate ||
                            (instance != nullptr && symbol->id != ir::kNone && !path.arguments.empty());
    if (isTemplate) return instantiateStruct(context, symbol->id, path);
    if (symbol->kind == Symbol::Kind::Type) return {symbol->type, symbol->packing, symbol->isConst, symbol->space};
    if (symbol->kind == Symbol::Kind::Namespace)
      context.error(path.name.span, "'{}' is a namespace, not a type", path.name.text);
    context.useBroken(*symbol, path.name.span);
  } else if (const std::optional<BuiltInType> builtIn =
                 path.spaces.empty() ? findBuiltInType(path.name.text) : std::nullopt) {
    return {resolveBuiltIn(context, path, *builtIn)};
  } else {
    reportUnknownType(context, path.name, spaces);
  }
  return {};
}

ResolvedType resolveType(Context& context, const syntax::TypeSpecifier& specifier) {
  using Kind = syntax::TypeSpecifier::Kind;
  const syntax::Name& name = specifier.path.name;
  ResolvedType resolved;
  if (specifier.kind == Kind::Struct) {
    resolved = defineStruct(context, specifier, context.addSpace(name.text, context.here.space), name.text);
    context.declare(name,
                    {.kind = Symbol::Kind::Type, .type = resolved.type, .space = resolved.space, .isStructName = true});
  } else {
    resolved = specifier.kind == Kind::Enum ? defineEnum(context, specifier) : resolvePath(context, specifier.path);
  }
  if (specifier.kind == Kind::NamedStruct && !resolved.type.isError()) {
    const Symbol* symbol =
        findTypeSymbol(context, specifier.path, context.spacesToSearch(specifier.path.fromRoot, specifier.path.spaces));
    if (symbol == nullptr || !symbol->isStructName)
      context.error(name.span, "'{}' is not the name of a struct", name.text);
  }
  applyModifiers(context, specifier, resolved);
  return resolved;
}

ir::Type resolveTypeWithSizes(Context& context, const syntax::TypeSpecifier& specifier) {
  return applySizes(context, resolveType(context, specifier).type, specifier.sizes, specifier.span);
}

ir::Type applySizes(Context& context, ir::Type type, const syntax::ArraySizes& sizes, Span span, bool mayBeUnsized) {
  if (sizes.empty() || type.isError()) return type;
  if (isBuffer(type)) {
    context.refuse(span, "arrays of buffers are not supported");
    return ir::Type::error();
  }
  if (type.isVoid() || depthOf(context, type) + std::ssize(sizes) > limits::kNesting) {
    context.report(span, type.isVoid()
                             ? "an array cannot hold 'void'"
                             : fmt::format("types are nested more than {} deep, which is the limit", limits::kNesting));
    return ir::Type::error();
  }
  for (std::size_t index = sizes.size(); index-- > 0;) {
    if (sizes[index] == nullptr) {
      if (index == 0 && mayBeUnsized) return ir::Type::array(type, 0);
      context.report(span, "this array needs a size");
      return ir::Type::error();
    }
    const std::optional<std::int64_t> size =
        requireConstantInteger(context, checkExpression(context, *sizes[index]), "an array's size");
    if (!size) return ir::Type::error();
    if (*size <= 0 || static_cast<std::uint64_t>(*size) * context.weightOf(type) > limits::kTypeSlots) {
      context.report(
          sizes[index]->span,
          *size <= 0 ? "an array's size must be above 0"
                     : fmt::format("this array holds more than {} numbers, which is the limit", limits::kTypeSlots));
      return ir::Type::error();
    }
    type = ir::Type::array(type, static_cast<std::uint32_t>(*size));
  }
  return type;
}

Packing packingOf(const Context& context, const ResolvedType& type, const syntax::Declaration& declaration) {
  if (type.packing != Packing::Unsaid || !Numeric::of(innermostElement(type.type)).isMatrix()) return type.packing;
  const auto& pragmas = context.declared.text->packings;
  const auto after =
      std::ranges::upper_bound(pragmas, declaration.firstToken, {}, &std::pair<std::size_t, Packing>::first);
  return after == pragmas.begin() ? Packing::Unsaid : std::prev(after)->second;
}

}  // namespace fragstep::hlsl
