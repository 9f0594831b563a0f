#include "core/frontends/wgsl/builtins/functions.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/frontends/wgsl/builtins/function_table.h"
#include "core/frontends/wgsl/builtins/packing.h"
#include "core/frontends/wgsl/builtins/textures.h"
#include "core/frontends/wgsl/expressions/expressions.h"
#include "core/frontends/wgsl/syntax/words.h"
#include "core/frontends/wgsl/types/resolve.h"
#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

using Shapes = BuiltInFunction::Shapes;

std::span<const BuiltInFunction> overloadsOf(std::string_view name) {
  const auto found = std::ranges::equal_range(builtInFunctions(), name, {}, &BuiltInFunction::name);
  return {found.begin(), found.end()};
}

// Empty for any other name.
std::string_view refusedFeatureOfFunction(std::string_view name) {
  if (isAmong(name,
              "atomicLoad atomicStore atomicAdd atomicSub atomicMax atomicMin atomicAnd atomicOr atomicXor "
              "atomicExchange atomicCompareExchangeWeak") ||
      name.starts_with("textureAtomic")) {
    return "atomics";
  }
  if (name.starts_with("subgroup") || name.starts_with("quadSwap") || name == "quadBroadcast")
    return "subgroup operations";
  if (isAmong(name, "storageBarrier textureBarrier workgroupBarrier workgroupUniformLoad"))
    return "barriers of compute shaders";
  if (name.starts_with("rayQuery")) return "ray queries";
  return name == "textureStore" ? "writable storage textures" : "";
}

std::vector<std::string_view> typeCodesOf(const BuiltInFunction& overload) {
  std::vector<std::string_view> codes;
  for (const std::string_view word : splitWords(overload.parameters)) {
    if (!word.ends_with(':')) codes.push_back(word.substr(0, word.find(',')));
  }
  return codes;
}

Type typeOfCode(std::string_view code, const Type& generic) {
  if (code == "T") return generic;
  if (code == "S") return numericType(generic.component());
  if (code == "B") return generic.withComponent(Component::Bool);
  if (code == "I") return generic.withComponent(generic.abstract ? Component::AbstractInt : Component::I32);
  if (code == "transposed") return numericType(generic.component(), generic.columns(), generic.rows());
  if (code == "frexp_result") return frexpResult(generic);
  return code == "modf_result" ? modfResult(generic) : *findNumericType(code);
}

bool hasShape(const Type& type, Shapes shapes) {
  switch (shapes) {
    case Shapes::ScalarOrVector: return type.isScalar() || type.isVector();
    case Shapes::Vector: return type.isVector();
    case Shapes::Vector3: return type.isVector() && type.rows() == 3;
    case Shapes::Matrix: return type.isMatrix();
    case Shapes::SquareMatrix: break;
  }
  return type.isMatrix() && type.rows() == type.columns();
}

// The T that the arguments convert to most readily. The first parameter is a T if any is.
std::optional<Type> deduce(const BuiltInFunction& overload, std::span<const std::string_view> codes,
                           std::span<const Value> arguments) {
  if (codes.size() != arguments.size() || !hasShape(arguments[0].type, overload.shapes)) return std::nullopt;
  using enum Component;
  for (const Component component : {AbstractInt, I32, U32, AbstractFloat, F32, F16, Bool}) {
    if (!overload.components.empty() && !isAmong(spell(component), overload.components)) continue;
    if (isAbstract(component) && latestPhase(arguments) != Phase::Const) continue;
    Type generic = arguments[0].type.withComponent(component);
    const auto fits = [&](const Value& argument, std::string_view code) {
      return converts(argument.type, typeOfCode(code, generic));
    };
    if (std::ranges::equal(arguments, codes, fits)) return generic;
  }
  return std::nullopt;
}

// Empty unless constant arguments break a rule, which they can do whatever the other arguments are.
std::string faultOfConstants(Intrinsic intrinsic, std::span<const Value> arguments) {
  const auto anyPair = [&](std::size_t first, const auto& test) {
    if (!arguments[first].isConstant() || !arguments[first + 1].isConstant()) return false;
    return !std::ranges::equal(arguments[first].constant.numbers(), arguments[first + 1].constant.numbers(),
                               [&](Number a, Number b) { return !test(a, b); });
  };
  switch (intrinsic) {
    case Intrinsic::Clamp:
      return anyPair(1, [](Number low, Number high) { return low.real > high.real || low.integer > high.integer; })
                 ? "'low' is above 'high'"
                 : "";
    case Intrinsic::SmoothStep:
      return anyPair(0, [](Number low, Number high) { return low.real == high.real; }) ? "the edges are equal" : "";
    case Intrinsic::ExtractBits:
    case Intrinsic::InsertBits:
      return anyPair(arguments.size() - 2,
                     [](Number offset, Number count) { return offset.integer + count.integer > 32; })
                 ? "the bits do not lie within 32"
                 : "";
    case Intrinsic::Ldexp: {
      const int most = arguments[0].type.abstract ? 1024 : arguments[0].type.stored.isHalf() ? 16 : 128;
      const bool tooLarge =
          std::ranges::any_of(arguments[1].constant.numbers(), [&](Number one) { return one.integer > most; });
      return tooLarge ? fmt::format("the exponent is above {}", most) : "";
    }
    default: return "";
  }
}

std::string declarationOf(const BuiltInFunction& overload) {
  return fmt::format("fn {}({}) -> {}", overload.name, overload.parameters, overload.result);
}

// Such as "T is f32 or f16, or a vector of them".
std::string explainGeneric(const BuiltInFunction& overload) {
  std::vector<std::string_view> names = splitWords(overload.components);
  std::erase_if(names, [](std::string_view name) { return name.starts_with("abstract"); });
  if (names.empty()) return "";
  const std::string_view last = names.back();
  names.pop_back();
  const std::string list = names.empty() ? std::string(last) : fmt::format("{} or {}", fmt::join(names, ", "), last);
  if (overload.shapes == Shapes::ScalarOrVector) return fmt::format("T is {}, or a vector of that", list);
  const std::string_view shape = overload.shapes == Shapes::Vector    ? "vector"
                                 : overload.shapes == Shapes::Vector3 ? "vec3"
                                                                      : "matrix";
  return fmt::format("T is a {} of {}", shape, list);
}

// Equal edges leave the result open. Drivers fold `0 - edge0` to `-edge0`, so `smoothstep(width, 0, x)` still falls
// where the width is zero, and shaders rely on that. With -0 as the edge, the subtraction gives the same.
void keepFallingEdge(Context& context, std::span<Value> arguments, Span span) {
  Value& edge = arguments[1];
  const auto isZero = [](Number one) { return one.real == 0 && !std::signbit(one.real); };
  if (arguments[0].isConstant() || !edge.isConstant() || !std::ranges::all_of(edge.constant.numbers(), isZero)) return;
  const ir::Type type = edge.type.stored;
  edge = runtimeValue(ir::makeIntrinsic(Intrinsic::Negate, type, ir::operandsOf(lower(context, std::move(edge))), span),
                      Phase::Override);
}

Value callOverload(Context& context, std::string_view name, std::vector<Value> arguments, Span span) {
  for (const BuiltInFunction& overload : overloadsOf(name)) {
    const std::vector<std::string_view> codes = typeCodesOf(overload);
    const std::optional<Type> generic = deduce(overload, codes, arguments);
    if (!generic) continue;
    for (std::size_t i = 0; i < codes.size(); ++i)
      arguments[i] = convert(context, std::move(arguments[i]), typeOfCode(codes[i], *generic));
    if (anyFailed(arguments)) return failure(span);
    if (worksOnBytes(name)) return callOnBytes(context, name, std::move(arguments), span);
    const std::string fault = faultOfConstants(overload.intrinsic, arguments);
    if (!fault.empty() && context.reportUnlessSkipped(span, fmt::format("in this call of '{}', {}", name, fault)))
      return failure(span);
    if (overload.intrinsic == Intrinsic::SmoothStep) keepFallingEdge(context, arguments, span);
    if (info(overload.intrinsic).isDerivative) context.requireFragment(span, name);
    return apply(context, overload.intrinsic, typeOfCode(overload.result, *generic), std::move(arguments), span);
  }
  const BuiltInFunction& first = overloadsOf(name).front();
  const std::string generic = explainGeneric(first);
  context.error(span, "'{}' cannot take {}; it is '{}'{}{}", name, listTypes(arguments), declarationOf(first),
                generic.empty() ? "" : ", where ", generic);
  return failure(span);
}

Value arrayLength(Context& context, std::span<const Value> arguments, Span span) {
  if (arguments.size() != 1 || !arguments[0].type.pointer || !arguments[0].type.stored.isArray() ||
      !isRuntimeSized(arguments[0].type.stored)) {
    context.error(span, "'arrayLength' cannot take {}; it needs the address of an array without a length",
                  listTypes(arguments));
    return failure(span);
  }
  return runtimeValue(ir::makeConstant(numericType(Component::U32).stored, {arguments[0].expr.type.length()}, span));
}

}  // namespace

bool isBuiltInFunction(std::string_view name) {
  return !overloadsOf(name).empty() || isTextureFunction(name) || name == "bitcast" || name == "arrayLength" ||
         !refusedFeatureOfFunction(name).empty();
}

const std::vector<std::string_view>& builtInFunctionNames() {
  static const std::vector<std::string_view> kNames = [] {
    std::vector<std::string_view> names = textureFunctionNames();
    for (const BuiltInFunction& overload : builtInFunctions()) {
      if (names.back() != overload.name) names.push_back(overload.name);
    }
    names.insert(names.end(), {"arrayLength", "bitcast", "assert", "printf"});
    return names;
  }();
  return kNames;
}

std::optional<SymbolInfo> describeBuiltInFunction(std::string_view name) {
  const auto described = [&](std::string declaration, std::string help) {
    return SymbolInfo{SymbolKind::Function, std::string(name), {std::move(declaration)}, std::move(help)};
  };
  if (name == "bitcast")
    return described("fn bitcast<T>(e: E) -> T", "The bits of e, unchanged, as a T of the same size.");
  if (name == "arrayLength")
    return described("fn arrayLength(p: ptr<storage, array<E>>) -> u32", "How many elements a buffer's array has.");
  if (name == "assert")
    return described("fn assert(condition: bool, message: string)",
                     "fragstep's own: reports the pixels where condition is false.");
  if (name == "printf")
    return described("fn printf(format: string, values)", "fragstep's own: shows values for the pixel being debugged.");
  const std::span<const BuiltInFunction> overloads = overloadsOf(name);
  if (overloads.empty()) return describeTextureFunction(name);
  const std::string generic = explainGeneric(overloads.front());
  SymbolInfo info = described(declarationOf(overloads.front()),
                              std::string(overloads.front().help) + (generic.empty() ? "" : " " + generic + "."));
  for (const BuiltInFunction& overload : overloads.subspan(1)) info.declarations.push_back(declarationOf(overload));
  return info;
}

Value checkBuiltInCall(Context& context, const Expr& node) {
  const std::string_view name = node.token.text;
  const std::vector<const Expr*>& templateList = node.operands[0]->operands;
  if (templateList.size() != (name == "bitcast" ? 1U : 0U)) {
    context.error(node.span, "'{}' {}", name,
                  name == "bitcast" ? "needs the type to give, as in bitcast<u32>(x)" : "takes no template arguments");
    return failure(node.span);
  }
  if (const std::string_view feature = refusedFeatureOfFunction(name); !feature.empty()) {
    context.refuse(node.span, fmt::format("{} ('{}') are not supported", feature, name));
    checkArguments(context, node);
    return failure(node.span);
  }
  const Type target = name == "bitcast" ? resolveType(context, *templateList[0]) : Type{};
  std::vector<Value> arguments = checkArguments(context, node);
  if (anyFailed(arguments)) return failure(node.span);
  if (name == "bitcast") return bitcast(context, target, std::move(arguments), node.span);
  if (name == "arrayLength") return arrayLength(context, arguments, node.span);
  if (isTextureFunction(name)) return callTextureFunction(context, name, std::move(arguments), node.span);
  return callOverload(context, name, std::move(arguments), node.span);
}

}  // namespace fragstep::wgsl
