#include <fmt/format.h>

#include <array>
#include <bit>
#include <string>
#include <vector>

#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/trace/recorder.h"
#include "tests/properties/harness/property.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

// Inside a tile, across a tile's edge, and in the corner where three lanes lie outside the picture.
constexpr auto kTracedPixels = std::to_array<Pixel>({{0, 0}, {5, 3}, {10, 7}, {17, 2}, {18, 8}});

std::string imbalanceOf(const Trace& trace, int lane) {
  struct OpenCall {
    std::uint32_t function;
    int scopes = 0;
  };
  std::vector<OpenCall> calls{{ir::kNone}};
  TraceEvent event;
  for (EventLog::Reader reader = trace.events.read(); reader.next(event, lane);) {
    if (event.kind() == EventKind::Enter) calls.push_back({event.site->id});
    if (event.kind() == EventKind::Scope) calls.back().scopes += event.site->scopes;
    if (calls.back().scopes < 0) return "more scopes close than opened";
    if (event.kind() != EventKind::Exit) continue;
    if (calls.back().function != event.site->id) return "an exit does not match its enter";
    if (calls.back().scopes != 0) return "a function exits with scopes open";
    calls.pop_back();
  }
  return calls.size() == 1 && calls[0].scopes == 0 ? "" : "the trace ends with something open";
}

// What a person who steps to the end sees in the output variable.
Colour colourShownBy(const Trace& trace, int lane) {
  Colour colour{};
  TraceEvent event;
  for (EventLog::Reader reader = trace.events.read(); reader.next(event, lane);) {
    if (event.kind() != EventKind::Write || trace.variables[event.site->id].name != "colour") continue;
    event.forEachStore(lane, [&](std::uint32_t slot, ir::Word word) { colour.at(slot) = std::bit_cast<float>(word); });
  }
  return colour;
}

std::string problemInLane(const Trace& trace, int lane, const Frame& frame) {
  std::string problem = imbalanceOf(trace, lane);
  const Pixel pixel = trace.pixelOf(lane);
  if (!problem.empty() || !pixel.within(frame.size)) return problem;
  const LaneResult& result = trace.lanes[static_cast<std::size_t>(lane)];
  if (result.discarded != (frame.discarded[frame.indexOf(pixel)] != 0)) return "only one of the two is discarded";
  problem = differenceOf(frame.at(pixel), result.colour);
  return problem.empty() && !result.discarded ? differenceOf(frame.at(pixel), colourShownBy(trace, lane)) : problem;
}

}  // namespace

TEST_CASE("a trace balances and ends in the rendered pixel, bit for bit", "[property][tracing]") {
  const Behaviours behaviours = GENERATE(Behaviours{}, kEveryBehaviour);
  checkProperty(GENERATE(Semantics::Exact, Semantics::Wild), behaviours.any() ? 6 : 25,
                [&](const Subject& subject) -> std::string {
                  const Frame frame = subject.render({.behaviours = behaviours});
                  const Executable traced = lowerForTracing(subject.program, false, ir::kNone, behaviours);
                  for (const Pixel pixel : kTracedPixels) {
                    const auto trace = recordPixel(traced, subject.bindings, {}, frame.size, pixel);
                    for (int lane = 0; lane < kQuadLanes; ++lane) {
                      const std::string problem = problemInLane(*trace, lane, frame);
                      if (!problem.empty())
                        return fmt::format("lane {} of pixel {},{}: {}", lane, pixel.x, pixel.y, problem);
                    }
                  }
                  return {};
                });
}

}  // namespace fragstep::testing
