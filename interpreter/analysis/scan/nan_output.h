#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <tuple>
#include <vector>

#include "interpreter/analysis/common/shown_fragments.h"
#include "interpreter/analysis/scan/finding.h"

namespace fragstep {

// Ops, by pass, stage and pc, whose NaN needs no further finding: each has an error already, or a fault that is muted.
using ReportedOps = std::set<std::tuple<std::size_t, ir::Stage, std::uint32_t>>;

bool holdsNan(const Colour& colour);

// An error for each origin of the NaN in `frame`, the subject's output, that is not among `reported`. The origin may be
// a uniform, a texel, another pass, a varying, a constant or a bit cast, none of which is a fault of an operation.
std::vector<Finding> findNanInOutput(const AnalysedRun& subject, const Frame& frame, const ShownFragments& shown,
                                     const ReportedOps& reported, const AnalysisOptions& options);

// Adds to a finding about a vertex's position where the first vertex got its NaN, if that can be followed.
void nameOriginOfPosition(const AnalysedRun& vertices, Finding& finding, const AnalysisOptions& options);

// The lanes in which an observed op gave a NaN that the op was not merely handed.
LaneMask lanesGainingNan(const bytecode::Program& program, const Observation& seen);

}  // namespace fragstep
