#include "core/frontends/wgsl/constants/fold.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

#include "core/intrinsics/evaluate.h"

namespace fragstep::wgsl {
namespace {

using Integer = std::int64_t;
constexpr Integer kLeastInteger = std::numeric_limits<Integer>::min();

// clang-format off
std::optional<double> applyToDoubles(Primitive primitive, double x, double y) {
  using enum Primitive;
  switch (primitive) {
    case Add: return x + y;                  case Subtract: return x - y;
    case Multiply: return x * y;             case Divide: return x / y;
    case Min: return std::min(x, y);         case Max: return std::max(x, y);
    case Negate: return -x;                  case Abs: return std::abs(x);
    case Floor: return std::floor(x);        case Ceil: return std::ceil(x);
    case Trunc: return std::trunc(x);        case RoundEven: return std::nearbyint(x);
    case Sqrt: return std::sqrt(x);          case Pow: return std::pow(x, y);
    case Sin: return std::sin(x);            case Asin: return std::asin(x);
    case Cos: return std::cos(x);            case Acos: return std::acos(x);
    case Tan: return std::tan(x);            case Atan: return std::atan(x);
    case Sinh: return std::sinh(x);          case Asinh: return std::asinh(x);
    case Cosh: return std::cosh(x);          case Acosh: return std::acosh(x);
    case Tanh: return std::tanh(x);          case Atanh: return std::atanh(x);
    case Exp: return std::exp(x);            case Log: return std::log(x);
    case Exp2: return std::exp2(x);          case Log2: return std::log2(x);
    case Atan2: return std::atan2(x, y);
    default: return std::nullopt;
  }
}
// clang-format on

std::optional<bool> compareDoubles(Primitive primitive, double x, double y) {
  switch (primitive) {
    case Primitive::Less: return x < y;
    case Primitive::LessEqual: return x <= y;
    case Primitive::Equal: return x == y;
    case Primitive::NotEqual: return x != y;
    default: return std::nullopt;
  }
}

// Runs the intrinsics' own definitions, with doubles for abstract floats, and follows what comes of an infinity or NaN.
class FoldingBuilder final : public ScalarBuilder {
 public:
  struct Cell {
    double real = 0;
    ir::Word bits = 0;
    bool spoilt = false;
  };

  explicit FoldingBuilder(bool inDoubles) : inDoubles_(inDoubles) {}

  const Cell& operator[](ScalarId id) const { return cells_[id]; }
  ScalarId constant(ir::Word bits) override { return add({std::bit_cast<float>(bits), bits}); }

  // The bits serve only where a definition takes a number's sign.
  ScalarId wide(double real, bool spoilt = false) {
    return add({real, std::bit_cast<ir::Word>(std::signbit(real) ? -1.0f : 1.0f), spoilt || !std::isfinite(real)});
  }

  ScalarId apply(Primitive primitive, std::span<const ScalarId> operands) override {
    const Cell x = cells_[operands[0]];
    if (primitive == Primitive::Select) {
      Cell chosen = cells_[operands[x.bits != 0 ? 1 : 2]];
      chosen.spoilt = chosen.spoilt || x.spoilt;
      return add(chosen);
    }
    const Cell y = cells_[operands.back()];
    const bool spoilt = x.spoilt || y.spoilt;
    if (inDoubles_) {
      if (const auto real = applyToDoubles(primitive, x.real, y.real)) return wide(*real, spoilt);
      if (const auto truth = compareDoubles(primitive, x.real, y.real)) return add({0, *truth ? ir::kTrue : 0, spoilt});
    }
    const std::array words{x.bits, y.bits};
    const ir::Word bits = evaluate(primitive, std::span(words).first(operands.size()));
    const double real = std::bit_cast<float>(bits);
    const bool overflowsHalf = primitive == Primitive::FloatToHalf && (bits & 0x7C00U) == 0x7C00U;
    return add({real, bits, spoilt || overflowsHalf || (info(primitive).givesFloat && !std::isfinite(real))});
  }

 private:
  ScalarId add(Cell cell) {
    cells_.push_back(cell);
    return static_cast<ScalarId>(cells_.size() - 1);
  }

  std::vector<Cell> cells_;
  bool inDoubles_;
};

Folded noValue(const Type& type) {
  return {.problem = fmt::format("this constant expression has no value that '{}' can hold", spell(type.component()))};
}

Folded foldByDefinition(Intrinsic intrinsic, std::span<const TypedConstant> operands, const Type& result) {
  FoldingBuilder builder(operands[0].type.abstract);
  Signature signature{.intrinsic = intrinsic, .result = result.stored};
  std::vector<ScalarId> slots;
  for (const TypedConstant& operand : operands) {
    signature.operands.push_back(operand.type.stored);
    const Component component = operand.type.component();
    for (const Number number : operand.constant.numbers()) {
      slots.push_back(component == Component::AbstractFloat ? builder.wide(number.real)
                                                            : builder.constant(wordOf(number, component)));
    }
  }
  const std::vector<Component> components = componentsOf(result);
  Folded folded;
  for (const ScalarId id : expand(signature, slots, builder)) {
    const FoldingBuilder::Cell& cell = builder[id];
    const Component component = components[folded.numbers.size()];
    if (cell.spoilt || (isFloat(component) && !std::isfinite(cell.real)))
      return noValue(isFloat(component) ? result : numericType(Component::F16));
    folded.numbers.push_back(isFloat(component) ? Number{.real = cell.real} : numberOf(cell.bits, component));
  }
  return folded;
}

// For what the intrinsics define by a float's bits, or by a factor of only 32 bits.
Folded foldAbstractFloats(Intrinsic intrinsic, std::span<const TypedConstant> operands, const Type& result) {
  const std::span<const Number> given = operands[0].constant.numbers();
  Folded folded{std::vector<Number>(result.stored.slots())};
  for (std::size_t slot = 0; slot < given.size(); ++slot) {
    double& real = folded.numbers[slot].real = given[slot].real;
    if (intrinsic == Intrinsic::Frexp) {
      int exponent = 0;
      real = std::frexp(real, &exponent);
      folded.numbers[given.size() + slot].integer = exponent;
    } else if (intrinsic == Intrinsic::Ldexp) {
      real = std::ldexp(real,
                        static_cast<int>(std::clamp<Integer>(operands[1].constant.spread(slot).integer, -4096, 4096)));
    } else {
      real *= intrinsic == Intrinsic::Radians ? std::numbers::pi / 180 : 180 / std::numbers::pi;
    }
    if (!std::isfinite(real)) return noValue(result);
  }
  return folded;
}

std::optional<Integer> checkedSum(Integer x, Integer y) {
  Integer sum = 0;
  return __builtin_add_overflow(x, y, &sum) ? std::nullopt : std::optional(sum);
}

std::optional<Integer> shiftedLeft(Integer x, Integer count) {
  if (count >= 64) return x == 0 ? std::optional(x) : std::nullopt;
  const auto shifted = static_cast<Integer>(static_cast<std::uint64_t>(x) << count);
  return shifted >> count == x ? std::optional(shifted) : std::nullopt;
}

std::optional<Integer> applyToIntegers(Intrinsic intrinsic, Integer x, Integer y, Integer z) {
  using enum Intrinsic;
  Integer result = 0;
  switch (intrinsic) {
    case Add: return checkedSum(x, y);
    case Subtract: return __builtin_sub_overflow(x, y, &result) ? std::nullopt : std::optional(result);
    case Multiply: return __builtin_mul_overflow(x, y, &result) ? std::nullopt : std::optional(result);
    case DivideOrKeep: return x == kLeastInteger && y == -1 ? std::nullopt : std::optional(x / y);
    case RemainderOrZero: return x == kLeastInteger && y == -1 ? std::nullopt : std::optional(x % y);
    case Negate: return x == kLeastInteger ? x : -x;
    case Abs: return x == kLeastInteger || x > 0 ? x : -x;
    case Sign: return std::clamp<Integer>(x, -1, 1);
    case Min: return std::min(x, y);
    case Max: return std::max(x, y);
    case Clamp: return std::min(std::max(x, y), z);
    case BitAnd: return x & y;
    case BitOr: return x | y;
    case BitXor: return x ^ y;
    case BitNot: return ~x;
    case ShiftLeft: return shiftedLeft(x, y);
    case ShiftRight: return x >> std::min<Integer>(y, 63);
    case Less: return x < y;
    case LessEqual: return x <= y;
    case Greater: return x > y;
    case GreaterEqual: return x >= y;
    case Equal: return x == y;
    case NotEqual: return x != y;
    case Select: return z != 0 ? y : x;
    default: return std::nullopt;
  }
}

Folded foldAbstractIntegers(Intrinsic intrinsic, std::span<const TypedConstant> operands, const Type& result) {
  const bool isDot = intrinsic == Intrinsic::Dot;
  const auto at = [&](std::size_t operand, std::size_t slot) {
    return operand < operands.size() ? operands[operand].constant.spread(slot).integer : 0;
  };
  Folded folded;
  for (std::size_t slot = 0; slot < (isDot ? operands[0].type : result).stored.slots(); ++slot) {
    auto integer = applyToIntegers(isDot ? Intrinsic::Multiply : intrinsic, at(0, slot), at(1, slot), at(2, slot));
    if (integer && isDot && slot > 0) {
      integer = checkedSum(folded.numbers.back().integer, *integer);
      folded.numbers.clear();
    }
    if (!integer) return noValue(result);
    folded.numbers.push_back({.integer = *integer});
  }
  return folded;
}

// Sums and products of concrete integers wrap, but a quotient or a shift must not lose bits.
bool losesBits(Intrinsic intrinsic, std::span<const TypedConstant> operands, const Type& result) {
  const bool divides = intrinsic == Intrinsic::DivideOrKeep || intrinsic == Intrinsic::RemainderOrZero;
  if (!divides && intrinsic != Intrinsic::ShiftLeft) return false;
  for (std::size_t slot = 0; slot < result.stored.slots(); ++slot) {
    const Integer x = operands[0].constant.spread(slot).integer;
    const Integer y = operands[1].constant.spread(slot).integer;
    const Integer exact = divides ? x / y : x << y;
    if (numberOf(static_cast<ir::Word>(exact), result.component()).integer != exact) return true;
  }
  return false;
}

}  // namespace

Folded fold(Intrinsic intrinsic, std::span<const TypedConstant> operands, const Type& result) {
  using enum Intrinsic;
  const Component component = operands[0].type.component();
  if (component == Component::AbstractInt) return foldAbstractIntegers(intrinsic, operands, result);
  if (component == Component::AbstractFloat &&
      (intrinsic == Frexp || intrinsic == Ldexp || intrinsic == Radians || intrinsic == Degrees)) {
    return foldAbstractFloats(intrinsic, operands, result);
  }
  return losesBits(intrinsic, operands, result) ? noValue(result) : foldByDefinition(intrinsic, operands, result);
}

}  // namespace fragstep::wgsl
