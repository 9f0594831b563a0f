#pragma once

#include <array>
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
  bool testsDiscarded;           // The shader asks for early_fragment_tests.
  std::uint32_t depthOutput;     // ir::kNone if the primitive's own depth is tested.
  std::uint32_t coverageOutput;  // The colour whose alpha turns samples off, or ir::kNone.
  int quadSpacing = 1;           // See DrawHooks.
  // Shortcuts, each taken only where no one could tell:
  bool testsEarly = false;  // The depth test comes before the shader.
  bool overwrites = false;  // Of a pixel's fragments that pass, only the last needs to run.
};

// Runs the fragment program on batches of quads, and lands the results. Each thread needs its own.
class FragmentShader {
 public:
  FragmentShader(const DrawPlan& plan, const FragmentPlan& fragments, const RunOptions& options,
                 TileObserver* observer);

  // The piece's part in `bin` reaches the targets by the end of the bin's `flush`, and until then must not move.
  void draw(const Piece& piece, Box bin, const ShadedVertices& shaded);
  void flush(Box bin, const ShadedVertices& shaded);

  // The steps of `flush`, for following a single fragment.
  void shade(QuadBatch batch, const ShadedVertices& shaded);
  Four testedDepths(QuadBatch batch, int quad, int sample) const;
  Fate test(int lane, std::size_t pixel, int sample, float depth, bool frontFacing) const;
  void write(LaneMask lanes, const LanePixels& pixels, const LaneSamples& samples) const;
  const LaneMachine& machine() const { return machine_; }

 private:
  void land(QuadBatch batch);
  Fate fateByShader(int lane, int sample) const;
  QuadSamples testQuad(QuadBatch batch, int quad, const LanePixels& pixels) const;

  const DrawPlan& plan_;
  const FragmentPlan& fragments_;
  TileObserver* observer_;
  LaneMachine machine_;
  Interpolator interpolator_;
  QuadQueue queue_;
  std::array<QuadPlace, kBatchQuads> places_;
  LaneSamples writtenSamples_{};  // Only of a multisampled draw.
};

}  // namespace fragstep::raster
