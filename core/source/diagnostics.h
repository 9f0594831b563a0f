#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/source_set.h"

namespace fragstep {

enum class Severity : std::uint8_t { Note, Warning, Error };
std::string_view nameOf(Severity severity);

struct Diagnostic {
  Severity severity = Severity::Error;
  Span span;  // Invalid for a message about the shader as a whole.
  std::string message;
};

// Collects messages. Errors past limits::kErrors are dropped, and `full` tells a stage to stop.
class Diagnostics {
 public:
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
std::string formatDiagnostic(const Diagnostic& diagnostic, const SourceSet& sources);

}  // namespace fragstep
