#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "interpreter/pipeline/stages/quads.h"
#include "interpreter/pipeline/stages/wide_loops.h"

namespace fragstep::raster {

// The weights of a primitive's second and third corner at a quad.
struct CornerWeights {
  std::array<Four, 2> smooth;
  std::array<Four, 2> linear;
  Four inverseW;
};

CornerWeights weigh(const Quad& quad);

// Fills slots of a fragment program's input table for the quads of a batch.
class Interpolator {
 public:
  // `inputs` has the slot of each of the plan's varyings, and room for the quads of any later call.
  Interpolator(const DrawPlan& plan, std::span<const InputSlot> inputs);

  void feed(QuadBatch batch, const ShadedVertices& shaded) const;

 private:
  struct BatchWeights {
    LaneWeights smooth;
    LaneWeights linear;
    std::array<Four, kBatchQuads> inverseW;
  };

  // `run` has successive quads of one piece, the first of them in `lane`.
  void feedRun(QuadBatch run, std::size_t lane, const BatchWeights& weights, const ShadedVertices& shaded) const;
  void feedBuiltIns(QuadBatch run, std::size_t lane, const BatchWeights& weights) const;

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
