#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "core/source/json_node.h"
#include "interpreter/scene/scene.h"

// The parts of a scene that the window's controls can change, as single values that can be compared, carried over to
// another scene and stored.
namespace fragstep {

struct SettingName {
  enum class Kind : std::uint8_t {
    Size,
    Mediump,
    Uniform,
    Texture,
    Time,
    Frame,
    Mouse,
    Pass,
    Face,
    Varying,
    Entry,
    Include,
    Fill,
    Strings,  // Which of a program's strings are the shaders. It is applied before the parts of their draw.
    DrawPart,
    Viewpoint,
    StandIns,
    Hlsl2021
  };

  Kind kind = Kind::Size;
  std::string
      name;  // Of a uniform, sampler or varying; or an include folder, as escapePath gives it; or see drawSettingsOf.
  std::string pass;  // Of a draw or a sampler; empty for a texture that all passes share.

  auto operator<=>(const SettingName&) const = default;
};

// std::monostate stands for a setting with a name, or an entry point, that is not set. A texture's paths are absolute.
using SettingValue = std::variant<std::monostate, std::vector<double>, std::string, TextureInput>;
using SceneSettings = std::map<SettingName, SettingValue>;

SceneSettings settingsOf(const Scene& scene);
SceneSettings changesBetween(const SceneSettings& before, const SceneSettings& after);  // With the values of `after`.
SceneSettings overlaid(const SceneSettings& under, SceneSettings over);
void applySettings(const SceneSettings& settings, Scene& scene);  // Skips those of passes that the scene lacks.

// What command-line options set. An option may repeat the file's value, so `named` lists them too, as in "size" or
// "uniform gain".
SceneSettings settingsGiven(const Scene& file, const Scene& withOptions, const std::set<std::string>& named);

// Whether changing the setting edits a scene. The others change while the user plays or looks around.
bool isEdit(const SettingName& name);

std::string describe(const SceneSettings& settings);  // Such as "size 800x600, gain, time 2.5 s".

Json settingsToJson(const SceneSettings& settings);
SceneSettings settingsFromJson(const JsonNode& list);  // Throws InputError.

}  // namespace fragstep
