#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/types/type.h"
#include "interpreter/engine/texture/texture.h"
#include "interpreter/scene/pictures/picture_file.h"

namespace fragstep {

struct TextureLayout {
  ir::Opaque sampler;
  bool vflip = true;  // Ignored for cube faces, whose orientation the cube fixes.
  int layers = 0;     // How many layers a single picture holds; 0 means square layers.
};

// Whether the sampler reads faces, slices or layers.
bool isLayered(ir::Opaque sampler);

// Cuts a single picture into faces, slices or layers; several pictures give one each. Throws InputError at `name`.
TextureLevel layOutTexture(std::span<const Picture> pictures, const TextureLayout& layout, const std::string& name);

// The direction through the point (s, t) of a face, each from -1 to 1, by the OpenGL specification's table.
std::array<double, 3> cubeDirection(std::size_t face, double s, double t);

// Shadertoy's own format for volumes.
bool startsLikeVolume(std::string_view bytes);
PictureShape measureVolume(std::string_view bytes, const std::string& name);
TextureLevel decodeVolume(std::string_view bytes, const std::string& name);

}  // namespace fragstep
