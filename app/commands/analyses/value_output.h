#pragma once

#include "core/source/json.h"
#include "interpreter/trace/replay/named_value.h"

namespace fragstep {

// A number or a bool, or a flat list of them.
Json valueJson(const NamedValue& value);

}  // namespace fragstep
