#pragma once

#include <cmath>

namespace fragstep {

inline float linearOfSrgb(float value) {
  return value <= 0.04045F ? value / 12.92F : static_cast<float>(std::pow((value + 0.055) / 1.055, 2.4));
}

}  // namespace fragstep
