#pragma once

#include <optional>
#include <string>

#include "interpreter/engine/texture/footprint.h"
#include "interpreter/trace/replay/history.h"
#include "interpreter/trace/traced_run.h"

namespace fragstep {

// Nothing for an unbound sampler, or a question about a texture's size or levels.
std::optional<SampleFootprint> footprintOfSample(const Trace& trace, const TracedRun& run, int lane,
                                                 const TextureSample& sample);

// Such as "texels 3,4 (75%), 4,4 (25%)": the heaviest few, with their level and slice where that is not 0.
std::string summaryOf(const SampleFootprint& footprint);

}  // namespace fragstep
