#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/engine/pixels/invocation.h"
#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/scene/player.h"

namespace fragstep {

// One pixel of a target, with the depth and stencil that the draw tests. What the draw has no target for is absent.
struct PixelValue {
  std::optional<Colour> colour;
  std::optional<float> depth;
  std::optional<std::uint8_t> stencil;
  std::optional<Samples<Colour>> samples;  // Of a multisampled colour, which is their mean.

  bool operator==(const PixelValue&) const = default;
};

// A fragment that landed on a pixel.
struct LandedFragment {
  Invocation invocation;
  std::string pass;     // The name of its draw.
  bool onMesh = false;  // Otherwise the draw covers its target.
  Fate fate = Fate::Written;
  SampleMask samples = kAllSamples;  // Those that it writes, if it is written.
  bool frontFacing = true;
  BlendState blend;
  bool blended = false;
  // The target is left alone though the fragment is written: by the write mask, or since it shows another sample.
  bool masked = false;
  std::optional<Colour> colour;  // The shader's output for the target, before blending; absent if there is none.
  std::optional<float> depth;    // As tested.
  PixelValue before;
  PixelValue after;

  bool changesTarget() const { return fate == Fate::Written && !masked; }
};

struct PixelHistory {
  Pixel pixel;
  PassRun run;                            // The last draw that the history covers.
  std::size_t target = 0;                 // An index into TargetPlan::all.
  std::vector<std::size_t> draws;         // Those that have drawn on the target since it was cleared, in order.
  std::vector<LandedFragment> fragments;  // In draw order.
  PixelValue last;                        // What the pixel holds in the end.

  // These give indices into `fragments`, of one draw or of any.
  std::optional<std::size_t> visible(std::optional<std::size_t> draw = {}) const;  // The last that was written.
  // The visible fragment, or else the last whose shader's result a test or a discard threw away.
  std::optional<std::size_t> toStep(std::optional<std::size_t> draw = {}) const;
  std::optional<std::size_t> find(const Invocation& fragment) const;
};

// Replays one pixel through the draws that made the picture of `run`, or the given target up to that run. Throws
// InputError for a pixel outside the target, and what a render throws.
PixelHistory historyOfPixel(const Player& player, PassRun run, Pixel pixel, const PlayOptions& options,
                            std::optional<std::size_t> target = {});

std::string_view describeFate(Fate fate);  // Such as "failed the depth test".
std::string describeSamples(
    const LandedFragment& fragment);  // Such as "3 of 4 samples"; empty if it writes all or none.

}  // namespace fragstep
