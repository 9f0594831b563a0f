#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/ir/module.h"

namespace fragstep {

// Neighbouring lines that no invocation can run. They count from 0, and `last` is one of them.
struct UnusedLines {
  int first = 0;
  int last = 0;
  bool hasInactive = false;            // Some are in an `#if` branch that is not taken.
  std::vector<std::string> functions;  // Those among them that no entry point reaches.

  int count() const { return last - first + 1; }
  std::string summary() const;  // Such as "12 lines: inactive #if; unused pow2, pow3".
};

struct UnusedCode {
  std::string text;                    // Whose lines these are.
  std::vector<UnusedLines> stretches;  // In order. None is a single line.
};

// `modules` are those that hold the file `name`, perhaps with an older text. `isInactive` counts lines from 0.
UnusedCode findUnusedCode(const std::string& name, std::string text, std::span<const ir::Module* const> modules,
                          const std::function<bool(int line)>& isInactive);

}  // namespace fragstep
