#pragma once

#include <span>

#include "interpreter/analysis/scan/finding.h"

namespace fragstep {

// A value other than zero for the word at `slot`, which is small, and differs from its neighbours.
double unsetStandIn(std::uint32_t slot, ir::Scalar scalar);

// Fills in Finding::unsetUniforms. A finding follows from unset uniforms if its operands depend on them, and if with
// other values in their place the operation still runs but is never at fault.
void findUnsetCauses(const AnalysedRun& subject, std::span<Finding> findings, const AnalysisOptions& options);

}  // namespace fragstep
