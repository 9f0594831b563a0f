#pragma once

#include "core/source/diagnostics.h"
#include "core/support/error.h"

namespace fragstep {

// An error in another file, such as a picture, as a problem of the shader as a whole: its place opens its message.
inline Problem asProblemOfShader(const InputError& error) {
  const Problem& problem = error.problem();
  return {.kind = problem.kind, .message = placedMessage(problem, noRemedy), .parts = problem.parts};
}

}  // namespace fragstep
