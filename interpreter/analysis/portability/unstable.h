#pragma once

#include <optional>
#include <span>

#include "interpreter/analysis/common/shown_fragments.h"
#include "interpreter/analysis/scan/finding.h"

namespace fragstep {

// Draws a sample of the run's tiles again with other rounding. If more than thin edges change, the finding stands at
// the statement where the error grows most, unless one of the `known` findings already names the cause.
// `output` is the shader's picture, for a draw that covers its target. With `everyPixel` a finding has its pixel set
// and an exact count, at the price of several renders.
std::optional<Finding> findUnstable(const AnalysedRun& subject, const Frame& output, const ShownFragments& shown,
                                    std::span<const Finding> known, bool everyPixel, const AnalysisOptions& options);

}  // namespace fragstep
