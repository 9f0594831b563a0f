#include "interpreter/debugger/trace_pipeline.h"

#include <algorithm>
#include <utility>

#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/trace/recorder.h"

namespace fragstep {

void TracePipeline::submit(TraceRequest request) {
  worker_.submit([this, request = std::move(request)](const std::stop_token& stop) mutable {
    request.options.stop = stop;
    answer(request);
  });
}

TracePipeline::Answers TracePipeline::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(answers_, {});
}

void TracePipeline::post(const std::function<void(Answers&)>& add) {
  {
    const std::scoped_lock lock(mutex_);
    add(answers_);
  }
  if (wake_) wake_();
}

void TracePipeline::answer(const TraceRequest& request) {
  TracedPixel traced{.numbers = request.numbers};
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const std::exception& failure) {
      traced.error = problemOf(failure);
    }
  };
  attempt([&] { prepare(request); });
  post([&](Answers& answers) { answers.prepared = {request.numbers, kept_.compiled, kept_.player}; });

  const bool isTraced = request.tracedWith != nullptr && request.tracedWith == kept_.player;
  if (request.pixel && !isTraced && !traced.error) attempt([&] { traced.session = trace(request); });
  traced.player = kept_.player;
  if (!request.options.stop.stop_requested()) post([&](Answers& answers) { answers.traced = std::move(traced); });
}

void TracePipeline::prepare(const TraceRequest& request) {
  if (request.numbers.opening != kept_.numbers.opening) kept_ = Kept();
  if (kept_.compiled == nullptr || request.numbers.sources != kept_.numbers.sources ||
      needsRecompile(kept_.compiledScene, request.scene)) {
    kept_.compiled = compileScene(request.scene, request.overlay);
    kept_.compiledScene = request.scene;
  }
  kept_.numbers = request.numbers;

  // After a broken edit the last good program still takes new inputs, as far as they fit it.
  const Player* last = kept_.player.get();
  const bool ok = kept_.compiled->ok();
  if (!ok && (last == nullptr || needsRecompile(last->scene(), request.scene))) return;
  const std::shared_ptr<const CompiledScene> program = ok ? kept_.compiled : last->compiled();
  if (last != nullptr && last->compiled() == program && last->scene() == request.scene) return;
  kept_.player = std::make_shared<const Player>(request.scene, program, last);
}

std::unique_ptr<DebugSession> TracePipeline::trace(const TraceRequest& request) {
  if (kept_.player == nullptr) throw InputError("", "the shader has errors");
  const Player& player = *kept_.player;
  const PassRun chosen = player.chosen();
  const CompiledPass& pass = player.pass(chosen.pass);
  const Size size = player.sizeOf(chosen.pass);
  Pixel pixel = *request.pixel;
  if (request.tracedWith != nullptr) pixel = {std::min(pixel.x, size.width - 1), std::min(pixel.y, size.height - 1)};
  checkPixel(pixel, size);

  auto run = std::make_shared<const TracedRun>(TracedRun{pass.program, player.bindings(chosen, {request.options}),
                                                         pass.lowering.mediump16, request.options.maxSteps});
  if (kept_.tracedProgram != pass.program) {
    kept_.tracing = lowerForTracing(pass.program, run->mediump16);
    kept_.tracedProgram = pass.program;
  }
  std::shared_ptr<const Trace> trace =
      recordPixel(*kept_.tracing, run->bindings, request.options, size, pixel, request.maxEvents);
  return std::make_unique<DebugSession>(std::move(trace), std::move(run), request.options.stop);
}

}  // namespace fragstep
