#pragma once

#include <cstdint>
#include <vector>

#include "core/types/type.h"

namespace fragstep {

bool editNumber(double& number, ir::Scalar scalar, float width);  // True if the user changed it.

// The controls for a scalar, vector or matrix that the user may set.
class NumberFields {
 public:
  enum class Extra : std::uint8_t { None, SliderOrColour };

  // A matrix's `numbers` are by column. True if the user changed one.
  bool edit(const ir::Type& type, std::vector<double>& numbers, float width, Extra extra);

 private:
  bool slide(double& number, float width);

  // The range of the slider being dragged, which must not follow its value.
  double least_ = 0;
  double reach_ = 1;
};

}  // namespace fragstep
