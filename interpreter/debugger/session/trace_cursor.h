#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "interpreter/trace/replay/lane_index.h"
#include "interpreter/trace/replay/variables.h"

namespace fragstep {

enum class StopReason : std::uint8_t { Start, Step, Breakpoint, End };

// Why the cursor stands where it does.
struct Stop {
  StopReason reason = StopReason::Step;
  int breakpoint = 0;             // The id of the breakpoint that fired.
  std::string problem;            // The error in that breakpoint's condition, if the error is what stopped the run.
  std::optional<std::size_t> op;  // After a step by one op: which of the step's ops, since several share a position.
};

// All that places a cursor, for another cursor in the same trace.
struct CursorPlace {
  int lane = 0;
  Position position = 0;
  int frame = 0;
  Stop stop;
};

// How another thread follows a long search, and makes it throw Cancelled.
struct SearchControl {
  std::stop_token stop;
  std::function<void(Position reached, float share)> progress;  // No breakpoint fires on the way to `reached`.
};

// The current position, lane and stack frame in a traced quad. Frames count from the innermost, which is 0, and every
// move selects the innermost frame. Lines and files are those of trace().sources. Copies share the indexes, and may
// belong to other threads.
class TraceCursor {
 public:
  // Starts at the first step of the trace's own lane.
  explicit TraceCursor(std::shared_ptr<const Trace> trace, const std::stop_token& stop = {});

  const Trace& trace() const { return replay_.trace(); }
  const Replay& replay() const { return replay_; }
  const LaneIndex& index() const { return *index_; }    // Of the selected lane: steps, hits by line and calls.
  std::uint64_t revision() const { return revision_; }  // Changes with the position, lane or frame.
  std::uint64_t moves() const { return moves_; }        // Like the revision, but selecting a frame does not count.

  Position position() const { return replay_.position(); }
  Position start() const { return nextStepAfter(0); }
  Position nextStepAfter(Position from) const;  // The trace's end if there is no such step.
  std::size_t step() const;                     // The number of the last step reached.
  bool atStart() const { return position() == start(); }
  bool atEnd() const { return position() == trace().events.size(); }
  bool midStatement() const;  // After a return, a write or a sample, rather than before a statement.
  const Stop& stop() const { return stop_; }

  CursorPlace place() const { return {lane_, position(), frame_, stop_}; }
  const SearchControl& control() const { return control_; }
  void setControl(SearchControl control) { control_ = std::move(control); }

  void goTo(const CursorPlace& place);
  void restart();
  void seek(Position target, Stop stop = {});  // Exactly there, between the first step and the end.
  void seekNear(Position target);              // To the last step reached at `target`: for scrubbing.
  void seekStep(std::size_t number);           // The lane's line events count from 0; past the last is the end.

  int frame() const { return frame_; }
  const CallState* call(int frame) const { return callAt(replay_, lane_, frame); }  // Null if there is no such frame.
  void selectFrame(int frame);

  int lane() const { return lane_; }
  Invocation invocation() const { return trace().invocation.inLane(lane_); }
  Pixel pixel() const { return invocation().pixel; }  // (0, 0) for a vertex.
  void selectLane(int lane);  // Stays in place if that lane is here too; else goes to the lane's nearest step.

 private:
  struct SharedIndex {
    std::mutex mutex;
    std::optional<LaneIndex> index;
  };

  void useLane(int lane, const std::stop_token& stop);

  Replay replay_;
  std::shared_ptr<std::array<SharedIndex, kQuadLanes>> indexes_;
  const LaneIndex* index_ = nullptr;
  SearchControl control_;
  int lane_ = 0;
  int frame_ = 0;
  Stop stop_;
  std::uint64_t revision_ = 0;
  std::uint64_t moves_ = 0;
};

}  // namespace fragstep
