#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "interpreter/scene/systems/readers.h"

// A .glslp or .slangp file, with the presets that it refers to.
namespace fragstep::retroarch {

struct Scale {
  enum class Kind : std::uint8_t { Source, Viewport, Absolute };

  Kind kind = Kind::Source;
  double factor = 1;

  bool operator==(const Scale&) const = default;
};

struct PresetPass {
  SceneSource source;
  Place place;  // Of the line that names the shader.
  std::string alias;
  SamplerOptions input{.filter = Filter::Nearest, .wrap = Wrap::Border};  // How the pass before is read.
  std::optional<std::array<Scale, 2>> scale;
  bool floatTarget = false;
  bool srgbTarget = false;
  int frameCountModulus = 0;  // 0 for none.
};

struct Preset {
  std::vector<PresetPass> passes;
  std::vector<std::pair<std::string, TextureInput>> textures;
  std::map<std::string, double> numbers;  // Every setting that is a number. One may be the value of a parameter.
  std::optional<int> feedbackPass;
};

bool looksLikePreset(std::string_view text);
Preset readPreset(const ReaderInput& input);  // Throws InputError.

// The number that `text` starts with, as C's strtod reads it.
std::optional<double> leadingNumber(std::string_view text);

}  // namespace fragstep::retroarch
