#pragma once

#include <cstdint>
#include <optional>

#include "interpreter/debugger/session/evaluator.h"

namespace fragstep {

struct Hover {
  Span span;
  Evaluation evaluation;
};

// What the variable or sub-expression at a byte of the source would give now. Where that cannot be known for
// sure, or would have side effects, there is no value. `run` may be null.
std::optional<Hover> hoverAt(FileId file, std::uint32_t offset, const Replay& replay, int lane, const TracedRun* run,
                             Evaluator& evaluator);

}  // namespace fragstep
