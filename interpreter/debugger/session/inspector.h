#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/debugger/session/evaluator.h"
#include "interpreter/debugger/session/hover.h"
#include "interpreter/debugger/session/trace_cursor.h"
#include "interpreter/trace/replay/history.h"

namespace fragstep {

struct StackFrame {
  ir::FunctionId function = 0;
  std::string name;
  std::string declaration;
  Span span;  // The statement that the call has reached; before its first statement, the function's start.
  Location location;
  Span callSite;  // Of the call that this frame is waiting for; invalid in the innermost frame.

  bool operator==(const StackFrame& other) const { return function == other.function && span == other.span; }
};

struct LaneStatus {
  Invocation invocation;
  Pixel pixel;  // The invocation's.
  bool recorded = false;
  bool helper = false;         // Outside the picture, the primitive or the mesh.
  bool active = false;         // The lane runs the current statement together with the selected lane.
  bool discarded = false;      // By the end of the lane's run.
  std::optional<bool> branch;  // Which way the lane goes, where the current statement tests a condition.
  Location location;           // The last statement that the lane has reached.
};

// The calls, lanes and values where a cursor stands. A `frame` or `lane` of -1 means the selected one; another lane is
// seen at the same moment, in its own frames.
class Inspector {
 public:
  // `run` is null for a trace without its program.
  Inspector(const TraceCursor& cursor, Evaluator& evaluator, const TracedRun* run)
      : cursor_(cursor), evaluator_(evaluator), run_(run), scratch_(cursor.replay()) {}

  std::vector<StackFrame> stack(int lane = -1) const;
  std::array<LaneStatus, kQuadLanes> lanes() const;

  std::vector<VariableGroup> variables(int frame = -1, int lane = -1);
  Evaluation evaluate(std::string_view expression, int frame = -1, int lane = -1);
  // The selected frame's value of `expression` in each lane.
  std::array<Evaluation, kQuadLanes> evaluateInLanes(std::string_view expression);
  // The variable or sub-expression at a byte offset; nothing where there is none.
  std::optional<Hover> hover(FileId file, std::uint32_t offset);
  std::vector<TextureSample> samples() const;  // Of the selected frame's statement.

 private:
  int laneOrSelected(int lane) const { return lane < 0 ? cursor_.lane() : lane; }
  int frameOrSelected(int frame) const { return frame < 0 ? cursor_.frame() : frame; }

  const TraceCursor& cursor_;
  Evaluator& evaluator_;
  const TracedRun* run_;
  Replay scratch_;  // Is moved to the previous statement, to find which values have changed.
};

}  // namespace fragstep
