#pragma once

#include <cstddef>
#include <memory>

#include "interpreter/engine/machine/run.h"
#include "interpreter/trace/trace.h"

namespace fragstep {

// Makes `program` ready for recordTrace. The result serves for any pixel and bindings.
Executable lowerForTracing(std::shared_ptr<const bytecode::Program> program, bool mediump16 = false);

// Runs a quad on `inputs`; `size` and `pixel` only label the trace.
// A run that passes `maxEvents` or the step budget gives a trace that ends
// there and says so. Throws Cancelled.
std::shared_ptr<const Trace> recordTrace(const Executable& executable, const Bindings& bindings,
                                         const RunOptions& options, const QuadInputs& inputs, Size size, Pixel pixel,
                                         std::size_t maxEvents = limits::kTraceEvents);

}  // namespace fragstep
