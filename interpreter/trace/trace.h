#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/ir/module.h"
#include "interpreter/engine/pixels/invocation.h"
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

// A value that a vertex leaves for the pipeline.
struct TraceOutput {
  std::string name;
  ir::Type type;
  std::uint32_t firstSlot = 0;  // In LaneResult::outputs.
};

struct LaneResult {
  bool recorded = false;  // Skia's traces have one lane only.
  bool finished = false;  // The lane ran to its end, so that its results are known.
  bool discarded = false;
  Colour colour{};                // Of a fragment.
  std::vector<ir::Word> outputs;  // Of a vertex.
  bool helper = false;            // The lane lies outside the picture, the primitive or the mesh.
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
  Invocation invocation;
  bool onMesh = false;  // The draw has a vertex stage, and so primitives.
  std::vector<TraceOutput> outputs;
  // By slot of the program's input table, what each lane was given. A trace file does not keep these.
  std::vector<std::array<ir::Word, kQuadLanes>> inputs;
  std::array<LaneResult, kQuadLanes> lanes;
  EventLog events;

  TraceEnding ending = TraceEnding::Complete;
  TraceNotice notice;
  Span endingSpan;  // The loop that used up the steps.

  int lane() const { return invocation.lane(); }
  Pixel pixelOf(int quadLane) const { return invocation.inLane(quadLane).pixel; }  // (0, 0) for a vertex.
  std::string nameOf(int quadLane) const { return invocation.inLane(quadLane).text(onMesh); }
  // Empty if the lane did not finish.
  std::span<const ir::Word> wordsOf(const TraceOutput& output, int quadLane) const {
    const std::span<const ir::Word> all = lanes[static_cast<std::size_t>(quadLane)].outputs;
    return all.empty() ? all : all.subspan(output.firstSlot, output.type.slots());
  }
};

}  // namespace fragstep
