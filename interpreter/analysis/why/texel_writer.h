#pragma once

#include <optional>
#include <string>

#include "interpreter/scene/player.h"
#include "interpreter/trace/replay/history.h"
#include "interpreter/trace/traced_run.h"

namespace fragstep {

// The pixel of another run that wrote a sampled texel.
struct TexelWriter {
  PassRun run;  // The last that had the target attached. An earlier draw may have written the pixel.
  std::string pass;
  Pixel pixel;
  std::size_t target = 0;  // An index into TargetPlan::all.
};

// `sample` comes from a trace of `traced`, which is a stage of the run `reader`. For a filtered sample, this is the
// nearest texel of the full-size level.
std::optional<TexelWriter> findTexelWriter(const TextureSample& sample, const TracedRun& traced, const Player& player,
                                           PassRun reader);

}  // namespace fragstep
