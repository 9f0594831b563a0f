#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "interpreter/pipeline/stages/coverage.h"

namespace fragstep::raster {

inline constexpr int kBatchQuads = kLanes / kQuadLanes;

// A quad in which a piece covers some pixel.
struct Quad {
  std::array<Four, 3> weights;  // The values of Coverage::weights.
  Four depths;                  // With the polygon offset, and within [0, 1].
  const Piece* piece = nullptr;
  Pixel corner;
  float inverseSum = 0;       // Of the weights.
  std::uint16_t covered = 0;  // A bit for each lane; the others are helpers.
  std::uint16_t live = 0;     // The covered lanes that are not yet known to be hidden.
};

// Finds a piece's weights and depths at any quad. They depend on nothing but the piece and the quad's place.
class PieceSampler {
 public:
  PieceSampler(const DrawPlan& plan, const Piece& piece, const Coverage& coverage);

  void sample(Pixel corner, unsigned covered, Quad& quad) const {
    const auto weigh = [&](std::size_t vertex) {
      return static_cast<float>(weights_[vertex].at(corner.x, corner.y)) + withinQuad_[vertex];
    };
    const Four second = weigh(1);
    const Four third = weigh(2);
    quad.weights[0] = weigh(0);
    quad.weights[1] = second;
    quad.weights[2] = third;
    quad.depths = saturate(depth_ + (second * depthPerWeight_[0] + third * depthPerWeight_[1]));
    quad.piece = &piece_;
    quad.corner = corner;
    quad.inverseSum = inverseSum_;
    quad.covered = quad.live = static_cast<std::uint16_t>(covered);
  }

 private:
  const Piece& piece_;
  const std::array<EdgeFunction, 3>& weights_;
  std::array<Four, 3> withinQuad_;
  float inverseSum_;
  float depth_;
  std::array<float, 2> depthPerWeight_;
};

// The quads, of any pieces, that fill the lanes of one run: at most kBatchQuads.
using QuadBatch = std::span<const Quad* const>;

// Quads of one bin that wait to be shaded, in draw order.
class QuadQueue {
 public:
  // With `overwrites`, each live lane will replace all that earlier lanes gave to its pixel, so those need not run.
  explicit QuadQueue(bool overwrites) : overwrites_(overwrites), quads_(kBatchQuads * 4) {}

  // The caller fills the quad in. Quads that turn out hidden are dropped only by `take`, so that where the next one
  // goes never waits for a depth test.
  Quad& add() { return quads_[size_++]; }
  bool makeRoom() { return size_ < quads_.size() || grow(); }  // False if the queue must be emptied first.

  // Empties the queue, and gives the quads that are left to shade. They last until the next `add`.
  std::span<const Quad* const> take(Box bin);

 private:
  bool grow();

  bool overwrites_;
  std::vector<Quad> quads_;
  std::size_t size_ = 0;
  std::vector<const Quad*> taken_;
  std::vector<std::uint8_t> overwritten_;  // By quad of the bin, a bit for each pixel. Zeros between calls.
};

}  // namespace fragstep::raster
