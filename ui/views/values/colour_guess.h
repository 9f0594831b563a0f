#pragma once

#include "interpreter/trace/replay/named_value.h"

namespace fragstep {

// Points and directions are vec3s too, and a swatch beside each would only distract.
bool looksLikeColour(const NamedValue& value);

}  // namespace fragstep
