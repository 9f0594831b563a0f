#pragma once

#include <optional>
#include <string_view>

#include "core/source/source_set.h"

namespace fragstep {

// A hidden file for an `#include` that a host would supply: Flutter's, and the three.js chunks of screen effects.
std::optional<SourceFile> findHostInclude(std::string_view name);

}  // namespace fragstep
