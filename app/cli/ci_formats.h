#pragma once

#include <span>
#include <string>

#include "core/source/json.h"
#include "core/support/problem.h"

namespace fragstep {

// An error or a finding, as a CI service shows it beside the code.
struct Annotation {
  Severity severity = Severity::Error;
  std::string rule;  // A check's name, or kCompileRule.
  Place place;
  std::string message;

  bool operator==(const Annotation&) const = default;
};

inline constexpr const char* kCompileRule = "compile";

// Both give physical lines, and paths from the current folder, which in CI is the repository's root.
Json sarifOf(std::span<const Annotation> annotations, bool succeeded);  // SARIF 2.1.0.
std::string githubCommandOf(const Annotation& annotation);              // A workflow command, with its line end.

}  // namespace fragstep
