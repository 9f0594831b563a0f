#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "interpreter/engine/machine/run.h"
#include "interpreter/trace/trace.h"

namespace fragstep {

// Makes `program` ready for recordTrace. The result serves for any invocation and bindings. `colour` is the
// output that becomes a fragment's result, as an index into Program::outputs; by default the first colour.
Executable lowerForTracing(std::shared_ptr<const bytecode::Program> program, bool mediump16 = false,
                           std::uint32_t colour = ir::kNone, const Behaviours& behaviours = {});

// Runs a quad on `inputs`; `size` and `invocation` only label the trace.
// A run that passes `maxEvents` or the step budget gives a trace that ends
// there and says so. Throws Cancelled.
std::shared_ptr<const Trace> recordTrace(const Executable& executable, const Bindings& bindings,
                                         const RunOptions& options, const QuadInputs& inputs, Size size,
                                         const Invocation& invocation, std::size_t maxEvents = limits::kTraceEvents);

// What the trace's quad was given, to run it again.
QuadInputs inputsOf(const Trace& trace);

std::vector<TraceOutput> outputsOf(const bytecode::Program& program);  // In the order of the program's table.

}  // namespace fragstep
