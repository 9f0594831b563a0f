#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "interpreter/scene/systems/retroarch/preset.h"

// The textures, uniforms and attributes that RetroArch gives a chain's passes, under the names of each format. The
// scene must have the preset's passes first, in order.
namespace fragstep::retroarch {

void supplyGlslNames(const Preset& preset, Scene& scene);
// For a GLSL pass that has its other names. A sampler that RetroArch does not know stays on texture unit 0, which holds
// the pass's input.
void supplyUnknownSamplers(const Preset& preset, std::size_t pass, const std::vector<std::string>& samplers,
                           Scene& scene);
void supplySlangNames(const Preset& preset, Scene& scene);

}  // namespace fragstep::retroarch
