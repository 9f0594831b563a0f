#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "interpreter/trace/trace.h"

namespace fragstep {

struct LiveVariable {
  ir::VariableId id = 0;
  int depth = 0;  // The depth of the scope whose end ends the variable's lifetime.

  bool operator==(const LiveVariable&) const = default;
};

struct ReturnedValue {
  const TraceSite* call = nullptr;  // The Enter.
  ir::VariableId variable = 0;
  Position position = 0;
  std::vector<ir::Word> words;

  bool operator==(const ReturnedValue&) const = default;
};

// A call in progress. Each position is just after its event, or 0 if the event has not happened.
struct CallState {
  const TraceSite* call = nullptr;  // The Enter.
  const TraceSite* line = nullptr;  // Null before the call's first statement.
  Position entered = 0;
  Position lineReached = 0;
  Position lineBefore = 0;
  int depth = 0;
  ir::VariableId result = ir::kNone;
  std::vector<LiveVariable> variables;  // In order of declaration.
  std::vector<ReturnedValue> returned;  // From the calls in this statement and the previous statement.

  bool operator==(const CallState&) const = default;
};

struct ReplayedLane {
  std::vector<ir::Word> words;
  std::vector<std::uint8_t> unset;  // For each word.
  std::vector<std::uint8_t> live;   // For each variable.
  std::vector<CallState> calls;     // Outermost first. The outermost call stays after its exit, for inspection.
  bool exited = false;

  bool operator==(const ReplayedLane&) const = default;
};

// Where each variable that a trace ever writes lies among a lane's words.
struct SlotLayout {
  std::vector<std::uint32_t> offsets;  // ir::kNone for a variable that is never written.
  std::uint32_t slots = 0;

  explicit SlotLayout(const Trace& trace);
};

struct QuadState {
  std::array<ReplayedLane, kQuadLanes> lanes;

  QuadState() = default;
  QuadState(const Trace& trace, const SlotLayout& layout);
  void apply(const Trace& trace, const SlotLayout& layout, const TraceEvent& event);
  std::size_t bytes() const;
  bool operator==(const QuadState&) const = default;
};

// Whether the variable lives outside every call.
bool isGlobal(const ir::Variable& variable);

}  // namespace fragstep
