#pragma once

#include "interpreter/trace/replay/named_value.h"

namespace fragstep {

// Whether a value is probably a colour. Points and directions are vec3s too, and their swatches would only distract.
bool looksLikeColour(const NamedValue& value);

}  // namespace fragstep
