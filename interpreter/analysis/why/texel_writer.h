#pragma once

#include <optional>
#include <string>

#include "interpreter/scene/player.h"
#include "interpreter/trace/replay/history.h"
#include "interpreter/trace/traced_run.h"

namespace fragstep {

// The pixel of another run that wrote a sampled texel.
struct TexelWriter {
  PassRun run;
  std::string pass;
  Pixel pixel;
};

// `sample` comes from a trace of `traced`, which is the player's chosen run. For a filtered sample, this is the
// nearest texel of the full-size level.
std::optional<TexelWriter> findTexelWriter(const TextureSample& sample, const TracedRun& traced, const Player& player);

}  // namespace fragstep
