#pragma once

#include <optional>
#include <span>

#include "core/intrinsics/primitive.h"
#include "interpreter/engine/assembler/steps.h"

namespace fragstep::assembler {

// Appends steps to a list. A primitive becomes steps that give the bits of its kernel in arithmetic-inl.h.
class StepBuilder {
 public:
  static bool knows(Primitive primitive);
  StepId apply(Primitive primitive, std::span<const StepId> operands);

  StepId add(Code code, StepId a, StepId b = ir::kNone, StepId c = ir::kNone) { return append({code, 0, {a, b, c}}); }
  StepId at(Code code, std::uint32_t number, StepId a = ir::kNone) {
    return append({code, number, {a, ir::kNone, ir::kNone}});
  }
  StepId constant(ir::Word bits) { return leaf(Code::Constant, bits); }
  StepId leaf(Code code, std::uint32_t number);  // Made once for each code and number.

  Steps& steps() { return steps_; }
  Steps finish() &&;  // Without the steps that nothing stored depends on.

 private:
  StepId append(const Step& step);
  std::optional<ir::Word> bitsOf(StepId id) const;
  bool isNumber(StepId id) const;
  StepId compare(Predicate predicate, StepId a, StepId b);
  StepId extreme(Code code, StepId a, StepId b);
  StepId floatToInt(StepId a);
  StepId shift(Code code, StepId a, StepId count);

  Steps steps_;
  std::vector<StepId> leaves_;
};

}  // namespace fragstep::assembler
