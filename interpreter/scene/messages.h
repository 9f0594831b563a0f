#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/source/diagnostics.h"
#include "core/support/error.h"

namespace fragstep {

// For a diagnostic that has no span.
inline std::string messageOf(const InputError& error) {
  return error.place().empty() ? error.what() : error.place() + ": " + error.what();
}

// "; did you mean 'x'?", or nothing.
inline std::string suggestName(std::string_view name, std::span<const std::string_view> known) {
  const std::string_view closest = closestName(name, known);
  return closest.empty() ? "" : "; did you mean '" + std::string(closest) + "'?";
}

}  // namespace fragstep
