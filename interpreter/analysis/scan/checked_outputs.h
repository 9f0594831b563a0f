#pragma once

#include <cstdint>
#include <vector>

#include "interpreter/analysis/common/subject.h"

namespace fragstep {

// The outputs that every invocation must set, for LoweringOptions::outputs.
std::vector<std::uint32_t> outputsToCheck(const AnalysedRun& subject);

// Whether the two are a Store and a Load whose slots may overlap.
bool feeds(const bytecode::Program& program, const bytecode::Instruction& store, const bytecode::Instruction& load);

}  // namespace fragstep
