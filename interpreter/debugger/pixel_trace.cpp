#include "interpreter/debugger/pixel_trace.h"

#include <fmt/format.h>

#include "interpreter/pipeline/run_pixel.h"
#include "interpreter/trace/recorder.h"

namespace fragstep {

void checkPixel(Pixel pixel, Size size) {
  if (pixel.within(size)) return;
  throw InputError(
      "", fmt::format("pixel {},{} lies outside the {}x{} picture", pixel.x, pixel.y, size.width, size.height));
}

std::shared_ptr<const Trace> recordPixel(const Executable& executable, const Bindings& bindings,
                                         const RunOptions& options, Size size, Pixel pixel, std::size_t maxEvents) {
  const QuadInputs inputs = inputsOfPixel(executable.program(), bindings, size, pixel);
  return recordTrace(executable, bindings, options, inputs, size, Invocation::ofFragment(0, pixel), maxEvents);
}

PixelTrace tracePixel(const Player& player, Pixel pixel, const PlayOptions& options,
                      std::optional<std::size_t> maxEvents) {
  const PassRun chosen = player.chosen();
  const CompiledPass& pass = player.pass(chosen.pass);
  const Size size = player.sizeOf(chosen.pass);
  checkPixel(pixel, size);
  const auto run = std::make_shared<const TracedRun>(
      TracedRun{pass.program, player.bindings(chosen, options), pass.lowering.mediump16, options.run.maxSteps});
  const Executable executable = lowerForTracing(pass.program, run->mediump16);
  const auto record = [&](std::size_t events) {
    return PixelTrace{recordPixel(executable, run->bindings, options.run, size, pixel, events), run};
  };
  // A long trace may be an endless loop, which a plain run finds far sooner than a recording that fills memory.
  constexpr std::size_t kShortTrace = 1'000'000;
  PixelTrace first = record(maxEvents.value_or(kShortTrace));
  if (maxEvents || first.trace->ending == TraceEnding::Complete) return first;
  runPixel(pass.executable(), run->bindings, options.run, size, pixel);
  return record(limits::kTraceEvents);
}

}  // namespace fragstep
