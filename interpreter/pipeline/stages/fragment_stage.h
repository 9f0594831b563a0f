#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "interpreter/pipeline/stages/colour_writer.h"
#include "interpreter/pipeline/stages/depth_stencil.h"
#include "interpreter/pipeline/stages/interpolation.h"

namespace fragstep::raster {

// What the workers of a draw share after rasterising: the fragment program, and the way to the targets.
struct FragmentPlan {
  FragmentPlan(const Draw& draw, const Targets& targets, bool observed);

  BoundProgram program;
  DepthStencil tests;
  std::vector<ColourWriter> writers;
  bool testsDiscarded;        // The shader asks for early_fragment_tests.
  std::uint32_t depthOutput;  // ir::kNone if the primitive's own depth is tested.
  bool testsEarly;            // The depth test can come before the shader, and no one could tell.
};

// Runs the fragment program on batches of quads, and lands the results. Each thread needs its own.
class FragmentShader {
 public:
  FragmentShader(const DrawPlan& plan, const FragmentPlan& fragments, const RunOptions& options,
                 TileObserver* observer);

  // The piece's part in `area` reaches the targets by the end of the next `flush`, and until then must not move.
  void draw(const Piece& piece, Box area, const ShadedVertices& shaded);
  void flush(const ShadedVertices& shaded);

  // The steps of `flush`, for following a single fragment.
  void shade(const QuadBatch& batch, const ShadedVertices& shaded);
  Four testedDepths(const QuadBatch& batch, int quad) const;
  Fate test(int lane, std::size_t pixel, float depth, bool frontFacing) const;
  const LaneMachine& machine() const { return machine_; }

 private:
  LaneMask testBatch(const LanePixels& pixels) const;

  const DrawPlan& plan_;
  const FragmentPlan& fragments_;
  TileObserver* observer_;
  LaneMachine machine_;
  Interpolator interpolator_;
  QuadBatch batch_;
};

}  // namespace fragstep::raster
