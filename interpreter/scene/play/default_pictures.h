#pragma once

#include <string_view>

#include "core/source/shader_parameter.h"
#include "interpreter/engine/texture/texture.h"

namespace fragstep {

inline constexpr Size kTerminalCell{9, 18};

std::string_view describe(DefaultPicture picture);
bool isStandIn(DefaultPicture picture);        // Else the host itself would bind such a picture.
Colour plainColourOf(DefaultPicture picture);  // Of a picture that is no stand-in.

// Sound has a row for each of two channels, and as many samples as `hints` ask for.
Size sizeOfStandIn(DefaultPicture picture, Size sceneSize, const ShaderParameter* hints);

// `vflip` puts the picture's bottom in row 0.
TextureLevel drawStandIn(DefaultPicture picture, Size size, bool vflip);

}  // namespace fragstep
