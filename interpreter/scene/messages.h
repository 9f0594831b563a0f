#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/source/diagnostics.h"
#include "core/support/error.h"
#include "core/support/spelling.h"

namespace fragstep {

// An error in another file, such as a picture, as a problem of the shader as a whole: its place opens its message.
inline Problem asProblemOfShader(const InputError& error) {
  const Problem& problem = error.problem();
  return {.kind = problem.kind, .message = placedMessage(problem, noRemedy), .parts = problem.parts};
}

// `what` is such as "uniform". Suggests the closest of the `known` names.
inline Problem unknownNameWarning(std::string_view what, const std::string& name,
                                  std::span<const std::string_view> known) {
  return {.severity = Severity::Warning,
          .kind = ProblemKind::UnknownName,
          .message = "the shader has no " + std::string(what) + " '" + name + "'" + suggestName(name, known),
          .parts = {name}};
}

}  // namespace fragstep
