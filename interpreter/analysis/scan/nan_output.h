#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "interpreter/analysis/scan/finding.h"

namespace fragstep {

// Ops, by pass and pc, whose NaN needs no further finding: each has an error already, or a fault that is muted.
using ReportedOps = std::set<std::pair<std::size_t, std::uint32_t>>;

bool holdsNan(const Colour& colour);

// An error for each origin of the NaN in `frame`, the subject's output, that is not among `reported`. The origin may be
// a uniform, a texel, another pass, a varying, a constant or a bit cast, none of which is a fault of an operation.
std::vector<Finding> findNanInOutput(const AnalysedRun& subject, const Frame& frame, const ReportedOps& reported,
                                     const AnalysisOptions& options);

// The lanes in which an observed op gave a NaN that the op was not merely handed.
LaneMask lanesGainingNan(const bytecode::Program& program, const Observation& seen);

}  // namespace fragstep
