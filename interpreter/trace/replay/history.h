#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "interpreter/trace/replay/lane_index.h"
#include "interpreter/trace/replay/named_value.h"

// Queries about values over the whole of a lane's run. Most queries read the whole trace, so a view
// should cache the answers.
namespace fragstep {

enum class Heading : std::uint8_t { Forwards, Backwards };

// Each search gives the position just after the nearest matching event, other than `from` itself.
std::optional<Position> findSample(const Trace& trace, int lane, Position from, Heading heading);
std::optional<Position> findNan(const Trace& trace, int lane, Position from, Heading heading);

struct CallSummary {
  TracedCall call;
  Position firstStep = 0;
  Location site;
  std::vector<NamedValue> arguments;  // At entry.
  std::optional<NamedValue> result;
};

// Calls `first` to `first + count` of a function, counted from 0.
std::vector<CallSummary> callsOf(const Trace& trace, const LaneIndex& index, ir::FunctionId function,
                                 std::size_t first = 0, std::size_t count = 10'000);
std::vector<std::size_t> countCalls(const Trace& trace, const LaneIndex& index);  // By function.

// What the statements at `steps` stored, up to `position`.
std::vector<NamedValue> valuesWritten(const Trace& trace, const LaneIndex& index, std::span<const Position> steps,
                                      Position position);

struct TextureSample {
  Position position = 0;  // Just after the line's last run.
  Span span;
  std::uint32_t pc = ir::kNone;
  std::uint32_t handle = 0;
  std::string texture;  // The uniform that holds the handle.
  NamedValue coordinate;
  NamedValue result;
  std::vector<ir::Word> otherOperands;  // The operands that follow the coordinate in ir::TextureOp.
};

// The samples of the statement whose step is at `lineReached`, without the samples of its callees.
std::vector<TextureSample> samplesOfStatement(const Trace& trace, const LaneIndex& index, Position lineReached);

}  // namespace fragstep
