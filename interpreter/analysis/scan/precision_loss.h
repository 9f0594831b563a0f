#pragma once

#include <cstdint>
#include <vector>

#include "interpreter/analysis/common/subject.h"

namespace fragstep {

// The ops, sorted, whose sums are lossy in most of the picture and whose lost bits would show. Every shader has lossy
// sums that do no harm, such as a colour plus the faint tail of a glow.
std::vector<std::uint32_t> findHarmfulSums(const AnalysedRun& subject, const AnalysisOptions& options);

}  // namespace fragstep
