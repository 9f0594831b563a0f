#pragma once

#include <exception>
#include <new>
#include <string>

#include "core/support/error.h"

namespace fragstep {

// What to tell the user about work that failed in the background.
inline std::string failureText(const std::exception& failure) {
  if (const auto* input = dynamic_cast<const InputError*>(&failure)) return input->describe();
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) return "error: out of memory";
  return std::string("internal error: ") + failure.what();
}

}  // namespace fragstep
