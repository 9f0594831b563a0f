#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "interpreter/pipeline/stages/coverage.h"

namespace fragstep::raster {

inline constexpr int kBatchQuads = kLanes / kQuadLanes;

// Where a quad lies in a piece.
struct QuadSample {
  std::array<Four, 3> weights;  // The values of Coverage::weights.
  Four depths;                  // With the polygon offset, and within [0, 1].
};

// Finds a piece's weights and depths at any quad. They depend on nothing but the piece and the quad.
class PieceSampler {
 public:
  PieceSampler(const DrawPlan& plan, const Piece& piece, const Coverage& coverage);

  float inverseSum() const { return inverseSum_; }

  QuadSample at(Pixel corner) const {
    const auto weigh = [&](std::size_t vertex) {
      return static_cast<float>(weights_[vertex].at(corner.x, corner.y)) + withinQuad_[vertex];
    };
    const Four second = weigh(1);
    const Four third = weigh(2);
    return {{weigh(0), second, third}, saturate(depth_ + (second * depthPerWeight_[0] + third * depthPerWeight_[1]))};
  }

 private:
  const std::array<EdgeFunction, 3>& weights_;
  std::array<Four, 3> withinQuad_;
  float inverseSum_;
  float depth_;
  std::array<float, 2> depthPerWeight_;
};

// The weights of a primitive's second and third corner at a quad.
struct CornerWeights {
  std::array<Four, 2> smooth;
  std::array<Four, 2> linear;
  Four inverseW;
};

// Quads of any pieces, in draw order, which fill the lanes of one run.
class QuadBatch {
 public:
  // Successive quads of one piece.
  struct Run {
    const Piece* piece = nullptr;
    float inverseSum = 0;
    int begin = 0;
    int end = 0;

    CornerWeights weigh(const QuadSample& sample) const;
  };

  int size() const { return size_; }
  bool full() const { return size_ == kBatchQuads; }
  void clear() { size_ = runCount_ = 0; }

  // The piece must stay where it is until the batch is cleared.
  void add(const Piece& piece, const PieceSampler& sampler, Pixel corner, const QuadSample& sample, unsigned covered,
           unsigned live) {
    if (runCount_ == 0 || runs_[runCount_ - 1].piece != &piece) {
      runs_[runCount_++] = {&piece, sampler.inverseSum(), size_, size_};
    }
    ++runs_[runCount_ - 1].end;
    places_[size_] = {corner, piece.primitive.id};
    samples_[size_] = sample;
    covered_[size_] = static_cast<std::uint8_t>(covered);
    live_[size_] = static_cast<std::uint8_t>(live);
    ++size_;
  }

  std::span<const Run> runs() const { return std::span(runs_).first(static_cast<std::size_t>(runCount_)); }
  const QuadPlace& place(int quad) const { return places_[quad]; }
  const QuadSample& sample(int quad) const { return samples_[quad]; }
  unsigned live(int quad) const { return live_[quad]; }  // The covered lanes that no early test has rejected.
  Tile tile() const;

 private:
  int size_ = 0;
  int runCount_ = 0;
  std::array<Run, kBatchQuads> runs_;
  std::array<QuadPlace, kBatchQuads> places_;
  std::array<QuadSample, kBatchQuads> samples_{};
  std::array<std::uint8_t, kBatchQuads> covered_{};
  std::array<std::uint8_t, kBatchQuads> live_{};
};

// Fills slots of a fragment program's input table for the quads of a batch.
class Interpolator {
 public:
  // `inputs` has the slot of each of the plan's varyings, and room for the quads of any later call.
  Interpolator(const DrawPlan& plan, std::span<const InputSlot> inputs);

  void feed(const QuadBatch& batch, const ShadedVertices& shaded) const;

 private:
  void feedBuiltIns(const QuadBatch& batch, const QuadBatch::Run& run, const CornerWeights* weights) const;

  const DrawPlan& plan_;
  std::vector<ir::Word*> varyings_;  // By column.
  // Each is null unless it is read.
  std::array<ir::Word*, 2> centre_{};
  std::array<ir::Word*, 2> depthAndW_{};
  std::array<ir::Word*, 2> pointCoord_{};
  ir::Word* frontFacing_ = nullptr;
  ir::Word* primitiveId_ = nullptr;
  bool readsBuiltIns_ = false;
};

}  // namespace fragstep::raster
