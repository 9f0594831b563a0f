#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/source/source_set.h"

namespace fragstep {

std::optional<std::string_view> findHostFile(std::string_view path);  // A built-in file of assets/hosts, as it is.

// A built-in file of assets/hosts, without its blank lines and comment lines. The file must exist.
std::string hostFileText(std::string_view path);

// A hidden file for an `#include` that a host would supply: Flutter's, and the three.js chunks of screen effects.
std::optional<SourceFile> findHostInclude(std::string_view name);

}  // namespace fragstep
