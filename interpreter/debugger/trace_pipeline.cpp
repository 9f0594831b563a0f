#include "interpreter/debugger/trace_pipeline.h"

#include <algorithm>
#include <utility>

#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/analysis/history/invocation_choice.h"
#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/trace/recorder.h"

namespace fragstep {
namespace {

bool isStillDrawn(const Player& player, const Invocation& invocation, const PlayOptions& options) {
  const std::vector<std::size_t> draws = player.writersOfShown(player.chosen().pass);
  if (std::ranges::find(draws, invocation.draw) == draws.end()) return false;
  if (!player.pass(invocation.draw).vertex) {
    return invocation == Invocation::ofFragment(invocation.draw, invocation.pixel);
  }
  const Draw draw = player.draw(runOfDraw(player.chosen(), invocation.draw), options);
  if (invocation.instance >= draw.geometry.instances) return false;
  if (invocation.isVertex()) return std::ranges::binary_search(verticesOf(draw.geometry), invocation.vertex);
  return describeFragment(draw, invocation.pixel, {invocation.primitive, invocation.instance}, options.run).has_value();
}

// A helper can be stepped too, as long as some fragment of its quad is drawn.
bool quadIsStillDrawn(const Player& player, const Invocation& fragment, const PlayOptions& options) {
  for (int flip = 0; flip < kQuadLanes; ++flip) {
    const Invocation neighbour = fragment.inLane(fragment.lane() ^ flip);
    if (neighbour.pixel.within(player.sizeOf(player.chosen().pass)) && isStillDrawn(player, neighbour, options))
      return true;
  }
  return false;
}

Selection carriedOver(Selection selection, const Player& player, const PlayOptions& options) {
  const Size size = player.sizeOf(player.chosen().pass);
  if (const std::optional<Pixel> pixel = selection.pixel; pixel && !pixel->within(size)) {
    selection.pixel = {std::min(pixel->x, size.width - 1), std::min(pixel->y, size.height - 1)};
    selection.fragment.reset();
  }
  if (selection.fragment && !isStillDrawn(player, *selection.fragment, options)) selection.fragment.reset();
  if (selection.vertex && !isStillDrawn(player, *selection.vertex, options)) selection.vertex.reset();
  return selection;
}

PixelWay wayTo(const Invocation& fragment, const Player& player, const PlayOptions& options) {
  PixelWay way{.fragment = fragment};
  if (fragment.draw >= player.compiled()->passes.size() || !player.pass(fragment.draw).vertex) return way;
  const Geometry geometry = player.draw(runOfDraw(player.chosen(), fragment.draw), options).geometry;
  for (const std::uint32_t vertex : verticesOf(geometry, fragment.primitive)) {
    way.corners.push_back(Invocation::ofVertex(fragment.draw, vertex, fragment.instance));
  }
  return way;
}

}  // namespace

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
  if (!request.selection.empty() && !isTraced && !traced.error) attempt([&] { trace(request, traced); });
  traced.player = kept_.player;
  if (!request.options.stop.stop_requested()) post([&](Answers& answers) { answers.traced = std::move(traced); });
}

void TracePipeline::prepare(const TraceRequest& request) {
  if (request.numbers.opening != kept_.numbers.opening) kept_ = Kept();
  if (kept_.compiled == nullptr || request.numbers.sources != kept_.numbers.sources ||
      needsRecompile(kept_.compiledScene, request.scene) || !kept_.compiled->fitsUniformsOf(request.scene)) {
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
  kept_.history.reset();
}

void TracePipeline::trace(const TraceRequest& request, TracedPixel& traced) {
  if (kept_.player == nullptr) throw InputError("", "the shader has errors");
  const Player& player = *kept_.player;
  const PlayOptions options{request.options};
  Selection selection = request.tracedWith ? carriedOver(request.selection, player, options) : request.selection;
  // The scene may have changed since the fragment was picked, as on the way back from editing a vertex.
  if (selection.fragment && !request.tracedWith && !quadIsStillDrawn(player, *selection.fragment, options))
    selection.fragment.reset();

  std::optional<Invocation> stepped = selection.fragment;
  if (!stepped && selection.pixel) stepped = fragmentAt(*selection.pixel, options, traced);
  if (stepped && !stepped->isVertex()) traced.way = wayTo(*stepped, player, options);
  if (selection.vertex) stepped = selection.vertex;
  if (stepped) traced.session = record(*stepped, request);
  traced.selection = selection;
}

// If the pixel never ends, this gives the invocation that is to blame, which may be a vertex.
std::optional<Invocation> TracePipeline::fragmentAt(Pixel pixel, const PlayOptions& options, TracedPixel& traced) {
  const Player& player = *kept_.player;
  const PassRun shown = player.chosen();
  if (hasOneFragmentPerPixel(player, shown)) return Invocation::ofFragment(shown.pass, pixel);
  try {
    if (!kept_.history || kept_.history->pixel != pixel) {
      kept_.history = std::make_shared<const PixelHistory>(historyOfPixel(player, shown, pixel, options));
    }
  } catch (const OutOfSteps&) {
    if (const std::optional<Invocation> suspect = suspectOfEndlessPixel(player, shown, pixel, options)) return suspect;
    throw;
  }
  traced.history = kept_.history;
  const std::optional<std::size_t> index = kept_.history->toStep();
  return index ? std::optional(kept_.history->fragments[*index].invocation) : std::nullopt;
}

std::unique_ptr<DebugSession> TracePipeline::record(const Invocation& invocation, const TraceRequest& request) {
  const Player& player = *kept_.player;
  InvocationRun prepared = prepareInvocation(player, player.chosen(), invocation, {request.options});
  const CompiledStage& stage = player.pass(invocation.draw).stage(invocation.stage);
  auto run =
      std::make_shared<const TracedRun>(TracedRun{stage.program, std::move(prepared.bindings), stage.lowering.mediump16,
                                                  request.options.maxSteps, stage.lowering.behaviours});
  Tracing& tracing = kept_.tracing[static_cast<std::size_t>(invocation.stage)];
  const std::uint32_t colour = tracedColourOf(player, invocation);
  if (!tracing.executable || tracing.executable->sharedProgram() != stage.program || tracing.colour != colour) {
    tracing = {lowerForTracing(stage.program, run->mediump16, colour, run->behaviours), colour};
  }
  std::shared_ptr<const Trace> trace = recordTrace(*tracing.executable, run->bindings, request.options, prepared.inputs,
                                                   player.sizeOf(invocation.draw), invocation, request.maxEvents);
  return std::make_unique<DebugSession>(std::move(trace), std::move(run), request.options.stop);
}

}  // namespace fragstep
