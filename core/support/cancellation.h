#pragma once

#include <stop_token>

#include "core/support/error.h"

namespace fragstep {

// Set before any thread starts, where threads take turns on one core and none is preempted, as in a browser.
inline void (*offerTurn)() = nullptr;

// Long work calls this every few milliseconds or sooner.
inline void throwIfCancelled(const std::stop_token& stop) {
  if (offerTurn != nullptr) offerTurn();
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace fragstep
