#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "interpreter/analysis/probe/probe_picture.h"

namespace fragstep {

// Bins of equal width, for the finite values of a probe.
struct Histogram {
  std::vector<std::size_t> counts;
  double start = 0;  // The least value of the first bin.
  double width = 0;
  // These are set only if all the values are whole numbers. The values are then `step` apart, or a multiple of that.
  double step = 0;
  double last = 0;  // The greatest value of the last bin.

  bool isWhole() const { return step > 0; }
  double startOf(std::size_t bin) const { return start + width * static_cast<double>(bin); }
  std::string label(std::size_t bin) const;  // "from 0.25" or, for whole numbers, "3" or "4 to 7".
};

// Counts the legend's components; values outside the legend's range go to the end bins. Whole numbers get between
// half and twice `bins` bins, or a bin each, so that no bin looks fuller only because more numbers fall in its range.
Histogram histogramOf(const Probe& probe, const ProbeLegend& legend, std::size_t bins);

}  // namespace fragstep
