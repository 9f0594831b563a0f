#include <benchmark/benchmark.h>

#include <bit>
#include <map>
#include <memory>
#include <random>

#include "core/frontends/front_ends.h"
#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/trace/recorder.h"
#include "interpreter/trace/replay/lane_index.h"
#include "interpreter/trace/replay/replay.h"

namespace fragstep {
namespace {

// Scalars, calls and divergent branches: few words for each event, which is the costly case for each write.
constexpr const char* kBenchmarkShader = R"(#version 450
uniform int turns;
out vec4 color;
float bend(float x) { return fract(x * 1.7 + 0.3); }
void main() {
  float x = gl_FragCoord.x * 0.1 + gl_FragCoord.y * 0.37;
  for (int i = 0; i < turns; i++) {
    x = bend(x);
    if (x > 0.5) { color.x += x; } else { color.y -= x; }
  }
})";

std::shared_ptr<const Trace> traceOfAbout(std::int64_t events) {
  CompileResult result = compile({.files = {{.name = "benchmark", .text = kBenchmarkShader}}});
  const Executable executable =
      lowerForTracing(bytecode::generate(std::make_shared<const ir::Module>(std::move(result.module))));
  const auto record = [&](std::int64_t turns) {
    return recordPixel(executable, {.uniforms = {static_cast<ir::Word>(turns)}}, {}, {2, 2}, {0, 0});
  };
  constexpr std::int64_t kTrialTurns = 1000;
  return record(events * kTrialTurns / record(kTrialTurns)->events.size());
}

struct Prepared {
  Replay replay;
  double bytesPerWrite = 0;

  explicit Prepared(std::int64_t events) : replay(traceOfAbout(events)) {
    const Trace& trace = replay.trace();
    std::size_t bytes = trace.events.bytes() + replay.checkpointBytes();
    for (int lane = 0; lane < kQuadLanes; ++lane) bytes += LaneIndex(trace, lane).bytes();
    std::size_t writes = 0;
    TraceEvent event;
    for (EventLog::Reader reader = trace.events.read(); reader.next(event);) {
      writes += event.site->slots.size() * std::popcount(event.lanes);
    }
    bytesPerWrite = static_cast<double>(bytes) / static_cast<double>(writes);
  }
};

void seekAnywhere(benchmark::State& state) {
  static std::map<std::int64_t, Prepared> traces;
  Prepared& prepared = traces.try_emplace(state.range(), state.range()).first->second;
  const Position events = prepared.replay.trace().events.size();
  std::mt19937 dice(1);
  while (state.KeepRunning()) prepared.replay.seek(static_cast<Position>(dice() % events));
  state.counters["events"] = events;
  state.counters["bytes_per_write"] = prepared.bytesPerWrite;
}

BENCHMARK(seekAnywhere)->Arg(100'000)->Arg(10'000'000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace fragstep

BENCHMARK_MAIN();
