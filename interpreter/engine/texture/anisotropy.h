#pragma once

#include "interpreter/engine/texture/access.h"

// Anisotropic filtering: the mean of several samples, of a finer level, along the longer side of a pixel's footprint.
namespace fragstep {

bool isAnisotropic(const TextureAccess& access, const SamplerRules& rules);
void sampleAnisotropically(const TextureAccess& access, const SamplerRules& rules);  // The access has its gradients.
SampleFootprint listTexelsAnisotropically(const TextureAccess& access, const SamplerRules& rules);

}  // namespace fragstep
