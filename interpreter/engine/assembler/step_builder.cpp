#include "interpreter/engine/assembler/step_builder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace fragstep::assembler {
namespace {

constexpr ir::Word kSignBit = 0x80000000;
constexpr ir::Word kTwoToThe31 = std::bit_cast<ir::Word>(0x1p31F);

}  // namespace

bool StepBuilder::knows(Primitive primitive) {
  using enum Primitive;
  return info(primitive).family == PrimitiveFamily::Arithmetic && primitive != DivideInt && primitive != DivideUint &&
         primitive != RemainderInt && primitive != RemainderUint;
}

StepId StepBuilder::apply(Primitive primitive, std::span<const StepId> operands) {
  const StepId a = operands.front();
  const StepId b = operands.back();
  const auto round = [&](Rounding rounding) { return at(Code::Round, static_cast<std::uint32_t>(rounding), a); };
  const auto flipSign = [&](StepId value) { return add(Code::Xor, value, constant(kSignBit)); };
  switch (primitive) {
#define X(name) \
  case Primitive::name: return add(Code::name, a, b);
    // clang-format off
    X(Add) X(Subtract) X(Multiply) X(Divide) X(AddInt) X(SubtractInt) X(MultiplyInt) X(MinInt) X(MaxInt) X(MinUint)
    X(MaxUint) X(EqualInt) X(And) X(Or) X(Xor)
    // clang-format on
#undef X
          case Primitive::Min:
    return extreme(Code::LesserOrSecond, a, b);
  case Primitive::Max: return extreme(Code::GreaterOrSecond, a, b);
  case Primitive::Negate: return flipSign(a);
  case Primitive::Abs: return add(Code::And, a, constant(~kSignBit));
  case Primitive::Sqrt: return add(Code::Sqrt, a);
  case Primitive::Floor: return round(Rounding::Down);
  case Primitive::Ceil: return round(Rounding::Up);
  case Primitive::Trunc: return round(Rounding::TowardsZero);
  case Primitive::RoundEven: return round(Rounding::Even);
  case Primitive::Less: return compare(Predicate::Less, a, b);
  case Primitive::LessEqual: return compare(Predicate::LessEqual, a, b);
  case Primitive::Equal: return compare(Predicate::Equal, a, b);
  case Primitive::NotEqual: return compare(Predicate::NotEqual, a, b);
  case Primitive::LessInt: return add(Code::GreaterInt, b, a);
  case Primitive::LessUint: return add(Code::GreaterInt, flipSign(b), flipSign(a));
  case Primitive::ShiftLeft: return shift(Code::ShiftLeft, a, b);
  case Primitive::ShiftRightInt: return shift(Code::ShiftRightInt, a, b);
  case Primitive::ShiftRightUint: return shift(Code::ShiftRightUint, a, b);
  case Primitive::FloatToInt: return floatToInt(a);
  case Primitive::FloatToUint: {
    const StepId isHigh = compare(Predicate::LessEqual, constant(kTwoToThe31), a);
    const StepId low = floatToInt(add(Code::Subtract, a, add(Code::And, isHigh, constant(kTwoToThe31))));
    return add(Code::Xor, low, add(Code::And, isHigh, constant(kSignBit)));
  }
  case Primitive::IntToFloat: return add(Code::IntToFloat, a);
  case Primitive::UintToFloat: {
    const StepId high = add(Code::IntToFloat, add(Code::ShiftRightUint, a, constant(16)));
    const StepId low = add(Code::IntToFloat, add(Code::And, a, constant(0xFFFF)));
    return add(Code::Add, add(Code::Multiply, high, constant(std::bit_cast<ir::Word>(65536.0F))), low);
  }
  case Primitive::Select: return add(Code::Select, b, operands[1], a);
    default : throw std::logic_error("a primitive has no steps");
  }
}

StepId StepBuilder::leaf(Code code, std::uint32_t number) {
  const auto known =
      std::ranges::find_if(leaves_, [&](StepId id) { return steps_[id].number == number && steps_[id].code == code; });
  return known != leaves_.end() ? *known : leaves_.emplace_back(at(code, number));
}

Steps StepBuilder::finish() && {
  std::vector<bool> needed(steps_.size());
  for (std::size_t id = steps_.size(); id-- > 0;) {
    if (!needed[id] && steps_[id].givesValue()) continue;
    needed[id] = true;
    for (const StepId operand : steps_[id].operands) {
      if (operand != ir::kNone) needed[operand] = true;
    }
  }
  Steps kept;
  std::vector<StepId> renamed(steps_.size());
  for (std::size_t id = 0; id < steps_.size(); ++id) {
    if (!needed[id]) continue;
    renamed[id] = static_cast<StepId>(kept.size());
    for (StepId& operand : kept.emplace_back(steps_[id]).operands) {
      if (operand != ir::kNone) operand = renamed[operand];
    }
  }
  return kept;
}

StepId StepBuilder::append(const Step& step) {
  steps_.push_back(step);
  return static_cast<StepId>(steps_.size() - 1);
}

std::optional<ir::Word> StepBuilder::bitsOf(StepId id) const {
  return steps_[id].code == Code::Constant ? std::optional(steps_[id].number) : std::nullopt;
}

// False where the value may be NaN.
bool StepBuilder::isNumber(StepId id) const {
  const Step& step = steps_[id];
  switch (step.code) {
    case Code::Constant: return !std::isnan(std::bit_cast<float>(step.number));
    case Code::IntToFloat: return true;
    case Code::LesserOrSecond:
    case Code::GreaterOrSecond:
    case Code::NumberOrSecond: return isNumber(step.operands[1]);
    case Code::And: {
      const Step& mask = steps_[step.operands[0]];
      return mask.code == Code::Compare && mask.number == static_cast<std::uint32_t>(Predicate::LessEqual) &&
             std::ranges::count(mask.operands, step.operands[1]) > 0;
    }
    default: return false;
  }
}

StepId StepBuilder::compare(Predicate predicate, StepId a, StepId b) {
  return append({Code::Compare, static_cast<std::uint32_t>(predicate), {a, b, ir::kNone}});
}

// A NaN on either side is dropped, and a tie gives `a`. Only a tie between zeros shows which it gave.
StepId StepBuilder::extreme(Code code, StepId a, StepId b) {
  if (isNumber(a)) return add(code, b, a);
  if (bitsOf(b) == 0) {
    const bool wantsLesser = code == Code::LesserOrSecond;
    return add(Code::And, compare(Predicate::LessEqual, wantsLesser ? a : b, wantsLesser ? b : a), a);
  }
  if (bitsOf(b) && isNumber(b) && bitsOf(b) != kSignBit) return add(code, a, b);
  return add(code, b, add(Code::NumberOrSecond, a, b));
}

// The instruction gives the least int for NaN and for all that is out of range.
StepId StepBuilder::floatToInt(StepId a) {
  const StepId tooLarge = compare(Predicate::LessEqual, constant(kTwoToThe31), a);
  return add(Code::And, add(Code::Xor, add(Code::Truncate, a), tooLarge), compare(Predicate::Ordered, a, a));
}

StepId StepBuilder::shift(Code code, StepId a, StepId count) {
  const std::optional<ir::Word> fixed = bitsOf(count);
  return add(code, a, fixed ? constant(*fixed & 31) : add(Code::And, count, constant(31)));
}

}  // namespace fragstep::assembler
