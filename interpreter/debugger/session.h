#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/debugger/breakpoint_finder.h"
#include "interpreter/debugger/evaluator.h"
#include "interpreter/debugger/hover.h"
#include "interpreter/debugger/op_steps.h"
#include "interpreter/trace/replay/history.h"
#include "interpreter/trace/replay/timeline.h"
#include "interpreter/trace/replay/variables.h"

namespace fragstep {

enum class StopReason : std::uint8_t { Start, Step, Breakpoint, End };

struct StackFrame {
  ir::FunctionId function = 0;
  std::string name;
  std::string declaration;
  Span span;  // The statement that it has reached; before the first, the function's start.
  Location location;
  Span callSite;  // Of the call that it is waiting for; invalid in the innermost frame.

  bool operator==(const StackFrame& other) const { return function == other.function && span == other.span; }
};

struct LaneStatus {
  Pixel pixel;
  bool recorded = false;
  bool helper = false;         // Outside the picture.
  bool active = false;         // It runs the current statement together with the selected lane.
  bool discarded = false;      // By the end of its run.
  std::optional<bool> branch;  // Which way it goes, where the current statement tests a condition.
  Location location;           // The last statement that it has reached.
};

struct LoopPlace {
  Location location;          // Of the loop.
  std::size_t iteration = 0;  // From 0.
  std::size_t iterations = 0;
};

// A place in the code that can be looked for in another run.
struct CodePlace {
  std::string file;  // Empty for the run's end.
  int line = 0;
  std::size_t hit = 0;  // From 0.
};

// Stepping through one traced quad and looking at it. Frames count from the innermost, which is 0, and
// every move selects that one. Lines, spans and files are those of trace().sources.
class DebugSession {
 public:
  // Starts at the first step of the trace's own lane. `run` is null for a trace without its program.
  DebugSession(std::shared_ptr<const Trace> trace, std::shared_ptr<const TracedRun> run,
               const std::stop_token& stop = {});
  DebugSession(const DebugSession&) = delete;
  DebugSession& operator=(const DebugSession&) = delete;

  const Trace& trace() const { return replay_.trace(); }
  const TracedRun* run() const { return run_.get(); }
  const Replay& replay() const { return replay_; }
  const LaneIndex& index() const;                       // Of the selected lane: steps, hits by line and calls.
  std::uint64_t revision() const { return revision_; }  // Changes with the position, lane, frame or op.

  // Breakpoints inside a skipped call stop a step, in either direction.
  void setBreakpoints(const std::vector<Breakpoint>& breakpoints);
  void stepInto(Heading heading = Heading::Forwards);
  void stepOver(Heading heading = Heading::Forwards);
  void stepOut(Heading heading = Heading::Forwards);  // Of the selected frame.
  void resume(Heading heading = Heading::Forwards);   // To a breakpoint, or else the end or the start.
  bool runTo(FileId file, int line);                  // The line's next hit, or else its first; false if it has none.
  void restart();
  void seek(Position position);      // Exactly there, between the first step and the end.
  void seekNear(Position position);  // To the last step reached there: for scrubbing.
  void seekStep(std::size_t step);   // The lane's line events count from 0; past the last is the end.
  bool seekHit(FileId file, int line, std::size_t hit);
  // These stay put and give false where there is none.
  bool seekChange(const VariablePart& part, Heading heading);
  bool seekSample(Heading heading);
  bool seekNan(Heading heading);

  Position position() const { return replay_.position(); }
  std::size_t step() const;  // The last one reached.
  bool atStart() const;
  bool atEnd() const { return position() == trace().events.size(); }
  bool midStatement() const;  // After a return, a write or a sample, rather than before a statement.
  StopReason reason() const { return reason_; }
  int stoppedBy() const { return stoppedBy_; }                     // The breakpoint's id.
  const std::string& stopProblem() const { return stopProblem_; }  // Its condition's error, if that stopped it.

  CodePlace place() const;
  bool seekPlace(const CodePlace& place);  // That hit, or else the line's last; false if it never ran.

  std::vector<StackFrame> stack() const;
  int frame() const { return frame_; }
  void selectFrame(int frame);

  int lane() const { return lane_; }
  Pixel pixel() const { return trace().pixelOf(lane_); }
  std::array<LaneStatus, kQuadLanes> lanes() const;
  void selectLane(int lane);  // Stays in place if that lane is here too; else goes to its nearest step.
  // The selected frame's value of `expression` in each lane.
  std::array<Evaluation, kQuadLanes> evaluateInLanes(std::string_view expression);

  // By default in the selected frame and lane. Another lane is seen at the same moment, in its own frames.
  std::vector<VariableGroup> variables(int frame = -1, int lane = -1);
  Evaluation evaluate(std::string_view expression, int frame = -1, int lane = -1);
  std::vector<StackFrame> stackOf(int lane) const;
  // The variable or sub-expression at a byte offset; nothing where there is none.
  std::optional<Hover> hover(FileId file, std::uint32_t offset);
  std::size_t hitCount(FileId file, int line) const { return index().hits(file, line).size(); }
  std::vector<NamedValue> valuesWritten(FileId file, int line) const;
  std::vector<TextureSample> samples() const;  // Of the selected frame's statement.

  // The selected frame's loops around its statement, the outermost first.
  std::vector<LoopPlace> loops();
  void seekIteration(std::size_t loop, std::size_t iteration);  // To the same line there, if it runs.

  // What printf, failed assertions and logpoints gave after `from`, up to `to`; the first 10,000 lines.
  std::vector<OutputLine> output(Position from, Position to);

  // The ops of the current step; empty without the program. The first call runs the quad again.
  const std::vector<OpStep>& ops();
  std::size_t opIndex();  // Of the one about to run.
  void stepOp(Heading heading = Heading::Forwards);

 private:
  void moveTo(Position position, StopReason reason = StopReason::Step);
  void travelTo(Position target);
  Position nextStepAfter(Position position) const;
  Position stepOverTarget(Heading heading) const;
  Position stepOutTarget(int frame, Heading heading) const;
  bool moveIfFound(std::optional<Position> position);
  Position start() const;
  Position afterReturn(const CallState& call) const;
  const CallState* selectedCall() const { return callAt(replay_, lane_, frame_); }
  BreakpointFinder& finder();
  const std::vector<LoopRun>& loopRuns();

  std::shared_ptr<const TracedRun> run_;
  Replay replay_;
  Replay scratch_;
  mutable std::array<std::optional<LaneIndex>, kQuadLanes> indexes_;
  Evaluator evaluator_;
  std::vector<Breakpoint> breakpoints_;
  std::optional<BreakpointFinder> finder_;  // For the selected lane.
  OpSteps opSteps_;

  int lane_ = 0;
  int frame_ = 0;
  std::optional<std::size_t> op_;
  StopReason reason_ = StopReason::Start;
  int stoppedBy_ = 0;
  std::string stopProblem_;
  std::uint64_t revision_ = 0;

  std::vector<LoopRun> loopRuns_;
  std::pair<int, Position> loopRunsOf_{-1, 0};  // The lane, and the entry of the call.
};

}  // namespace fragstep
