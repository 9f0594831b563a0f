#pragma once

#include <cstddef>
#include <optional>

#include "interpreter/trace/replay/variable_history.h"
#include "ui/toolkit/platform/gui.h"

namespace fragstep {

struct PlotPointer {
  std::optional<std::size_t> write;  // The write under the pointer.
  bool chosen = false;
};

// Fills the rest of the current window, marking the write `current`.
PlotPointer drawHistoryPlot(const VariableHistory& history, std::optional<std::size_t> current);

}  // namespace fragstep
