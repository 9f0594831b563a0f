// One pixel of a draw's targets, without the copy of them all that FrameRunner::startOf makes.
#include "interpreter/pipeline/stages/viewport.h"
#include "interpreter/scene/capture/recorded_frame.h"
#include "interpreter/scene/play/frame_runner.h"

namespace fragstep {
namespace {

// `location` is empty for the depth and stencil.
void takeTarget(const PixelState& from, std::optional<std::size_t> fromLocation, const Targets& onePixel,
                std::optional<std::size_t> location) {
  if (location) return putColour(from, *fromLocation, *onePixel.colours[*location]);
  putDepthAndStencil(from, onePixel);
}

PixelState pixelOf(const TargetContents& contents, Pixel pixel) {
  return Targets{{contents.colour}, contents.depth, contents.stencil}.at(pixel);
}

}  // namespace

PixelState FrameRunner::pixelBefore(PassRun run, Pixel pixel, const PixelAfterDraws& known,
                                    const PlayOptions& options) const {
  TargetLayout layout = scene_.plan.layoutOf(run.pass);
  layout.size = {1, 1};
  const Targets onePixel = makeTargets(layout);
  std::optional<EarlierResults> earlier;
  for (const DrawNode::Output& output : scene_.graph.draws[run.pass].outputs) {
    const std::optional<std::size_t> location = scene_.plan.attachmentsOf(run.pass).locationOf(output.target);
    const std::optional<TargetOrigin>& origin = output.drawnOver;
    if (const auto draw = origin && !origin->lastFrame ? known.find(origin->version.draw) : known.end();
        draw != known.end()) {
      takeTarget(draw->second, scene_.plan.attachmentsOf(draw->first).locationOf(output.target), onePixel, location);
      continue;
    }
    if (origin && !earlier) earlier = runUpTo(run, Need::TexturesAndTargets, options);
    if (const TargetContents* found = earlier ? earlier->find(origin) : nullptr) {
      takeTarget(pixelOf(*found, pixel), 0, onePixel, location);
    } else if (recordedStartOf(run.pass, output.target) != nullptr) {
      takeTarget(pixelOf(firstContents(run.pass, output.target), pixel), 0, onePixel, location);
    }
  }
  Clear clear = drawInputsOf(scene_.scene, run.pass).clear;
  if (std::optional<Rect>& scissor = clear.scissor) {
    if (!raster::Box::of(*scissor).contains(pixel)) return onePixel.at({});
    scissor.reset();
  }
  clearTargets(onePixel, clear);
  return onePixel.at({});
}

}  // namespace fragstep
