#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "interpreter/pipeline/stages/covered_quads.h"

namespace fragstep::raster {

inline constexpr int kBatchQuads = kLanes / kQuadLanes;

// A quad in which a piece covers some pixel.
struct Quad {
  std::array<Four, 3> weights;  // The values of Coverage::weights.
  Four unclampedDepths;         // At the pixels' centres, with the polygon offset.
  const Piece* piece = nullptr;
  Pixel corner;
  DepthBounds bounds;
  float inverseSum = 0;       // Of the weights.
  std::uint16_t covered = 0;  // A bit for each lane; the others are helpers.
  QuadSamples live = 0;       // The covered samples that are not yet known to be hidden.

  Four depths() const { return bounds.clamped(unclampedDepths); }
  // gl_FragCoord.z. OpenGL's depth clamp comes only after the shader.
  Four depthsForShader(const DepthState& state) const { return state.clamps ? unclampedDepths : depths(); }
  Four depthsAt(int sample) const {
    const float perX = (unclampedDepths[1] - unclampedDepths[0]) / kSubpixels;
    const float perY = (unclampedDepths[2] - unclampedDepths[0]) / kSubpixels;
    const auto [x, y] = kSampleOffsets[sample];
    return bounds.clamped(unclampedDepths + (perX * static_cast<float>(x) + perY * static_cast<float>(y)));
  }
};

// Finds a piece's weights and depths at any quad. They depend on nothing but the piece and the quad's place.
class PieceSampler {
 public:
  PieceSampler(const DrawPlan& plan, const Piece& piece, const Coverage& coverage);

  void sample(Pixel corner, unsigned samples, Quad& quad) const {
    const auto weigh = [&](std::size_t vertex) {
      return static_cast<float>(weights_[vertex].at(corner.x, corner.y)) + withinQuad_[vertex];
    };
    const Four second = weigh(1);
    const Four third = weigh(2);
    quad.weights[0] = weigh(0);
    quad.weights[1] = second;
    quad.weights[2] = third;
    quad.unclampedDepths = depth_ + (second * depthPerWeight_[0] + third * depthPerWeight_[1]);
    quad.piece = &piece_;
    quad.corner = corner;
    quad.bounds = bounds_;
    quad.inverseSum = inverseSum_;
    quad.covered = static_cast<std::uint16_t>(lanesIn(samples));
    quad.live = static_cast<QuadSamples>(samples);
  }

 private:
  const Piece& piece_;
  std::array<EdgeFunction, 3> weights_;
  std::array<Four, 3> withinQuad_;
  DepthBounds bounds_;
  float inverseSum_;
  float depth_;
  std::array<float, 2> depthPerWeight_;
};

// The quads, of any pieces, that fill the lanes of one run: at most kBatchQuads.
using QuadBatch = std::span<const Quad* const>;

// Quads of one bin that wait to be shaded, in draw order.
class QuadQueue {
 public:
  // With `overwrites`, each live sample will replace all that was given to it earlier, which so need not run.
  explicit QuadQueue(bool overwrites) : overwrites_(overwrites), quads_(kBatchQuads * 4) {}

  // The caller fills in a row's quads from here. Quads that turn out hidden are dropped only by `take`, so that where
  // the next one goes never waits for a depth test.
  Quad* end() { return quads_.data() + size_; }
  // False if the queue must be emptied before the next row.
  bool extendTo(const Quad* newEnd) {
    size_ = static_cast<std::size_t>(newEnd - quads_.data());
    return size_ + kRowBits / 2 <= quads_.size() || grow();
  }

  // Empties the queue, and gives the quads that are left to shade. They last until the next row.
  std::span<const Quad* const> take(Box bin);

 private:
  bool grow();

  bool overwrites_;
  std::vector<Quad> quads_;
  std::size_t size_ = 0;
  std::vector<const Quad*> taken_;
  std::vector<QuadSamples> overwritten_;  // By quad of the bin. Zeros between calls.
};

}  // namespace fragstep::raster
