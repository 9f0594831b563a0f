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

}  // namespace fragstep
