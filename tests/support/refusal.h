#pragma once

#include <string>

#include "core/support/error.h"

namespace fragstep {

// The InputError that `work` throws, as "place: error: text"; "accepted" if it throws none.
template <class Work>
std::string refusalOf(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.describe();
  }
  return "accepted";
}

}  // namespace fragstep
