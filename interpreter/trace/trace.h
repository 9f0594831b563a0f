#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/ir/module.h"
#include "interpreter/engine/pixels/frame.h"
#include "interpreter/trace/event_log.h"
#include "interpreter/trace/trace_notice.h"

namespace fragstep {

struct TraceFunction {
  std::string name;
  std::string declaration;
  Span span;  // The whole definition; invalid if it is not known.
  std::vector<ir::VariableId> parameters;
};

struct TraceLoop {
  Span span;
  std::uint32_t parent = ir::kNone;
};

struct LaneResult {
  bool recorded = false;  // Skia's traces have one lane only.
  bool finished = false;  // The lane ran to its end, so that `colour` and `discarded` are known.
  bool discarded = false;
  Colour colour{};
};

enum class TraceEnding : std::uint8_t { Complete, EventCap, OutOfSteps };

// All that one quad did, with everything needed for replay. In every lane, calls and scopes balance.
struct Trace {
  SourceSet sources;
  Language language = kDefaultLanguage;
  ir::Origin origin = ir::Origin::BottomLeft;
  std::vector<ir::Variable> variables;  // Indexed by the module's ids, in a recorded trace.
  std::vector<TraceFunction> functions;
  std::vector<TraceLoop> loops;

  Size size;  // The picture's size; zero if unknown.
  Pixel pixel;
  std::array<LaneResult, kQuadLanes> lanes;
  EventLog events;

  TraceEnding ending = TraceEnding::Complete;
  TraceNotice notice;
  Span endingSpan;  // The loop that used up the steps.

  int lane() const { return (pixel.x & 1) + 2 * (pixel.y & 1); }
  Pixel pixelOf(int quadLane) const { return {(pixel.x & ~1) + (quadLane & 1), (pixel.y & ~1) + quadLane / 2}; }
};

}  // namespace fragstep
