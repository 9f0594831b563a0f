#include "core/intrinsics/evaluate.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "core/intrinsics/math/scalar.h"

namespace fragstep {
namespace {

using ir::Word;

constexpr Word kFloatSign = 0x80000000U;

Word wordOf(float value) { return std::bit_cast<Word>(value); }
Word truthOf(bool value) { return value ? ir::kTrue : 0; }

Word truncateToInt(float value) {
  if (std::isnan(value)) return 0;
  return static_cast<Word>(static_cast<std::int64_t>(std::clamp<double>(value, -2147483648.0, 2147483647.0)));
}

Word truncateToUint(float value) {
  if (std::isnan(value)) return 0;
  return static_cast<Word>(static_cast<std::int64_t>(std::clamp<double>(value, -2147483648.0, 4294967295.0)));
}

std::optional<Word> evaluateOnFloats(Primitive primitive, float x, float y) {
  switch (primitive) {
    case Primitive::Add: return wordOf(x + y);
    case Primitive::Subtract: return wordOf(x - y);
    case Primitive::Multiply: return wordOf(x * y);
    case Primitive::Divide: return wordOf(x / y);
    case Primitive::Min: return wordOf(y < x || std::isnan(x) ? y : x);
    case Primitive::Max: return wordOf(y > x || std::isnan(x) ? y : x);
    case Primitive::Negate: return wordOf(x) ^ kFloatSign;
    case Primitive::Abs: return wordOf(x) & ~kFloatSign;
    case Primitive::Sqrt: return wordOf(std::sqrt(x));
    case Primitive::Floor: return wordOf(std::floor(x));
    case Primitive::Ceil: return wordOf(std::ceil(x));
    case Primitive::Trunc: return wordOf(std::trunc(x));
    case Primitive::RoundEven: return wordOf(std::nearbyint(x));
    case Primitive::Less: return truthOf(x < y);
    case Primitive::LessEqual: return truthOf(x <= y);
    case Primitive::Equal: return truthOf(x == y);
    case Primitive::NotEqual: return truthOf(x != y);
    case Primitive::FloatToInt: return truncateToInt(x);
    case Primitive::FloatToUint: return truncateToUint(x);
    default: return std::nullopt;
  }
}

std::optional<Word> evaluateOnIntegers(Primitive primitive, Word x, Word y) {
  // 64 bits hold INT_MIN / -1.
  const std::int64_t signedX = static_cast<std::int32_t>(x);
  const std::int64_t signedY = static_cast<std::int32_t>(y);
  switch (primitive) {
    case Primitive::AddInt: return x + y;
    case Primitive::SubtractInt: return x - y;
    case Primitive::MultiplyInt: return x * y;
    case Primitive::DivideInt: return y == 0 ? ~Word{0} : static_cast<Word>(signedX / signedY);
    case Primitive::DivideUint: return y == 0 ? ~Word{0} : x / y;
    case Primitive::RemainderInt: return y == 0 ? ~Word{0} : static_cast<Word>(signedX % signedY);
    case Primitive::RemainderUint: return y == 0 ? ~Word{0} : x % y;
    case Primitive::MinInt: return signedX < signedY ? x : y;
    case Primitive::MaxInt: return signedX > signedY ? x : y;
    case Primitive::MinUint: return std::min(x, y);
    case Primitive::MaxUint: return std::max(x, y);
    case Primitive::LessInt: return truthOf(signedX < signedY);
    case Primitive::LessUint: return truthOf(x < y);
    case Primitive::EqualInt: return truthOf(x == y);
    case Primitive::And: return x & y;
    case Primitive::Or: return x | y;
    case Primitive::Xor: return x ^ y;
    case Primitive::ShiftLeft: return x << (y & 31U);
    case Primitive::ShiftRightInt: return static_cast<Word>(signedX >> (y & 31U));
    case Primitive::ShiftRightUint: return x >> (y & 31U);
    case Primitive::IntToFloat: return wordOf(static_cast<float>(signedX));
    case Primitive::UintToFloat: return wordOf(static_cast<float>(x));
    default: return std::nullopt;
  }
}

}  // namespace

Word evaluate(Primitive primitive, std::span<const Word> operands) {
  static_assert(std::numeric_limits<float>::is_iec559);
  if (primitive == Primitive::Select) return operands[0] != 0 ? operands[1] : operands[2];
  const Word second = operands.size() > 1 ? operands[1] : 0;
  if (isMath(primitive)) return evaluateMath(primitive, operands[0], second);
  const auto x = std::bit_cast<float>(operands[0]);
  const auto y = std::bit_cast<float>(second);
  if (const auto result = evaluateOnFloats(primitive, x, y)) return *result;
  if (const auto result = evaluateOnIntegers(primitive, operands[0], second)) return *result;
  return wordOf(x - x);  // A derivative, across a quad whose lanes all hold x.  NOLINT(misc-redundant-expression)
}

std::vector<Word> evaluate(const Signature& signature, std::span<const Word> operands) {
  EvaluatingBuilder builder;
  return expand(signature, operands, builder);
}

}  // namespace fragstep
