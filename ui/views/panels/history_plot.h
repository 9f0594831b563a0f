#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "interpreter/trace/replay/history.h"
#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// Up to four components of a variable, write by write.
struct HistorySeries {
  std::vector<std::vector<double>> components;
  double least = 0;  // Of the finite values.
  double greatest = 0;
};

HistorySeries seriesOf(const VariableHistory& history, const ir::Type& type);

struct PlotPointer {
  std::optional<std::size_t> write;  // The write under the pointer.
  bool chosen = false;
};

// Fills the rest of the current window, marking the write `current`.
PlotPointer drawHistoryPlot(const HistorySeries& series, std::optional<std::size_t> current);

}  // namespace fragstep
