#include "interpreter/debugger/pixel_trace.h"

#include <utility>

#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/analysis/why/pixel_source.h"
#include "interpreter/pipeline/run_pixel.h"
#include "interpreter/trace/recorder.h"

namespace fragstep {

std::shared_ptr<const Trace> recordPixel(const Executable& executable, const Bindings& bindings,
                                         const RunOptions& options, Size size, Pixel pixel, std::size_t maxEvents) {
  const QuadInputs inputs = inputsOfPixel(executable.program(), bindings, size, pixel);
  return recordTrace(executable, bindings, options, inputs, size, Invocation::ofFragment(0, pixel), maxEvents);
}

std::uint32_t tracedColourOf(const Player& player, const Invocation& invocation) {
  const std::size_t target = player.shownTarget(player.chosen().pass);
  if (invocation.isVertex() || !player.targets().attachmentsOf(invocation.draw).locationOf(target)) return ir::kNone;
  return outputToTarget(player, invocation.draw, target);
}

PixelTrace traceInvocation(const Player& player, const Invocation& invocation, const PlayOptions& options,
                           std::optional<std::size_t> maxEvents) {
  InvocationRun prepared = prepareInvocation(player, player.chosen(), invocation, options);
  const CompiledStage& stage = player.pass(invocation.draw).stage(invocation.stage);
  const auto run =
      std::make_shared<const TracedRun>(TracedRun{stage.program, std::move(prepared.bindings), stage.lowering.mediump16,
                                                  options.run.maxSteps, stage.lowering.behaviours});
  const Executable executable =
      lowerForTracing(stage.program, run->mediump16, tracedColourOf(player, invocation), run->behaviours);
  const auto record = [&](std::size_t events) {
    return PixelTrace{recordTrace(executable, run->bindings, options.run, prepared.inputs,
                                  player.sizeOf(invocation.draw), invocation, events),
                      run};
  };
  // A long trace may be an endless loop, which a plain run finds far sooner than a recording that fills memory.
  constexpr std::size_t kShortTrace = 1'000'000;
  PixelTrace first = record(maxEvents.value_or(kShortTrace));
  if (maxEvents || first.trace->ending == TraceEnding::Complete) return first;
  runQuad(stage.executable(), run->bindings, options.run, prepared.inputs);
  return record(limits::kTraceEvents);
}

PixelTrace tracePixel(const Player& player, Pixel pixel, const PlayOptions& options,
                      std::optional<std::size_t> maxEvents) {
  return traceInvocation(player, chooseInvocation(player, player.chosen(), {.pixel = pixel}, options).invocation,
                         options, maxEvents);
}

}  // namespace fragstep
