#pragma once

#include <cstdint>

#include "interpreter/analysis/common/subject.h"

// A lossy sum is so large that floats lie further apart there than the true sums of neighbouring pixels do.
namespace fragstep {

bool addsFloats(const bytecode::Program& program, std::uint32_t pc);

// The distance from `value` to the next float, in the precision of the op at `pc`.
float floatSpacing(const AnalysedRun& subject, std::uint32_t pc, float value);

// What one run of a sum did in one quad, or for four vertices.
struct QuadSum {
  bool varies = false;  // The true sums differ.
  float spacing = 0;    // Of floats at the sum if it is lossy, and otherwise 0.
};
// `seen` is an op that adds floats, and `first` the quad's first lane.
QuadSum judgeQuadSum(const AnalysedRun& subject, const Observation& seen, int first);

// Tells `observer` of a PrecisionLoss fault in the quads where the sum is lossy. The fault's operands are the op's,
// and then the spacing.
void reportLossyQuads(const AnalysedRun& subject, const Observation& seen, Observer& observer);

}  // namespace fragstep
