#pragma once

#include "interpreter/engine/machine/run.h"

namespace fragstep {

// What a draw that covers a picture of `size` gives to the quad that holds `pixel`.
QuadInputs inputsOfPixel(const bytecode::Program& program, const Bindings& bindings, Size size, Pixel pixel);

// Runs the quad that holds `pixel`, which gets lane laneOf(pixel). Throws OutOfSteps or Cancelled.
QuadResult runPixel(const Executable& executable, const Bindings& bindings, const RunOptions& options, Size size,
                    Pixel pixel, Observer* observer = nullptr);

}  // namespace fragstep
