#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/analysis/history/pixel_history.h"
#include "interpreter/analysis/why/flow_graph.h"

// From a pixel of a target to the fragments that were written or blended there.
namespace fragstep {

// Some channels of a pixel, as they are after some of the fragments in its history. A depth is channel 0.
struct PixelChannels {
  Player player;
  std::shared_ptr<const PixelHistory> history;
  std::size_t fragments = 0;
  std::vector<std::size_t> channels;
  SampleMask samples = kAllSamples;  // Of a multisampled colour: those whose mean this is.

  bool isDepth() const { return player.targets()[history->target].depth.has_value(); }
  std::vector<ir::Word> words() const;
  bool isFinite() const;
  // The same value at the moment when it was written; with no fragments if it is as the target began.
  PixelChannels whenWritten() const;

  // These are about the last of the fragments, of which there must be one.
  const LandedFragment& writer() const { return history->fragments[fragments - 1]; }
  bool mixes() const;               // Whether the earlier value goes into this one.
  SampleMask otherSamples() const;  // Those of `samples` that it does not write.
  PixelChannels before() const;
  std::string describeMixing() const;  // Such as "source * source alpha + target * (1 - source alpha)".
  // The fragment's run, with the values that it gave. A depth that the shader did not write has no values.
  GraphValues output(const AnalysisOptions& options) const;
};

// The output of the fragment shader that goes to a target; ir::kNone if none does.
std::uint32_t outputToTarget(const Player& player, std::size_t pass, std::size_t target);

// The fragment that brought a NaN or an infinity to the pixel, through any blending since.
std::optional<GraphValues> nonFiniteSourceOf(PixelChannels pixel, const AnalysisOptions& options);

}  // namespace fragstep
