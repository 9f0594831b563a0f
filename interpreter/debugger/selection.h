#pragma once

#include <optional>

#include "interpreter/engine/pixels/invocation.h"

namespace fragstep {

// What was asked to be stepped.
struct Selection {
  std::optional<Pixel> pixel;
  std::optional<Invocation> fragment;  // One that was picked at `pixel`. Without it, the visible one is meant.
  std::optional<Invocation> vertex;    // Is stepped in place of the fragment.

  bool empty() const { return !pixel && !vertex; }
  bool operator==(const Selection&) const = default;
};

}  // namespace fragstep
