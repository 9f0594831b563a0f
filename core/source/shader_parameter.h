#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fragstep {

// What a sampler reads while no texture is bound to it.
enum class DefaultPicture : std::uint8_t {
  None,
  White,
  Black,
  Transparent,
  FlatNormal,
  // Stand-ins, which fragstep draws in place of what the host would be showing:
  First,
  Second,
  Terminal,
  Sprite,
  Waveform,
  Spectrum,
};

// What a shader's text says about one of its uniforms, in a hint, a pragma, a comment or a header.
struct ShaderParameter {
  struct Choice {
    std::string label;
    double value = 0;

    bool operator==(const Choice&) const = default;
  };

  std::string name;   // Of the uniform, or of a member of a block.
  std::string label;  // Empty to show the name.
  std::string group;
  std::string description;

  std::vector<double> initial;  // The default, flat as in SceneInputs::uniforms. Empty to keep the initialiser's value.
  // The range has a number for each component, or one for all. It guides the controls, and limits no value.
  std::vector<double> least;
  std::vector<double> greatest;
  double step = 0;  // 0 for none.
  bool colour = false;
  bool srgb = false;       // The shader is given the linear values of the colour, or of the sampler's texels.
  bool ofProject = false;  // The default is in the host's project, as for Godot's `global uniform`.
  std::vector<Choice> choices;

  // Only for a sampler. An unset option is the host's.
  std::optional<bool> nearest;
  std::optional<bool> mipmaps;
  std::optional<bool> repeats;
  DefaultPicture picture = DefaultPicture::None;

  bool hasRange() const { return !least.empty() && !greatest.empty(); }
  bool operator==(const ShaderParameter&) const = default;
};

}  // namespace fragstep
