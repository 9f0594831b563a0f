#include "interpreter/debugger/run_problem.h"

#include <utility>

namespace fragstep {

// The place is looked for rather than parsed, since #line can make it differ from the place in the file.
SourceProblem problemOfRun(const std::string& error, const CompiledScene& compiled) {
  for (const CompiledPass& pass : compiled.passes) {
    if (!pass.ok()) continue;
    const SourceSet& sources = pass.module->sources;
    Span previous;
    for (const bytecode::Instruction& instruction : pass.program->code) {
      const Span span = instruction.span;
      if (!span.valid() || std::exchange(previous, span) == span || sources.file(span.file).hidden) continue;
      const std::string opening = InputError(sources.describe(span), "").describe();
      if (!error.starts_with(opening)) continue;
      const Location location = sources.locate(span);
      return {.file = sources.file(span.file).name,
              .line = location.line,
              .column = location.column,
              .length = static_cast<int>(span.end - span.begin),
              .message = error.substr(opening.size())};
    }
  }
  return {.message = error};
}

}  // namespace fragstep
