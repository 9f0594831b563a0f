#pragma once

#include <cstddef>
#include <string>

#include "interpreter/engine/pixels/frame.h"
#include "interpreter/trace/replay/named_value.h"

namespace fragstep {

// The exact text where that fits in `characters`. Otherwise a float or a vector of floats is rounded, as little as
// possible and after a "≈", so that nobody takes the rounded text for the exact value.
std::string fitValue(const NamedValue& value, Radix radix, std::size_t characters);

NamedValue withDigits(NamedValue value, int digits);  // Rounds each float to so many significant digits, unless 0.

NamedValue colourValue(const Colour& colour);
Colour colourOf(const NamedValue& value);  // `value` must be a vec3 or a vec4.

std::string grouped(std::size_t count);  // "12,345".

}  // namespace fragstep
