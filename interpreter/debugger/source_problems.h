#pragma once

#include <string>
#include <vector>

#include "interpreter/scene/player.h"

namespace fragstep {

// A compiler's message, with its place spelt out.
struct SourceProblem {
  Severity severity = Severity::Error;
  std::string file;  // A SourceFile's name; empty for the shader as a whole.
  int line = 0;
  int column = 0;
  int length = 0;  // In bytes.
  std::string message;

  bool operator==(const SourceProblem&) const = default;
};

// Of all passes, those of shared code once. `player`, if it plays this compile, adds its notes on inputs.
std::vector<SourceProblem> problemsOf(const CompiledScene& compiled, const Player* player);

// Appends those that are not hidden and not there yet.
void addShownFiles(const SourceSet& sources, std::vector<SourceFile>& files);

}  // namespace fragstep
