#include "interpreter/pipeline/stages/quads.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "interpreter/pipeline/stages/formats.h"

namespace fragstep::raster {
namespace {

// The `r` of glPolygonOffset: a difference that is sure to survive in the depth target.
double resolvableDepth(const DrawPlan& plan, const Piece& piece) {
  const DepthFormat format = plan.draw.layout.depth.value_or(DepthFormat::Unorm24);
  if (format != DepthFormat::Float32) return 2.0 / largestDepthCode(format);
  const float deepest = std::max({piece.vertices[0].depth, piece.vertices[1].depth, piece.vertices[2].depth});
  return deepest > 0 ? std::ldexp(1.0, std::ilogb(std::min(deepest, 1.0F)) - 23) : 0;
}

}  // namespace

PieceSampler::PieceSampler(const DrawPlan& plan, const Piece& piece, const Coverage& coverage)
    : piece_(piece),
      weights_(coverage.weights()),
      bounds_(plan.viewport.depthBounds()),
      inverseSum_(1 / static_cast<float>(coverage.sumOfWeights())),
      depth_(piece.vertices[0].depth),
      depthPerWeight_{(piece.vertices[1].depth - depth_) * inverseSum_,
                      (piece.vertices[2].depth - depth_) * inverseSum_} {
  for (std::size_t vertex = 0; vertex < 3; ++vertex) {
    withinQuad_[vertex] = static_cast<float>(weights_[vertex].perX) * Four{0, 1, 0, 1} +
                          static_cast<float>(weights_[vertex].perY) * Four{0, 0, 1, 1};
  }
  const DepthState& state = plan.draw.state.depth;
  if (plan.corners != 3 || (state.offsetFactor == 0 && state.offsetUnits == 0)) return;
  const Four slopes = withinQuad_[1] * depthPerWeight_[0] + withinQuad_[2] * depthPerWeight_[1];
  const double steepest = std::max(std::abs(slopes[1]), std::abs(slopes[2]));
  auto offset = static_cast<float>(steepest * state.offsetFactor + resolvableDepth(plan, piece) * state.offsetUnits);
  if (state.offsetClamp > 0) offset = std::min(offset, state.offsetClamp);
  if (state.offsetClamp < 0) offset = std::max(offset, state.offsetClamp);
  depth_ += offset;
}

// A longer queue fills its batches better and finds more that is overwritten, but should stay in the cache.
bool QuadQueue::grow() {
  constexpr std::size_t kMostQuads = 4096;
  if (quads_.size() >= kMostQuads) return false;
  quads_.resize(2 * quads_.size());
  return true;
}

std::span<const Quad* const> QuadQueue::take(Box bin) {
  const std::span<Quad> quads = std::span(quads_).first(size_);
  size_ = 0;
  if (overwrites_) {
    const int across = (bin.x1 - bin.x0) / 2;
    overwritten_.resize(static_cast<std::size_t>(across * (bin.y1 - bin.y0) / 2));
    for (std::size_t index = quads.size(); index-- > 0;) {
      Quad& quad = quads[index];
      QuadSamples& later = overwritten_[((quad.corner.y - bin.y0) >> 1) * across + ((quad.corner.x - bin.x0) >> 1)];
      quad.live = static_cast<QuadSamples>(quad.live & ~later);
      later = static_cast<QuadSamples>(later | quad.live);
    }
    std::memset(overwritten_.data(), 0, overwritten_.size() * sizeof(QuadSamples));
  }
  taken_.resize(quads_.size());
  std::size_t count = 0;
  for (const Quad& quad : quads) {
    taken_[count] = &quad;
    count += quad.live != 0 ? 1 : 0;
  }
  return std::span(taken_).first(count);
}

}  // namespace fragstep::raster
