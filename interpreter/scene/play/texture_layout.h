#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/types/type.h"
#include "interpreter/engine/texture/texture.h"
#include "interpreter/scene/pictures/picture.h"

namespace fragstep {

struct TextureLayout {
  ir::Opaque sampler;
  bool vflip = true;  // Cube faces ignore it: their orientation is fixed by the cube.
  int layers = 0;     // In a single picture; 0 takes them to be square.
};

// Cuts one picture into faces, slices or layers, or takes one from each picture. Throws InputError at `name`.
TextureLevel layOutTexture(std::span<const Picture> pictures, const TextureLayout& layout, const std::string& name);

// Through (s, t) of a face, each from -1 to 1, by the table in the OpenGL specification.
std::array<double, 3> cubeDirection(std::size_t face, double s, double t);

// Shadertoy's own format for volumes.
bool startsLikeVolume(std::string_view bytes);
TextureLevel decodeVolume(std::string_view bytes, const std::string& name);

}  // namespace fragstep
