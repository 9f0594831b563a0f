#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/frontends/hlsl/builtins/builders.h"
#include "core/frontends/hlsl/builtins/objects.h"
#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/support/text.h"

namespace fragstep::hlsl {
namespace {

using AccessKind = ir::TextureOp::Kind;
using AccessLevel = ir::TextureOp::Level;

ir::Type floats(std::uint32_t count) { return numbers(ir::Scalar::Float, static_cast<int>(count)); }
ir::Type ints(std::uint32_t count) { return numbers(ir::Scalar::Int, static_cast<int>(count)); }

ir::Expr access(const Maker& make, const ir::TextureOp& op, std::vector<ir::Expr> operands) {
  const bool counts = op.kind == AccessKind::Size || op.kind == AccessKind::Levels;
  const bool readsTexels = !counts && op.kind != AccessKind::QueryLod && !op.compares();
  Numeric result{counts ? ir::Scalar::Int : readsTexels ? op.sampler.result : ir::Scalar::Float};
  if (readsTexels) result.width = operands[0].type.spelling().width;
  ir::Expr expr =
      ir::makeExpr(ir::Expr::Kind::Texture, result.singleOrVector(static_cast<int>(op.resultSlots())).type(),
                   std::move(operands), make.span);
  expr.texture = op;
  expr.relaxed = isRelaxed(expr.type);
  return expr;
}

ir::Expr declaredChannels(const Maker& make, ir::Expr texel, const ir::Type& texture) {
  const int channels = texture.spelling().channels;
  return channels == 0 || texel.type.isScalar() ? std::move(texel) : make.run(std::move(texel), 0, channels);
}

// The arguments may be repeated.
ir::Expr fetchOrZero(const Maker& make, const ir::Expr& texture, const ir::Expr& texel, const ir::Expr& level) {
  const auto opFor = [&](AccessKind kind) {
    return ir::TextureOp{kind, kind == AccessKind::Levels ? AccessLevel::None : AccessLevel::Explicit,
                         texture.type.opaque()};
  };
  const auto below = [&](const ir::Expr& index, ir::Expr end) {
    const int count = static_cast<int>(index.type.slots());
    const ir::Type unsignedType = numbers(ir::Scalar::Uint, count);
    return make.apply(Intrinsic::All, numbers(ir::Scalar::Bool),
                      make.apply(Intrinsic::Less, numbers(ir::Scalar::Bool, count),
                                 make.apply(Intrinsic::Bitcast, unsignedType, index),
                                 make.apply(Intrinsic::Bitcast, unsignedType, std::move(end))));
  };
  ir::Expr inside = below(texel, access(make, opFor(AccessKind::Size), {texture, level}));
  if (level.kind != ir::Expr::Kind::Constant || level.words.front() != 0) {
    inside = make.choose(below(level, access(make, opFor(AccessKind::Levels), {texture})), std::move(inside),
                         ir::makeBool(false, make.span));
  }
  ir::Expr read = declaredChannels(make, access(make, opFor(AccessKind::Fetch), {texture, texel, level}), texture.type);
  ir::Expr zeros = make.zero(read.type);
  return make.choose(std::move(inside), std::move(read), std::move(zeros));
}

// A multisampled texture is given one sample, which stands for all of them.
Value loadTexel(MethodCall& call, const ir::TextureOp& op) {
  const Maker& make = call.make;
  const bool multisampled = call.values[0].type().spelling().multisampled;
  const std::size_t needed = multisampled ? 2 : 1;
  const std::uint32_t axes = op.coordinateSlots();
  if (!call.takes(needed, needed + 2) ||
      !call.convertArgument(1, ints(axes + (multisampled ? 0 : 1)), "the texel's place") ||
      (multisampled && !call.convertArgument(2, ints(1), "the sample")) ||
      (call.count() > needed && !call.convertArgument(needed + 1, ints(op.axes()), "the offset"))) {
    return call.fail();
  }
  Held held(call.context, call.values.first(std::min(call.values.size(), needed + 2)), make.span);
  ir::Expr texel = make.run(held[1], 0, static_cast<int>(axes));
  if (call.count() > needed) {
    std::vector<ir::Expr> offset{held[needed + 1]};
    if (op.sampler.arrayed) offset.push_back(make.number(ir::Scalar::Int, 0));
    texel = make.apply(Intrinsic::Add, ints(axes), std::move(texel), make.construct(ints(axes), std::move(offset)));
  }
  const ir::Expr level = multisampled ? make.number(ir::Scalar::Int, 0) : make.run(held[1], static_cast<int>(axes), 1);
  if (call.count() == needed + 2 && !call.storeLast(held, {make.number(ir::Scalar::Uint, 1)})) return call.fail();
  return held.finish(fetchOrZero(make, held[0], texel, level));
}

Value loadSubpass(MethodCall& call) {
  if (!call.takes(0, 1) || !call.context.requireFragment("SubpassLoad", call.make.span)) return call.fail();
  Value centre{ir::makeExpr(ir::Expr::Kind::PixelCentre, floats(2), {}, call.make.span)};
  return indexTexture(call.context, std::move(call.values[0]), std::move(centre), std::nullopt, call.make.span);
}

Value measureTexture(MethodCall& call, ir::TextureOp op) {
  const Maker& make = call.make;
  const bool multisampled = call.values[0].type().spelling().multisampled;
  const std::size_t sides = op.sizeSlots();
  const bool hasLevel = !multisampled && call.count() == sides + 2;
  const std::size_t expected = sides + (hasLevel ? 2 : multisampled ? 1 : 0);
  if (!call.takes(expected, expected) || (hasLevel && !call.convertArgument(1, ints(1), "the level")))
    return call.fail();
  Held held(call.context, call.values.first(hasLevel ? 2 : 1), make.span);
  op.kind = AccessKind::Size;
  op.level = AccessLevel::Explicit;
  const ir::Expr size = held.keep(access(make, op, {held[0], hasLevel ? held[1] : make.number(ir::Scalar::Int, 0)}));
  std::vector<ir::Expr> results;
  for (std::size_t side = 0; side < sides; ++side) results.push_back(make.run(size, static_cast<int>(side), 1));
  if (hasLevel) results.push_back(access(make, {AccessKind::Levels, AccessLevel::None, op.sampler}, {held[0]}));
  if (multisampled) results.push_back(make.number(ir::Scalar::Uint, 1));
  return call.storeLast(held, std::move(results)) ? held.finish(nothing(make.span)) : call.fail();
}

// The methods that take a sampler. It is checked and then dropped, as a texture's binding says how it is filtered.
class SampleBuilder {
 public:
  SampleBuilder(MethodCall& call, const ir::TextureOp& op) : call_(call), make_(call.make), op_(op) {}

  Value build() {
    if (!readName()) return call_.fail();
    const std::size_t needed = 2 + (op_.compares() ? 1U : 0U) +
                               (op_.level == AccessLevel::Gradient ? 2U
                                : takesLevel_                      ? 1U
                                                                   : 0U);
    const bool takesOffset = op_.sampler.dimension != ir::Dimension::Cube && op_.kind != AccessKind::QueryLod;
    const bool fourOffsets = op_.kind == AccessKind::Gather && takesOffset && call_.count() >= needed + 4;
    const std::size_t offsets = fourOffsets ? 4 : takesOffset ? 1 : 0;
    const bool takesClamp = op_.kind == AccessKind::Sample && op_.level != AccessLevel::Explicit;
    const std::size_t most = op_.kind == AccessKind::QueryLod ? needed : needed + offsets + (takesClamp ? 2 : 1);
    if (!call_.takes(needed, most) || !readArguments(std::min(offsets, call_.count() - needed)) ||
        (takesClamp && !readClamp())) {
      return call_.fail();
    }
    if (op_.usesQuad() && !call_.context.requireFragment(call_.method.name.text, make_.span)) return call_.fail();
    call_.context.readsQuad = call_.context.readsQuad || op_.usesQuad();

    const ir::Type texture = call_.values[0].type();
    const bool effects = op_.usesQuad() || std::ranges::any_of(call_.values, &Value::effects);
    const bool holds = fourOffsets || hasLeastLevel_ || call_.values[1].effects;
    Held held(call_.context, call_.values.first(holds ? next_ : 0), make_.span);
    if (call_.count() == most && most > needed && !call_.storeLast(held, {make_.number(ir::Scalar::Uint, 1)}))
      return call_.fail();
    ir::Expr read = fourOffsets      ? gatherAtFourOffsets()
                    : hasLeastLevel_ ? sampleFromLeastLevel(needed + 1)
                                     : access(make_, op_, takeOperands(needed + 1));
    if (op_.kind == AccessKind::QueryLod)
      read = make_.run(std::move(read), call_.method.name.text.ends_with("Unclamped") ? 1 : 0, 1);
    if (op_.kind == AccessKind::Sample) read = declaredChannels(make_, std::move(read), texture);
    Value result = held.finish(std::move(read));
    return {.expr = std::move(result.expr), .effects = effects || result.effects};
  }

 private:
  bool readName() {
    std::string_view name = call_.method.name.text;
    if (dropPrefix(name, "Gather")) {
      op_.kind = AccessKind::Gather;
      op_.level = AccessLevel::None;
    } else if (!dropPrefix(name, "Sample")) {
      op_.kind = AccessKind::QueryLod;
    }
    op_.sampler.shadow = dropPrefix(name, "Cmp");
    op_.component = name == "Green" ? 1 : name == "Blue" ? 2 : name == "Alpha" ? 3 : 0;
    if (name.starts_with("Level")) op_.level = AccessLevel::Explicit;
    if (name == "Bias") op_.level = AccessLevel::Bias;
    if (name == "Grad") op_.level = AccessLevel::Gradient;
    takesLevel_ = name == "Level" || name == "Bias";
    if (!op_.compares() || op_.component == 0) return true;
    call_.context.refuseFeature(make_.span, call_.method.name.text, "comparing a channel other than red is");
    return false;
  }

  bool read(const ir::Type& type, std::string_view role) { return call_.convertArgument(next_++, type, role); }

  bool readArguments(std::size_t offsets) {
    const bool comparesAnyway = op_.kind == AccessKind::QueryLod && call_.values[1].type().opaque().shadow;
    const ir::Type sampler(ir::Opaque{.role = ir::Opaque::Role::Sampler, .shadow = op_.compares() || comparesAnyway});
    bool fits = read(sampler, "the sampler") && read(floats(op_.coordinateSlots()), "the coordinate");
    if (op_.compares()) fits = fits && read(floats(1), "the reference");
    if (takesLevel_) fits = fits && read(floats(1), "the level");
    for (int axis = 0; axis < 2 && op_.level == AccessLevel::Gradient; ++axis)
      fits = fits && read(floats(op_.axes()), "a derivative");
    for (std::size_t offset = 0; offset < offsets; ++offset) fits = fits && read(ints(op_.axes()), "the offset");
    op_.offset = offsets > 0;
    return fits;
  }

  bool readClamp() {
    if (next_ >= call_.values.size()) return true;
    Value& clamp = call_.values[next_];
    if (!read(floats(1), "the least level")) return false;
    hasLeastLevel_ = clamp.expr.kind != ir::Expr::Kind::Constant || clamp.expr.words.front() != 0;
    if (!hasLeastLevel_ || op_.usesQuad()) return true;
    call_.context.refuseFeature(clamp.span(), call_.method.name.text,
                                "a least level of detail with given derivatives is");
    return false;
  }

  std::vector<ir::Expr> takeOperands(std::size_t offsetAt) {
    std::vector<ir::Expr> operands = ir::operandsOf(std::move(call_.values[0].expr));
    for (std::size_t index = 2; index < offsetAt; ++index) operands.push_back(std::move(call_.values[index].expr));
    if (op_.level == AccessLevel::Explicit && !takesLevel_) operands.push_back(make_.real(0));
    if (op_.offset) operands.push_back(std::move(call_.values[offsetAt].expr));
    return operands;
  }

  // The level that the quad would choose is raised, and then given explicitly.
  ir::Expr sampleFromLeastLevel(std::size_t offsetAt) {
    std::vector<ir::Expr> operands = takeOperands(offsetAt);
    const ir::TextureOp query{AccessKind::QueryLod, AccessLevel::Implicit, operands[0].type.opaque()};
    const ir::Expr point = make_.run(operands[1], 0, static_cast<int>(query.axes()));
    ir::Expr level = make_.run(access(make_, query, {operands[0], point}), 1, 1);
    auto place = operands.begin() + (op_.compares() ? 3 : 2);
    if (op_.level == AccessLevel::Bias) {
      level = make_.apply(Intrinsic::Add, floats(1), std::move(level), std::move(*place));
      place = operands.erase(place);
    }
    operands.insert(place, make_.apply(Intrinsic::Max, floats(1), std::move(level), call_.values[next_ - 1].expr));
    op_.level = AccessLevel::Explicit;
    return access(make_, op_, std::move(operands));
  }

  // Each component comes from a gather at its own offset.
  ir::Expr gatherAtFourOffsets() {
    std::vector<ir::Expr> operands = takeOperands(next_ - 4);
    std::vector<ir::Expr> parts;
    for (int corner = 0; corner < 4; ++corner) {
      if (corner > 0) operands.back() = call_.values[next_ - 4 + static_cast<std::size_t>(corner)].expr;
      parts.push_back(make_.run(access(make_, op_, operands), corner, 1));
    }
    const ir::Type type = Numeric::of(parts[0].type).vector(4).type();
    return make_.construct(type, std::move(parts));
  }

  MethodCall& call_;
  const Maker& make_;
  ir::TextureOp op_;
  bool takesLevel_ = false;
  bool hasLeastLevel_ = false;
  std::size_t next_ = 1;  // Among the call's values.
};

}  // namespace

Value callTextureMethod(MethodCall& call) {
  const ir::TextureOp op{.sampler = call.values[0].type().opaque()};
  const std::string_view name = call.method.name.text;
  if (name == "Load") return loadTexel(call, op);
  if (name == "SubpassLoad") return loadSubpass(call);
  return name == "GetDimensions" ? measureTexture(call, op) : SampleBuilder(call, op).build();
}

Value indexTexture(Context& context, Value texture, Value texel, std::optional<Value> level, Span span) {
  const ir::Type type = texture.type();
  const ir::TextureOp op{.sampler = type.opaque()};
  const bool isTooLong = texel.type().slots() > op.coordinateSlots();
  if (op.sampler.role != ir::Opaque::Role::Texture || op.sampler.dimension == ir::Dimension::Cube || isTooLong) {
    context.error(span, "'{}' cannot be indexed by '{}'", nameOf(type), nameOf(texel.type()));
    return failure(span);
  }
  const Maker make{span};
  const ir::Expr first = make.number(ir::Scalar::Int, 0);
  std::array operands{std::move(texture), level ? std::move(*level) : Value{first}, std::move(texel)};
  if (!coerce(context, operands[1], ints(1), "the level") ||
      !coerce(context, operands[2], ints(op.coordinateSlots()), "the texel's place")) {
    return failure(span);
  }
  Held held(context, operands, span);
  return held.finish(fetchOrZero(make, held[0], held[2], type.spelling().multisampled ? first : held[1]));
}

std::optional<ir::Dimension> dimensionOfLegacySample(std::string_view function) {
  if (function.starts_with("tex1D")) return ir::Dimension::One;
  if (function.starts_with("tex2D")) return ir::Dimension::Two;
  if (function.starts_with("tex3D")) return ir::Dimension::Three;
  return function.starts_with("texCUBE") ? std::optional(ir::Dimension::Cube) : std::nullopt;
}

Value builders::legacySample(IntrinsicCall& call) {
  const Maker& make = call.make;
  const std::span<Value> arguments = call.arguments;
  ir::TextureOp op{.sampler = {.dimension = dimensionOfLegacySample(call.name).value_or(ir::Dimension::Two)}};
  const bool projects = call.name.ends_with("proj");
  if (call.name.ends_with("lod")) op.level = AccessLevel::Explicit;
  if (call.name.ends_with("bias")) op.level = AccessLevel::Bias;
  if (arguments.size() == 4) op.level = AccessLevel::Gradient;
  const bool readsW = projects || op.level == AccessLevel::Explicit || op.level == AccessLevel::Bias;
  coerce(call.context, arguments[0], ir::Type(op.sampler), "the sampler");
  for (Value& argument : arguments.subspan(1))
    coerce(call.context, argument, floats(readsW ? 4 : op.axes()), "the coordinate");
  if (anyFailed(arguments) || (op.usesQuad() && !call.context.requireFragment(call.name, make.span)))
    return call.fail();
  call.context.readsQuad = call.context.readsQuad || op.usesQuad();
  const bool effects = op.usesQuad() || std::ranges::any_of(arguments, &Value::effects);
  Held held(call.context, arguments.first(readsW ? 2 : 0), make.span);
  std::vector<ir::Expr> operands;
  for (Value& argument : arguments) operands.push_back(std::move(argument.expr));
  if (readsW) {
    ir::Expr w = make.run(operands[1], 3, 1);
    operands[1] = make.run(std::move(operands[1]), 0, static_cast<int>(op.axes()));
    if (projects) {
      operands[1] = make.apply(Intrinsic::Divide, floats(op.axes()), std::move(operands[1]), std::move(w));
    } else {
      operands.push_back(std::move(w));
    }
  }
  return {.expr = held.finish(access(make, op, std::move(operands))).expr, .effects = effects};
}

}  // namespace fragstep::hlsl
