#pragma once

#include "interpreter/engine/texture/access.h"

// Samples by SamplerRules that no Filter expresses: each lane's level and filter are chosen first, and then read.
namespace fragstep {

bool needsFilterPerLane(const TextureAccess& access, const SamplerRules& rules);
void sampleByRules(const TextureAccess& access, const SamplerRules& rules);  // The access has its gradients.
SampleFootprint listTexelsByRules(const TextureAccess& access, const SamplerRules& rules);

}  // namespace fragstep
