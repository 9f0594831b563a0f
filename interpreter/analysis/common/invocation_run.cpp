#include "interpreter/analysis/common/invocation_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/pipeline/run_pixel.h"

namespace fragstep {
namespace {

void checkVertex(const Geometry& geometry, std::uint32_t vertex) {
  const std::vector<std::uint32_t> drawn = verticesOf(geometry);
  if (std::ranges::binary_search(drawn, vertex)) return;
  if (drawn.empty()) throw InputError("", "the draw has no vertices");
  throw InputError("", fmt::format("the draw does not use vertex {}; its vertices run from {} to {}", vertex,
                                   drawn.front(), drawn.back()));
}

}  // namespace

void checkPixel(Pixel pixel, Size size) {
  if (pixel.within(size)) return;
  throw InputError(
      "", fmt::format("pixel {},{} lies outside the {}x{} picture", pixel.x, pixel.y, size.width, size.height));
}

QuadInputs inputsOfInvocation(const Draw& draw, const Invocation& invocation, const RunOptions& options) {
  if (invocation.instance >= draw.geometry.instances) {
    throw InputError("", fmt::format("there is no instance {}: the draw has {}, counted from 0", invocation.instance,
                                     draw.geometry.instances));
  }
  if (invocation.isVertex()) {
    checkVertex(draw.geometry, invocation.vertex);
    return inputsOfVertex(draw, {invocation.vertex, invocation.instance});
  }
  // A helper shares the inputs of any fragment in its quad.
  for (int flip = 0; flip < kQuadLanes; ++flip) {
    const Pixel pixel = invocation.inLane(invocation.lane() ^ flip).pixel;
    if (!pixel.within(draw.layout.size)) continue;
    if (auto fragment = describeFragment(draw, pixel, {invocation.primitive, invocation.instance}, options)) {
      return std::move(fragment->inputs);
    }
  }
  throw InputError("", fmt::format("primitive {} does not cover pixel {},{}", invocation.primitive, invocation.pixel.x,
                                   invocation.pixel.y));
}

InvocationRun prepareInvocation(const Player& player, PassRun inFrame, const Invocation& invocation,
                                const PlayOptions& options) {
  if (const std::size_t draws = player.compiled()->passes.size(); invocation.draw >= draws) {
    throw InputError("", fmt::format("there is no draw {}: the frame has {}, counted from 0", invocation.draw, draws));
  }
  const PassRun run = runOfDraw(inFrame, invocation.draw);
  const CompiledPass& pass = player.pass(run.pass);
  if (pass.vertex) {
    Draw draw = player.draw(run, options);
    QuadInputs inputs = inputsOfInvocation(draw, invocation, options.run);
    return {std::move(invocation.isVertex() ? draw.vertex.bindings : draw.fragment.bindings), std::move(inputs)};
  }
  if (invocation.isVertex()) throw InputError("", "this draw covers the whole picture, and has no vertices");
  const Size size = player.sizeOf(run.pass);
  checkPixel(invocation.pixel, size);
  Bindings bindings = player.bindings(run, options);
  QuadInputs inputs = inputsOfPixel(*pass.program, bindings, size, invocation.pixel);
  return {std::move(bindings), std::move(inputs)};
}

}  // namespace fragstep
