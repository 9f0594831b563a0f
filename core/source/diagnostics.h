#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/source/source_set.h"
#include "core/support/problem.h"

namespace fragstep {

// A problem that a compiler found. Its place is only a span until `locate` works out the line and the column.
struct Diagnostic : Problem {
  Diagnostic(Span where, Problem problem) : Problem(std::move(problem)), span(where) {}
  Diagnostic(Severity level, Span where, std::string text)
      : Diagnostic(where, {.severity = level, .message = std::move(text)}) {}

  Span span;  // Invalid for a message about the shader as a whole.
};

// The problem with the place, length and excerpt of its span.
Problem locate(const Diagnostic& diagnostic, const SourceSet& sources);

// Collects messages. Errors past limits::kErrors are dropped, and `full` tells a stage to stop.
class Diagnostics {
 public:
  void add(Span span, Problem problem);
  void error(Span span, std::string message);
  void warning(Span span, std::string message);
  void note(Span span, std::string message);

  bool hasErrors() const { return errors_ > 0; }
  bool full() const;
  const std::vector<Diagnostic>& all() const { return all_; }

 private:
  std::vector<Diagnostic> all_;
  int errors_ = 0;
};

// "file:line:column: error: text", then the source line and a caret; ends in a newline.
std::string formatDiagnostic(const Diagnostic& diagnostic, const SourceSet& sources, Remedies remedies = noRemedy);

}  // namespace fragstep
