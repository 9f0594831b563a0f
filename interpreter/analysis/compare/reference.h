#pragma once

#include "interpreter/analysis/compare/compare.h"
#include "interpreter/scene/pictures/picture.h"

namespace fragstep {

// Compares a pass's frame with a picture file of the same size. A picture of floats is compared with the untouched
// output, and any other with the 8-bit picture that a PNG would hold.
FrameComparison compareWithReference(const Frame& frame, const CompiledPass& pass, const Picture& reference,
                                     float tolerance);

}  // namespace fragstep
