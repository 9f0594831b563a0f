#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "interpreter/analysis/scan/finding.h"

namespace fragstep {

// A finding at a step of a single lane.
struct StepFinding {
  std::size_t step = 0;  // The step's number, as in TraceCursor::seekStep.
  FaultKind check = FaultKind::Domain;
  Severity severity = Severity::Note;
  TextPlace place;
  std::string message;  // With this lane's operands.
  std::string cure;     // May be empty.
};

using QuadFindings = std::array<std::vector<StepFinding>, kQuadLanes>;  // Each by step.

// Runs only the quad that holds the invocation, as far as its steps last. An operation is listed where it is first at
// fault in each way and at each severity.
QuadFindings findingsOfQuad(const Player& player, PassRun run, const Invocation& invocation, const RunOptions& options);

}  // namespace fragstep
