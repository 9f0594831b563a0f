#include "core/frontends/wgsl/builtins/textures.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <string>
#include <utility>

#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

using OpKind = ir::TextureOp::Kind;
using Level = ir::TextureOp::Level;

struct TextureFunction {
  std::string_view name;
  OpKind kind;
  Level level;
  std::string_view help;

  bool compares() const { return name.find("Compare") != std::string_view::npos; }
  bool clampsToEdge() const { return name.ends_with("ClampToEdge"); }
  bool takesSampler() const { return kind == OpKind::Sample || kind == OpKind::Gather; }
};

constexpr auto kTextureFunctions = std::to_array<TextureFunction>({
    {"textureSample", OpKind::Sample, Level::Implicit,
     "The filtered colour at coords, which run from 0 to 1 from the top left."},
    {"textureSampleLevel", OpKind::Sample, Level::Explicit, "As textureSample, at the given mip level."},
    {"textureSampleBias", OpKind::Sample, Level::Bias, "As textureSample, with bias added to the mip level."},
    {"textureSampleGrad", OpKind::Sample, Level::Gradient,
     "As textureSample, with the mip level chosen from the given derivatives."},
    {"textureSampleCompare", OpKind::Sample, Level::Implicit,
     "The filtered result, 0 to 1, of comparing depth_ref with the texels."},
    {"textureSampleCompareLevel", OpKind::Sample, Level::Explicit, "As textureSampleCompare, at mip level 0."},
    {"textureSampleBaseClampToEdge", OpKind::Sample, Level::Explicit,
     "As textureSample, at mip level 0 and half a texel inside the edges."},
    {"textureGather", OpKind::Gather, Level::None, "One channel of each of the four texels round coords."},
    {"textureGatherCompare", OpKind::Gather, Level::None,
     "The comparison of depth_ref with each of the four texels round coords."},
    {"textureLoad", OpKind::Fetch, Level::Explicit, "One texel, unfiltered; (0, 0) is at the top left."},
    {"textureDimensions", OpKind::Size, Level::Explicit, "The size of a mip level, in texels."},
    {"textureNumLayers", OpKind::Size, Level::Explicit, "How many layers an array of textures has."},
    {"textureNumLevels", OpKind::Levels, Level::None, "How many mip levels there are."},
    {"textureNumSamples", OpKind::Levels, Level::None, "How many samples each texel has."},
});

const TextureFunction* findTextureFunction(std::string_view name) {
  const auto found = std::ranges::find(kTextureFunctions, name, &TextureFunction::name);
  return found == kTextureFunctions.end() ? nullptr : &*found;
}

bool isMultisampled(const Type& texture) { return texture.stored.spelling().multisampled; }
bool hasLevels(const Type& texture) {
  return texture.textureUse == Type::TextureUse::Sampled && !isMultisampled(texture);
}

bool accepts(const TextureFunction& function, const Type& texture) {
  const ir::Opaque opaque = texture.stored.opaque();
  const bool isFlat = opaque.dimension == ir::Dimension::Two;
  if (function.name == "textureNumSamples") return isMultisampled(texture);
  if (function.kind == OpKind::Size) return function.name == "textureDimensions" || opaque.arrayed;
  if (function.kind == OpKind::Fetch) return opaque.dimension != ir::Dimension::Cube;
  if (function.clampsToEdge() && texture.textureUse == Type::TextureUse::External) return true;
  if (!hasLevels(texture) || (function.compares() && !opaque.shadow)) return false;
  if (function.kind == OpKind::Levels) return true;
  if (function.kind == OpKind::Gather) return isFlat || opaque.dimension == ir::Dimension::Cube;
  if (opaque.result != ir::Scalar::Float) return false;
  if (function.clampsToEdge()) return isFlat && !opaque.arrayed && !opaque.shadow;
  return (function.level != Level::Bias && function.level != Level::Gradient) ||
         (!opaque.shadow && opaque.dimension != ir::Dimension::One);
}

struct TextureParameter {
  std::string_view name;
  Type type;
  bool mayBeUnsigned = false;
  bool optional = false;
};

std::vector<TextureParameter> parametersOf(const TextureFunction& function, const Type& texture) {
  const ir::Opaque opaque = texture.stored.opaque();
  const auto axes = static_cast<int>(ir::TextureOp{.sampler = opaque}.axes());
  const Type integer = numericType(Component::I32);
  const Type real = numericType(Component::F32);
  const Type direction = numericType(Component::F32, axes);
  std::vector<TextureParameter> list;
  if (function.kind == OpKind::Gather && !opaque.shadow) list.push_back({"component", integer, true});
  list.push_back({"t", texture});
  if (function.name == "textureDimensions" && hasLevels(texture)) list.push_back({"level", integer, true, true});
  if (function.kind == OpKind::Size || function.kind == OpKind::Levels) return list;

  if (function.takesSampler()) {
    list.push_back({"s", {ir::Type(ir::Opaque{.role = ir::Opaque::Role::Sampler, .shadow = function.compares()})}});
    list.push_back({"coords", direction});
  } else {
    list.push_back({"coords", numericType(Component::I32, axes), true});
  }
  if (opaque.arrayed) list.push_back({"array_index", integer, true});
  if (function.compares()) list.push_back({"depth_ref", real});
  if (function.kind == OpKind::Fetch && texture.textureUse == Type::TextureUse::Sampled) {
    list.push_back({isMultisampled(texture) ? "sample_index" : "level", integer, true});
  }
  if (function.name == "textureSampleLevel") list.push_back({"level", opaque.shadow ? integer : real, opaque.shadow});
  if (function.level == Level::Bias) list.push_back({"bias", real});
  if (function.level == Level::Gradient) list.insert(list.end(), {{"ddx", direction}, {"ddy", direction}});
  if (function.takesSampler() && !function.clampsToEdge() && axes > 1 && opaque.dimension != ir::Dimension::Cube) {
    list.push_back({"offset", numericType(Component::I32, axes), false, true});
  }
  return list;
}

Type resultOf(const TextureFunction& function, const Type& texture) {
  const ir::Opaque opaque = texture.stored.opaque();
  if (function.name == "textureDimensions") {
    const ir::TextureOp op{.sampler = opaque};
    return numericType(Component::U32, static_cast<int>(op.sizeSlots()) - (opaque.arrayed ? 1 : 0));
  }
  if (function.kind == OpKind::Size || function.kind == OpKind::Levels) return numericType(Component::U32);
  return {ir::Type::vector(opaque.result, opaque.shadow && function.kind != OpKind::Gather ? 1 : 4)};
}

std::string declarationOf(const TextureFunction& function, const Type& texture, bool withOptional) {
  std::vector<std::string> parameters;
  for (const TextureParameter& one : parametersOf(function, texture)) {
    if (withOptional || !one.optional) parameters.push_back(fmt::format("{}: {}", one.name, one.type.name()));
  }
  return fmt::format("fn {}({}) -> {}", function.name, fmt::join(parameters, ", "), resultOf(function, texture).name());
}

std::optional<Type> typeAsArgument(const Type& given, const TextureParameter& parameter) {
  if (converts(given, parameter.type)) return parameter.type;
  return parameter.mayBeUnsigned && given == parameter.type.withComponent(Component::U32) ? std::optional(given)
                                                                                          : std::nullopt;
}

bool isConstantWithin(Context& context, const Value& value, std::string_view name, std::int64_t least,
                      std::int64_t most) {
  const auto inRange = [&](Number one) { return one.integer >= least && one.integer <= most; };
  if (value.isConstant() && std::ranges::all_of(value.constant.numbers(), inRange)) return true;
  context.error(value.span, "'{}' must be a constant from {} to {}", name, least, most);
  return false;
}

Value accessTexture(Context& context, ir::TextureOp op, std::vector<Value> operands, Span span) {
  const ir::Scalar scalar = op.kind == OpKind::Size || op.kind == OpKind::Levels ? ir::Scalar::Int : op.sampler.result;
  ir::Expr access{.kind = ir::Expr::Kind::Texture,
                  .texture = op,
                  .type = ir::Type::vector(scalar, static_cast<int>(op.resultSlots())),
                  .span = span};
  for (Value& operand : operands) access.operands.push_back(lower(context, std::move(operand)));
  return runtimeValue(std::move(access));
}

Value clampedToEdge(Context& context, const Value& texture, Value coordinate, Span span) {
  const Type pair = numericType(Component::F32, 2);
  const ir::TextureOp op{OpKind::Size, Level::Explicit, texture.type.stored.opaque()};
  Value size =
      cast(context, accessTexture(context, op, valuesOf(texture, integersValue(Component::I32, {0}, span)), span),
           Component::F32, span);
  Prelude prelude(context);
  const Value least =
      prelude.keep(apply(context, Intrinsic::Divide, pair, valuesOf(realValue(0.5, span), std::move(size)), span));
  Value most = apply(context, Intrinsic::Subtract, pair, valuesOf(realValue(1, span), least), span);
  return std::move(prelude).before(
      apply(context, Intrinsic::Clamp, pair, valuesOf(std::move(coordinate), least, std::move(most)), span));
}

// The arguments come in the order of the operation's operands.
Value lowerTextureCall(Context& context, const TextureFunction& function, const Type& texture,
                       std::vector<Value> arguments, Span span) {
  const std::vector<TextureParameter> parameters = parametersOf(function, texture);
  ir::TextureOp op{function.kind, function.level, texture.stored.opaque()};
  op.sampler.shadow = function.compares();
  const Component numbers = function.takesSampler() ? Component::F32 : Component::I32;
  std::vector<Value> operands;
  Prelude prelude(context);
  bool hasLevel = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string_view name = parameters[i].name;
    Value& argument = arguments[i];
    hasLevel = hasLevel || name == "level";
    if (name == "component") {
      if (!isConstantWithin(context, argument, name, 0, 3)) return failure(span);
      op.component = static_cast<std::uint8_t>(argument.integer());
    } else if (name == "offset" || name == "t") {
      op.offset = name == "offset";
      if (op.offset && !isConstantWithin(context, argument, name, -8, 7)) return failure(span);
      operands.push_back(std::move(argument));
    } else if (name == "sample_index") {
      // A picture has one sample in each texel, so the index counts only for what it does.
      if (hasEffects(argument.expr)) prelude.add(std::move(argument.expr));
    } else if (name == "coords" && function.clampsToEdge()) {
      operands.push_back(clampedToEdge(context, operands[0], std::move(argument), span));
    } else if (name != "s") {
      const Span written = argument.span;
      operands.push_back(cast(context, std::move(argument), numbers, written));
    }
  }
  if (op.level == Level::Explicit && !hasLevel)
    operands.insert(operands.end() - (op.offset ? 1 : 0), zeroValue(context, numericType(numbers), span));
  if (op.usesQuad()) context.requireFragment(span, function.name);

  Value result = accessTexture(context, op, std::move(operands), span);
  const Type type = resultOf(function, texture);
  if (result.type.rows() != type.rows()) {
    std::vector<ir::Word> components(type.stored.slots());
    std::iota(components.begin(), components.end(), function.name == "textureNumLayers" ? op.sizeSlots() - 1 : 0);
    result = pick(context, std::move(result), std::move(components), span);
  }
  return std::move(prelude).before(cast(context, std::move(result), type.component(), span));
}

}  // namespace

bool isTextureFunction(std::string_view name) { return findTextureFunction(name) != nullptr; }

std::vector<std::string_view> textureFunctionNames() {
  std::vector<std::string_view> names;
  for (const TextureFunction& function : kTextureFunctions) names.push_back(function.name);
  return names;
}

std::optional<SymbolInfo> describeTextureFunction(std::string_view name) {
  const TextureFunction* function = findTextureFunction(name);
  if (function == nullptr) return std::nullopt;
  SymbolInfo info{SymbolKind::Function, std::string(name), {}, std::string(function->help)};
  using enum ir::Dimension;
  for (const ir::Dimension dimension : {Two, Cube, Three}) {
    for (const bool arrayed : {false, true}) {
      const ir::Opaque opaque{ir::Opaque::Role::Texture, dimension, ir::Scalar::Float, arrayed, function->compares()};
      const Type texture{ir::Type(opaque).spelled({.multisampled = name == "textureNumSamples"})};
      const bool exists = dimension == Two
                              ? !(arrayed && isMultisampled(texture))
                              : !isMultisampled(texture) && !(dimension == Three && (arrayed || opaque.shadow));
      if (!exists || !accepts(*function, texture)) continue;
      info.declarations.push_back(declarationOf(*function, texture, false));
      if (info.declarations.size() == 1 && parametersOf(*function, texture).back().optional) {
        info.declarations.push_back(declarationOf(*function, texture, true));
      }
    }
  }
  return info;
}

Value callTextureFunction(Context& context, std::string_view name, std::vector<Value> arguments, Span span) {
  const TextureFunction& function = *findTextureFunction(name);
  const auto handle = std::ranges::find_if(arguments, &Type::isTexture, &Value::type);
  if (handle == arguments.end() || !accepts(function, handle->type)) {
    context.error(span, "'{}' cannot take {}", name, listTypes(arguments));
    return failure(span);
  }
  const Type texture = handle->type;
  std::vector<TextureParameter> parameters = parametersOf(function, texture);
  if (parameters.back().optional && arguments.size() < parameters.size()) parameters.pop_back();
  const auto fits = [](const Value& argument, const TextureParameter& parameter) {
    return typeAsArgument(argument.type, parameter).has_value();
  };
  if (!std::ranges::equal(arguments, parameters, fits)) {
    context.error(span, "'{}' cannot take {}; it is '{}'", name, listTypes(arguments),
                  declarationOf(function, texture, parameters.back().optional));
    return failure(span);
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Type type = *typeAsArgument(arguments[i].type, parameters[i]);
    arguments[i] = convert(context, std::move(arguments[i]), type);
  }
  if (anyFailed(arguments)) return failure(span);
  if (name == "textureNumSamples") return runtimeValue(ir::makeConstant(numericType(Component::U32).stored, {1}, span));
  return lowerTextureCall(context, function, texture, std::move(arguments), span);
}

}  // namespace fragstep::wgsl
