#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "interpreter/debugger/session/breakpoint_finder.h"
#include "interpreter/debugger/session/trace_cursor.h"
#include "interpreter/trace/replay/history.h"

namespace fragstep {

// Moves a cursor by statements and calls. A breakpoint on the way stops any move, in either direction.
class Stepper {
 public:
  static constexpr std::size_t kMostOutputLines = 10'000;

  // `hasProgram` is false for a trace that was read from a file.
  Stepper(TraceCursor& cursor, Evaluator& evaluator, bool hasProgram)
      : cursor_(cursor), evaluator_(evaluator), hasProgram_(hasProgram) {}

  void setBreakpoints(const std::vector<Breakpoint>& breakpoints);
  void stepInto(Heading heading = Heading::Forwards);
  void stepOver(Heading heading = Heading::Forwards);
  void stepOut(Heading heading = Heading::Forwards);  // Of the selected frame.
  void resume(Heading heading = Heading::Forwards);   // To a breakpoint, or else the end or the start.

  // What printf, failed assertions and logpoints give on a move from `from` to `to`, up to kMostOutputLines.
  std::vector<OutputLine> output(Position from, Position to);

 private:
  void travelTo(Position target);
  Position stepOverTarget(Heading heading) const;
  Position stepOutTarget(int frame, Heading heading) const;
  Position afterReturn(const CallState& call) const;
  BreakpointFinder& finder();

  TraceCursor& cursor_;
  Evaluator& evaluator_;
  bool hasProgram_;
  std::vector<Breakpoint> breakpoints_;
  std::optional<BreakpointFinder> finder_;
};

}  // namespace fragstep
