#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/engine/texture/texture.h"

namespace fragstep {

// How a texture is read. No compile depends on these. An unset option comes from the input that this one replaces,
// or else from the host.
struct SamplerOptions {
  std::optional<Filter> filter;
  std::optional<Wrap> wrap;
  std::optional<bool> srgb;
  std::optional<bool> vflip;             // Whether v = 0 is the picture's bottom row.
  std::optional<Comparison> comparison;  // For a shadow sampler.

  bool operator==(const SamplerOptions&) const = default;
};

// What a sampler or an SkSL child reads.
struct TextureInput {
  enum class Kind : std::uint8_t {
    File,      // `paths`: a picture, a picture for each face or layer, or for a child an SkSL file.
    Pass,      // The target called `name`, or else the first target of the pass of that name.
    Keyboard,  // Shadertoy's.
    Missing,   // Media that is not on disk, which `name` describes. It gets a stand-in.
    Picture,   // The pass system's picture called `name`.
  };

  Kind kind = Kind::File;
  std::vector<std::string> paths;
  std::string name;
  SamplerOptions sampler;
  std::optional<ir::Dimension> dimension;  // Decides the type of a Shadertoy channel.
  int layers = 0;                          // Of a 3D or array texture in one picture; 0 takes them to be square.
  bool lastFrame = false;  // Reads a pass's previous frame, even if the pass has already run in this one.

  bool operator==(const TextureInput&) const = default;
};
using TextureInputs = std::map<std::string, TextureInput>;

// `input`, with the options that it leaves unset taken from the one that it replaces.
TextureInput replaceInput(const TextureInput& replaced, TextureInput input);

}  // namespace fragstep
