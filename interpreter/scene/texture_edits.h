#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "interpreter/scene/player.h"

// Changes to what one pass's samplers read. The other passes keep their textures.
namespace fragstep {

// Replaces the picture that the passes of a system filter. The system must have that picture, with an alias.
void bindInputPicture(Scene& scene, const std::string& picture, std::vector<std::string> paths);

void setPassTexture(Scene& scene, std::size_t pass, const std::string& name, TextureInput input);

// The sampler keeps its type, its wrap mode and any filter that was chosen. The file decides the other options.
void bindPicture(Scene& scene, std::size_t pass, const SamplerInfo& sampler, const std::string& path);

// Where a picture goes when the user names no sampler: to the first sampler in use that lacks a texture, or else to the
// only sampler that reads a file. Null if there is no such sampler.
const SamplerInfo* samplerAwaitingPicture(const Scene& scene, std::size_t pass, std::span<const SamplerInfo> samplers);

}  // namespace fragstep
