// From coordinates to texels and levels, as the OpenGL specification has it. Included once for each target.
#if defined(FRAGSTEP_TEXTURE_ADDRESSING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_TEXTURE_ADDRESSING_INL_H
#undef FRAGSTEP_TEXTURE_ADDRESSING_INL_H
#else
#define FRAGSTEP_TEXTURE_ADDRESSING_INL_H
#endif

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/intrinsics/math/exponential-inl.h"
#include "interpreter/engine/texture/access.h"
#include "interpreter/engine/texture/cube.h"
#include "interpreter/engine/texture/texels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::texture {

// The operands of the vector that starts at `lane`. An operand that the access lacks reads zero.
HWY_INLINE Floats floatsAt(TextureAccess::Operand operand, int lane) {
  if (operand == nullptr) return splat(0);
  return hn::BitCast(FloatTag(), hn::LoadU(hn::RebindToUnsigned<FloatTag>(), operand + lane));
}
HWY_INLINE Ints intsAt(TextureAccess::Operand operand, int lane) { return math::bitsOf(floatsAt(operand, lane)); }

using Triple = std::array<Floats, 3>;

HWY_INLINE Triple tripleAt(const std::array<TextureAccess::Operand, 3>& operands, int lane) {
  return {floatsAt(operands[0], lane), floatsAt(operands[1], lane), floatsAt(operands[2], lane)};
}

HWY_INLINE Floats toFloats(Ints value) { return hn::ConvertTo(FloatTag(), value); }

// Rounds a value below 2^22 in size.
HWY_INLINE Ints nearestInts(Floats value) {
  return math::bitsOf(value + splat(math::kRounder)) - math::bitsOf(splat(math::kRounder));
}

// NaN counts as zero.
HWY_INLINE Floats clamped(Floats value, Floats low, Floats high) {
  return hn::Min(hn::Max(hn::IfThenElseZero(math::isNumber(value), value), low), high);
}
HWY_INLINE Ints clamped(Ints value, Ints low, Ints high) { return hn::Min(hn::Max(value, low), high); }

// Past any texture's side, but small enough for whole numbers of texels to stay exact.
inline constexpr int kFarOffset = 1 << 16;

HWY_INLINE Ints offsetAt(TextureAccess::Operand operand, int lane) {
  return clamped(intsAt(operand, lane), splatInt(-kFarOffset), splatInt(kFarOffset));
}

// Brings a coordinate, however wild, into the wrap mode's first period, or near the texture if it clamps.
HWY_INLINE Floats withinPeriod(Floats s, Wrap wrap) {
  if (wrap == Wrap::Clamp) return clamped(s, splat(-128), splat(128));
  const Floats finite = hn::IfThenElseZero(math::magnitudeOf(s) < splat(0x1p24F), s);
  if (wrap == Wrap::Repeat) return finite - hn::Floor(finite);
  return finite - splat(2) * hn::Floor(finite * splat(0.5F));
}

// One axis of a level.
struct Axis {
  Floats length;
  Ints count;
};

HWY_INLINE Axis axisOf(Ints count) { return {toFloats(count), count}; }

// `index` may lie one texel outside the first period.
HWY_INLINE Ints wrapped(Ints index, Ints count, Wrap wrap) {
  const Ints last = count - splatInt(1);
  if (wrap == Wrap::Repeat) return hn::IfNegativeThenElse(index, last, hn::IfThenElseZero(index < count, index));
  if (wrap == Wrap::Clamp) return clamped(index, splatInt(0), last);
  return hn::Max(hn::Min(index, last + count - index), splatInt(0));
}

HWY_INLINE Ints movedBy(Ints index, Ints offset, const Axis& axis, Wrap wrap) {
  const Ints moved = index + offset;
  if (wrap == Wrap::Clamp) return moved;
  const Floats period = wrap == Wrap::Repeat ? axis.length : axis.length + axis.length;
  return moved - nearestInts(period * hn::Floor((toFloats(moved) + splat(0.5F)) / period));
}

// The two texels around a point, and the second texel's weight.
struct Taps {
  Ints first;
  Ints second;
  Floats weight;
};

HWY_INLINE Taps unwrappedTaps(Floats s, const Axis& axis) {
  const Floats position = s * axis.length - splat(0.5F);
  const Floats whole = hn::Floor(position);
  const Ints first = nearestInts(whole);
  return {first, first + splatInt(1), position - whole};
}

// Here and below, `s` comes from withinPeriod, and `offset` may be null.
HWY_INLINE Taps linearTaps(Floats s, const Axis& axis, Wrap wrap, const Ints* offset) {
  const Taps taps = unwrappedTaps(s, axis);
  const Ints first = offset == nullptr ? taps.first : movedBy(taps.first, *offset, axis, wrap);
  return {wrapped(first, axis.count, wrap), wrapped(first + splatInt(1), axis.count, wrap), taps.weight};
}

HWY_INLINE Ints nearestTap(Floats s, const Axis& axis, Wrap wrap, const Ints* offset) {
  Ints index = nearestInts(hn::Floor(s * axis.length));
  // A coordinate just below zero may have rounded up to a whole period.
  if (wrap == Wrap::Repeat) index = hn::Min(index, axis.count - splatInt(1));
  return wrapped(offset == nullptr ? index : movedBy(index, *offset, axis, wrap), axis.count, wrap);
}

// The face that a direction points at.
struct CubeFace {
  Mask alongZ;
  Mask alongY;  // Only for the lanes whose face is not along z.
  Floats sign;

  HWY_INLINE explicit CubeFace(const Triple& direction) {
    const Floats x = math::magnitudeOf(direction[0]);
    const Floats y = math::magnitudeOf(direction[1]);
    const Floats z = math::magnitudeOf(direction[2]);
    alongZ = hn::And(z >= x, z >= y);
    alongY = hn::AndNot(alongZ, y >= x);
    sign = math::signOf(major(direction));
  }

  HWY_INLINE Floats major(const Triple& v) const {
    return hn::IfThenElse(alongZ, v[2], hn::IfThenElse(alongY, v[1], v[0]));
  }

  HWY_INLINE Ints index() const {
    const Floats axis = hn::IfThenElse(alongZ, splat(4), hn::IfThenElseZero(alongY, splat(2)));
    return nearestInts(axis) - hn::ShiftRight<31>(math::bitsOf(sign));
  }

  // A vector's components along the face's s, its t and its outward normal.
  HWY_INLINE Triple local(const Triple& v) const {
    return {hn::IfThenElse(alongY, v[0], hn::Xor(hn::IfThenElse(alongZ, v[0], hn::Neg(v[2])), sign)),
            hn::IfThenElse(alongY, hn::Xor(v[2], sign), hn::Neg(v[1])), hn::Xor(major(v), sign)};
  }
};

HWY_INLINE Floats faceCoordinate(Floats along, Floats outward) {
  return splat(0.5F) * clamped(along / outward, splat(-1), splat(1)) + splat(0.5F);
}

// A gradient in texels of the base level.
HWY_INLINE Triple gradientInTexels(const TextureAccess& access, const Triple& gradient, int lane) {
  const TextureLevel& base = access.levels[0];
  Floats s = gradient[0];
  Floats t = gradient[1];
  if (access.op.sampler.dimension == ir::Dimension::Cube) {
    const Triple direction = tripleAt(access.coordinate, lane);
    const CubeFace face(direction);
    const Triple point = face.local(direction);
    const Triple step = face.local(gradient);
    const Floats outward = step[2] / point[2];
    const Floats scale = splat(0.5F) / point[2];
    s = (step[0] - point[0] * outward) * scale;
    t = (step[1] - point[1] * outward) * scale;
  }
  return {s * splat(static_cast<float>(base.width)), t * splat(static_cast<float>(base.height)),
          gradient[2] * splat(static_cast<float>(base.depth))};
}

HWY_INLINE Floats squaredTexels(const TextureAccess& access, const Triple& gradient, int lane) {
  const auto [u, v, w] = gradientInTexels(access, gradient, lane);
  if (access.op.sampler.dimension != ir::Dimension::Three) return u * u + v * v;
  return u * u + v * v + w * w;
}

// The level of detail, not yet clamped to the levels that there are.
HWY_INLINE Floats detailAt(const TextureAccess& access, int lane) {
  const Floats given = floatsAt(access.levelOrBias, lane);
  if (access.xGradient[0] == nullptr) return given;
  const Floats across = squaredTexels(access, tripleAt(access.xGradient, lane), lane);
  const Floats up = squaredTexels(access, tripleAt(access.yGradient, lane), lane);
  const Floats longer = clamped(hn::IfThenElse(up > across, up, across), splat(0x1p-126F), splat(0x1p126F));
  return splat(0.5F) * math::Log2(FloatTag(), longer) + given;
}

HWY_INLINE Floats clampedDetail(const TextureAccess& access, Floats detail) {
  return clamped(detail, splat(0), splat(static_cast<float>(access.levels.size() - 1)));
}

// The levels on either side of a level of detail, and the coarser level's weight.
HWY_INLINE Taps levelTaps(const TextureAccess& access, int lane) {
  const Floats detail = clampedDetail(access, detailAt(access, lane));
  const Floats whole = hn::Floor(detail);
  const Ints finer = nearestInts(whole);
  return {finer, hn::Min(finer + splatInt(1), splatInt(static_cast<int>(access.levels.size()) - 1)), detail - whole};
}

// The level that each lane reads.
struct LaneLevels {
  std::array<const Colour*, kVectorLanes> origins;
  Axis x;
  Axis y;
  Axis z;  // Of a volume only.
};

HWY_INLINE Axis shrunkAxis(int base, Ints level) {
  const Floats scale = math::fromBits(math::bitsOf(splat(1)) - hn::ShiftLeft<math::kMantissaBits>(level));
  const Floats length = hn::Max(hn::Floor(splat(static_cast<float>(base)) * scale), splat(1));
  return {length, nearestInts(length)};
}

HWY_INLINE LaneLevels levelsAt(std::span<const TextureLevel> levels, Ints level) {
  const TextureLevel& base = levels[0];
  LaneLevels result{{}, shrunkAxis(base.width, level), shrunkAxis(base.height, level), shrunkAxis(base.depth, level)};
  const LaneInts index(level);
  HWY_UNROLL(8)
  for (int lane = 0; lane < kVectorLanes; ++lane) result.origins[lane] = levels[index.values[lane]].texels.data();
  return result;
}

HWY_INLINE Ints fetchIndex(const TextureAccess& access, int lane, std::size_t axis, Ints count) {
  const Ints index = offsetAt(access.coordinate[axis], lane) + offsetAt(access.offset[axis], lane);
  return clamped(index, splatInt(0), count - splatInt(1));
}

struct FetchedTexel {
  LaneLevels level;
  Ints levelIndex;
  Ints x;
  Ints y;
  Ints slice;
};

HWY_INLINE FetchedTexel fetchedTexel(const TextureAccess& access, int lane) {
  const Ints lastLevel = splatInt(static_cast<int>(access.levels.size()) - 1);
  const Ints index = clamped(intsAt(access.levelOrBias, lane), splatInt(0), lastLevel);
  const LaneLevels level = levelsAt(access.levels, index);
  return {level, index, fetchIndex(access, lane, 0, level.x.count), fetchIndex(access, lane, 1, level.y.count),
          access.op.sampler.dimension == ir::Dimension::Three
              ? fetchIndex(access, lane, 2, level.z.count)
              : clamped(intsAt(access.layer, lane), splatInt(0), splatInt(access.levels[0].depth - 1))};
}

}  // namespace fragstep::HWY_NAMESPACE::texture
HWY_AFTER_NAMESPACE();

#endif
