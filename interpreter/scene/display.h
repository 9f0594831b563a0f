#pragma once

#include <string>

#include "interpreter/engine/pixels/frame.h"
#include "interpreter/scene/compiled_scene.h"
#include "interpreter/scene/pictures/picture.h"

namespace fragstep {

// What the host would show for a pixel that was not discarded: within 0..1, and with straight alpha.
Colour shownColour(Colour output, AlphaMode alpha);

// Discarded pixels are transparent, or black where the host ignores alpha.
Picture shownPicture(const Frame& frame, const CompiledPass& pass);

// PNG gets the shown picture; EXR and .npy get the output untouched. Atomic; throws InputError.
void writeFrame(const std::string& path, const Frame& frame, const CompiledPass& pass);

}  // namespace fragstep
