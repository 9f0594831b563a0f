#pragma once

#include <vector>

#include "interpreter/debugger/session/trace_cursor.h"

namespace fragstep {

struct LineValues {
  std::vector<NamedValue> values;
  bool earlier = false;  // The values are from a call that has returned, or from an earlier turn of a loop.
};

// What a line stored when it last ran. A line that is about to run again has no values.
LineValues valuesOfLine(const TraceCursor& cursor, FileId file, int line);

}  // namespace fragstep
