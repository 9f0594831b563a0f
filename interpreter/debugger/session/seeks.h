#pragma once

#include <cstddef>
#include <string>

#include "interpreter/debugger/session/trace_cursor.h"
#include "interpreter/trace/replay/history.h"

// Moves of a cursor that search the selected lane and ignore breakpoints. Where a search finds nothing, the cursor
// stays put and the result is false.
namespace fragstep {

// A place in the code that can be looked for in another run.
struct CodePlace {
  std::string file;  // Empty for the run's end.
  int line = 0;
  std::size_t hit = 0;  // From 0.
};

CodePlace codePlaceOf(const TraceCursor& cursor);
bool seekPlace(TraceCursor& cursor, const CodePlace& place);  // To that hit, or else to the line's last hit.

bool seekHit(TraceCursor& cursor, FileId file, int line, std::size_t hit);
bool seekLine(TraceCursor& cursor, FileId file, int line);  // To the line's next hit, or else to its first.

bool seekChange(TraceCursor& cursor, const VariablePart& part, Heading heading);
bool seekSample(TraceCursor& cursor, Heading heading);
bool seekNan(TraceCursor& cursor, Heading heading);

}  // namespace fragstep
