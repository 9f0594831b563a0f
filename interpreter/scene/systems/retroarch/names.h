#pragma once

#include "interpreter/scene/systems/retroarch/preset.h"

// The textures, uniforms and attributes that RetroArch gives a chain's passes, under the names of each format. The
// scene must have the preset's passes first, in order.
namespace fragstep::retroarch {

void supplyGlslNames(const Preset& preset, Scene& scene);
void supplySlangNames(const Preset& preset, Scene& scene);

}  // namespace fragstep::retroarch
