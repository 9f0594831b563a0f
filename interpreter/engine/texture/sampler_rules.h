#pragma once

#include "interpreter/engine/texture/access.h"

// Samples by SamplerRules that no Filter expresses: each lane's level and filter are chosen first, and then read.
namespace fragstep {

bool needsFilterPerLane(const TextureAccess& access, const SamplerRules& rules);
// Where a filter for each lane is needed, the access must have its gradients. Elsewhere these are plain reads.
void sampleByRules(const TextureAccess& access, const SamplerRules& rules);
SampleFootprint listTexelsByRules(const TextureAccess& access, const SamplerRules& rules);

}  // namespace fragstep
