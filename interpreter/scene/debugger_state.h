#pragma once

#include <optional>
#include <string>
#include <vector>

#include "interpreter/engine/pixels/frame.h"

namespace fragstep {

struct SavedBreakpoint {
  std::string file;  // A SourceFile's name.
  int line = 0;
  std::string condition;
  std::string hitCount;  // Such as "3" or ">=10".
  std::string logMessage;
  bool enabled = true;

  bool operator==(const SavedBreakpoint&) const = default;
};

// The part of a debugging session that is saved with a scene.
struct DebuggerState {
  std::optional<Pixel> pixel;
  std::vector<SavedBreakpoint> breakpoints;
  std::vector<std::string> watches;

  bool operator==(const DebuggerState&) const = default;
};

}  // namespace fragstep
