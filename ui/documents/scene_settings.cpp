#include "ui/documents/scene_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "interpreter/scene/embedded/embedded_scene.h"
#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/pictures/picture.h"
#include "ui/documents/draw_settings.h"
#include "ui/documents/stored_path.h"

namespace fragstep {
namespace {

using SettingKind = SettingName::Kind;
using SettingNumbers = std::vector<double>;

struct SettingKindInfo {
  SettingKind kind;
  std::string_view key;  // In stored files.
  bool isEdit;
};

constexpr auto kSettingKinds = std::to_array<SettingKindInfo>({
    {SettingKind::Size, "size", true},
    {SettingKind::Mediump, "mediump", true},
    {SettingKind::Uniform, "uniform", true},
    {SettingKind::Texture, "texture", true},
    {SettingKind::Time, "time", false},
    {SettingKind::Frame, "frame", false},
    {SettingKind::Mouse, "mouse", false},
    {SettingKind::Pass, "pass", false},
    {SettingKind::Face, "face", false},
    {SettingKind::Varying, "input", true},
    {SettingKind::Entry, "entry", true},
    {SettingKind::Include, "include", true},
    {SettingKind::Fill, "fill", true},
    {SettingKind::Strings, "shader", true},
    {SettingKind::DrawPart, "draw", true},
    {SettingKind::Viewpoint, "camera", false},
    {SettingKind::StandIns, "stand-ins", true},
    {SettingKind::Hlsl2021, "hlsl-2021", true},
});

const SettingKindInfo& infoOfSetting(SettingKind kind) {
  return *std::ranges::find(kSettingKinds, kind, &SettingKindInfo::kind);
}

template <class... Number>
SettingNumbers settingNumbers(Number... numbers) {
  return {static_cast<double>(numbers)...};
}

void addTextureSettings(const TextureInputs& textures, const std::string& pass, SceneSettings& settings) {
  for (auto [name, input] : textures) {
    for (std::string& path : input.paths) path = lastingPath(path);
    settings[{SettingKind::Texture, name, pass}] = std::move(input);
  }
}

// By their bits, since a uniform that is NaN must equal itself.
bool isSameSetting(const SettingValue& first, const SettingValue& second) {
  const auto* numbers = std::get_if<SettingNumbers>(&first);
  const auto* others = std::get_if<SettingNumbers>(&second);
  if (numbers == nullptr || others == nullptr) return first == second;
  const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
  return std::ranges::equal(*numbers, *others, {}, bits, bits);
}

template <class Value>
void setOrErase(std::map<std::string, Value>& map, const std::string& name, const SettingValue& value) {
  if (const auto* set = std::get_if<Value>(&value)) {
    map[name] = *set;
  } else {
    map.erase(name);
  }
}

void applyIncludeFolder(const std::string& folder, bool isSet, std::vector<std::string>& folders) {
  const auto isThat = [&](const std::string& other) { return lastingPath(other) == folder; };
  if (!isSet) std::erase_if(folders, isThat);
  if (isSet && std::ranges::none_of(folders, isThat)) folders.push_back(folder);
}

void applySetting(const SettingName& name, const SettingValue& value, Scene& scene) {
  const auto number = [&](std::size_t index) { return std::get<SettingNumbers>(value).at(index); };
  const auto whole = [&](std::size_t index) { return static_cast<int>(number(index)); };
  const bool isSet = !std::holds_alternative<std::monostate>(value);
  switch (name.kind) {
    case SettingKind::Size: scene.inputs.size = {whole(0), whole(1)}; break;
    case SettingKind::Mediump: scene.code.options.mediump16 = whole(0) == 16; break;
    case SettingKind::Uniform:
      if (name.pass.empty()) {
        setOrErase(scene.inputs.uniforms, name.name, value);
      } else if (const std::optional<std::size_t> pass = findPass(scene.code, name.pass)) {
        setOrErase(editDrawInputs(scene, *pass).uniforms, name.name, value);
      }
      break;
    case SettingKind::Texture:
      if (name.pass.empty()) setOrErase(scene.textures, name.name, value);
      for (Pass& pass : scene.code.passes) {
        if (pass.name == name.pass) setOrErase(pass.textures, name.name, value);
      }
      break;
    case SettingKind::Time: scene.inputs.time = number(0); break;
    case SettingKind::Frame: scene.view.frame = whole(0); break;
    case SettingKind::Mouse:
      for (std::size_t index = 0; index < scene.inputs.mouse.size(); ++index) {
        scene.inputs.mouse[index] = static_cast<float>(number(index));
      }
      break;
    case SettingKind::Pass:
      if (findPass(scene.code, std::get<std::string>(value))) scene.view.pass = std::get<std::string>(value);
      break;
    case SettingKind::Face: scene.view.face = whole(0); break;
    case SettingKind::DrawPart:
      if (const std::optional<std::size_t> pass = findPass(scene.code, name.pass)) {
        applyDrawSetting(scene, *pass, name.name, isSet ? std::optional(std::get<std::string>(value)) : std::nullopt);
      }
      break;
    case SettingKind::Viewpoint:
      scene.inputs.camera = {number(0), number(1), number(2), number(3), {number(4), number(5), number(6)}};
      break;
    case SettingKind::StandIns: scene.inputs.standIns = whole(0) != 0; break;
    case SettingKind::Hlsl2021: scene.code.options.hlsl2021 = isSet; break;
    case SettingKind::Varying: setOrErase(scene.code.options.varyings, name.name, value); break;
    case SettingKind::Fill: setOrErase(scene.code.options.fills, name.name, value); break;
    case SettingKind::Strings:
      if (const auto* both = std::get_if<std::string>(&value); both != nullptr && both->find('\n') != both->npos)
        restoreStrings(scene, {both->substr(0, both->find('\n')), both->substr(both->find('\n') + 1)});
      break;
    case SettingKind::Entry: scene.code.options.entry = isSet ? std::get<std::string>(value) : ""; break;
    case SettingKind::Include:
      applyIncludeFolder(unescapePath(name.name), isSet, scene.code.options.includeFolders);
      break;
  }
}

std::string describeSetting(const SettingName& name, const SettingValue& value) {
  const auto* numbers = std::get_if<SettingNumbers>(&value);
  std::string key(infoOfSetting(name.kind).key);
  switch (name.kind) {
    case SettingKind::Size: return fmt::format("size {}", fmt::join(*numbers, "x"));
    case SettingKind::Uniform:
    case SettingKind::Varying:
    case SettingKind::Fill:
    case SettingKind::Texture: return name.name;
    case SettingKind::Strings: return "choice of shader";
    case SettingKind::DrawPart: return name.name == "vertex" ? "vertex shader" : name.name;
    case SettingKind::Hlsl2021: return "HLSL 2021";
    case SettingKind::Entry: return "entry point";
    case SettingKind::Include: return "include folders";
    case SettingKind::Time: return fmt::format("time {:.2f} s", numbers->front());
    case SettingKind::Mediump:
    case SettingKind::Frame:
    case SettingKind::Face: return fmt::format("{} {}", key, numbers->front());
    case SettingKind::Viewpoint:
    case SettingKind::StandIns:
    case SettingKind::Mouse:
    case SettingKind::Pass: break;
  }
  return key;
}

SettingNumbers settingNumbersAt(const JsonNode& node, std::size_t fewest, std::size_t most) {
  SettingNumbers numbers;
  for (const JsonNode& item : node.items()) numbers.push_back(item.number());
  if (numbers.size() < fewest || numbers.size() > most) node.fail("this has the wrong number of values");
  return numbers;
}

SettingNumbers wholeSettingAt(const JsonNode& node, std::size_t count, int least, int most) {
  for (const JsonNode& item : node.items()) item.integer(least, most);
  return settingNumbersAt(node, count, count);
}

Json storedTexture(const TextureInput& input) {
  Json json = Json::object();
  for (const std::string& path : input.paths) json["files"].push_back(escapePath(path));
  if (input.kind == TextureInput::Kind::Pass) json["pass"] = input.name;
  if (input.kind == TextureInput::Kind::Missing) json["missing"] = input.name;
  if (input.kind == TextureInput::Kind::Picture) json["picture"] = input.name;
  if (input.kind == TextureInput::Kind::Keyboard) json["keyboard"] = true;
  writeTextureOptions(input, json);
  return json;
}

TextureInput storedTextureAt(const JsonNode& node) {
  TextureInput input;
  if (const auto pass = node.find("pass")) {
    input = {.kind = TextureInput::Kind::Pass, .name = pass->string()};
  } else if (const auto missing = node.find("missing")) {
    input = {.kind = TextureInput::Kind::Missing, .name = missing->string()};
  } else if (const auto picture = node.find("picture")) {
    input = {.kind = TextureInput::Kind::Picture, .name = picture->string()};
  } else if (node.find("keyboard")) {
    input.kind = TextureInput::Kind::Keyboard;
  } else {
    for (const JsonNode& path : node.at("files").items()) input.paths.push_back(unescapePath(path.string()));
    if (input.paths.empty()) node.at("files").failToBe("a list of paths");
  }
  readTextureOptions(node, input);
  return input;
}

SettingNumbers cameraSettingAt(const JsonNode& node) {
  SettingNumbers numbers = settingNumbersAt(node, 7, 7);
  const bool finite = std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
  if (!finite || numbers[2] <= 0 || numbers[3] <= 0 || numbers[3] >= 180) node.fail("this is no camera");
  return numbers;
}

// Tried out here, so that applying it later cannot fail.
std::string drawSettingAt(const JsonNode& item) {
  const std::string& name = item.at("name").string();
  std::string text = item.at("value").string();
  try {
    Scene scene{.code = {.passes = {Pass()}}};
    applyDrawSetting(scene, 0, name, text);
  } catch (const InputError& error) {
    item.at("value").fail(error.problem().message);
  }
  return text;
}

SettingValue settingValueAt(SettingKind kind, const JsonNode& item) {
  const bool canBeUnset = kind == SettingKind::DrawPart || kind == SettingKind::Varying || kind == SettingKind::Entry ||
                          kind == SettingKind::Include || kind == SettingKind::Hlsl2021 ||
                          kind == SettingKind::Uniform || kind == SettingKind::Texture || kind == SettingKind::Fill ||
                          kind == SettingKind::Strings;
  if (canBeUnset && !item.find("value")) return {};
  const JsonNode node = item.at("value");
  switch (kind) {
    case SettingKind::Size: {
      SettingNumbers sides = wholeSettingAt(node, 2, 1, limits::kPictureSide);
      checkPictureSize({static_cast<int>(sides[0]), static_cast<int>(sides[1])}, node.fileName());
      return sides;
    }
    case SettingKind::Mediump: return wholeSettingAt(node, 1, 16, 32);
    case SettingKind::Uniform: return settingNumbersAt(node, 0, limits::kTypeSlots);
    case SettingKind::Texture: return storedTextureAt(node);
    case SettingKind::Time: return settingNumbersAt(node, 1, 1);
    case SettingKind::Frame: return wholeSettingAt(node, 1, 0, limits::kFrames);
    case SettingKind::Mouse: return settingNumbersAt(node, 4, 4);
    case SettingKind::Face: return wholeSettingAt(node, 1, 0, 5);
    case SettingKind::Viewpoint: return cameraSettingAt(node);
    case SettingKind::StandIns: return wholeSettingAt(node, 1, 0, 1);
    case SettingKind::DrawPart: return drawSettingAt(item);
    case SettingKind::Hlsl2021:
    case SettingKind::Include: return settingNumbersAt(node, 0, 0);
    case SettingKind::Varying:
    case SettingKind::Fill:
    case SettingKind::Strings:
    case SettingKind::Entry:
    case SettingKind::Pass: break;
  }
  return node.string();
}

}  // namespace

SceneSettings settingsOf(const Scene& scene) {
  const SceneInputs& inputs = scene.inputs;
  const bool showsImage =
      scene.code.passes.empty() || (!scene.system && scene.view.pass == scene.code.passes.back().name);
  SceneSettings settings{
      {{SettingKind::Size}, settingNumbers(inputs.size.width, inputs.size.height)},
      {{SettingKind::Mediump}, settingNumbers(scene.code.options.mediump16 ? 16 : 32)},
      {{SettingKind::Time}, settingNumbers(inputs.time)},
      {{SettingKind::Frame}, settingNumbers(std::min<int>(scene.view.frame, limits::kFrames))},
      {{SettingKind::Mouse}, SettingNumbers(inputs.mouse.begin(), inputs.mouse.end())},
      {{SettingKind::Pass}, showsImage ? std::string() : scene.view.pass},
      {{SettingKind::Face}, settingNumbers(scene.view.face)},
  };
  for (const auto& [name, values] : inputs.uniforms) settings[{SettingKind::Uniform, name}] = values;
  for (const auto& [pass, draw] : inputs.draws) {
    for (const auto& [name, values] : draw.uniforms) settings[{SettingKind::Uniform, name, pass}] = values;
  }
  const CompileOptions& options = scene.code.options;
  for (const auto& [name, expression] : options.varyings) settings[{SettingKind::Varying, name}] = expression;
  for (const auto& [name, text] : options.fills) settings[{SettingKind::Fill, name}] = text;
  if (programSourceOf(scene) != nullptr) {
    const StringChoice strings = chosenStringsOf(scene);
    settings[{SettingKind::Strings}] = strings.fragment + "\n" + strings.vertex;
  }
  if (options.hlsl2021) settings[{SettingKind::Hlsl2021}] = SettingNumbers();
  if (!options.entry.empty()) settings[{SettingKind::Entry}] = options.entry;
  for (const std::string& folder : options.includeFolders)
    settings[{SettingKind::Include, escapePath(lastingPath(folder))}] = SettingNumbers();
  const Camera& camera = inputs.camera;
  settings[{SettingKind::Viewpoint}] = settingNumbers(camera.yaw, camera.pitch, camera.distance, camera.fieldOfView,
                                                      camera.target[0], camera.target[1], camera.target[2]);
  settings[{SettingKind::StandIns}] = settingNumbers(inputs.standIns ? 1 : 0);
  // The draws of a system or a capture follow its file.
  for (std::size_t pass = 0; pass < scene.code.passes.size() && !scene.system && !scene.capture; ++pass) {
    for (const auto& [name, text] : drawSettingsOf(scene, pass))
      settings[{SettingKind::DrawPart, name, scene.code.passes[pass].name}] = text;
  }
  addTextureSettings(scene.textures, "", settings);
  for (const Pass& pass : scene.code.passes) addTextureSettings(pass.textures, pass.name, settings);
  return settings;
}

SceneSettings changesBetween(const SceneSettings& before, const SceneSettings& after) {
  SceneSettings changes;
  for (const auto& [name, value] : after) {
    const auto old = before.find(name);
    if (!isSameSetting(old != before.end() ? old->second : SettingValue(), value)) changes[name] = value;
  }
  for (const auto& [name, value] : before) {
    if (!after.contains(name) && !std::holds_alternative<std::monostate>(value)) changes[name] = {};
  }
  return changes;
}

SceneSettings overlaid(const SceneSettings& under, SceneSettings over) {
  over.insert(under.begin(), under.end());
  return over;
}

void applySettings(const SceneSettings& settings, Scene& scene) {
  for (const auto& [name, value] : settings) applySetting(name, value, scene);
}

SceneSettings settingsGiven(const Scene& file, const Scene& withOptions, const std::set<std::string>& named) {
  SceneSettings given = settingsOf(withOptions);
  const SceneSettings changes = changesBetween(settingsOf(file), given);
  std::erase_if(given, [&](const auto& setting) {
    const SettingName& name = setting.first;
    return !named.contains(std::string(infoOfSetting(name.kind).key) + (name.name.empty() ? "" : " " + name.name));
  });
  return overlaid(given, changes);
}

bool isEdit(const SettingName& name) { return infoOfSetting(name.kind).isEdit; }

std::string describe(const SceneSettings& settings) {
  constexpr std::size_t kMostNamed = 6;
  std::vector<std::string> parts;
  for (const auto& [name, value] : settings) {
    std::string part = describeSetting(name, value);
    if (parts.empty() || parts.back() != part) parts.push_back(std::move(part));
  }
  const std::size_t named = std::min(parts.size(), kMostNamed);
  const std::string more = parts.size() > named ? fmt::format(" and {} more", parts.size() - named) : "";
  parts.resize(named);
  return fmt::format("{}{}", fmt::join(parts, ", "), more);
}

Json settingsToJson(const SceneSettings& settings) {
  Json list = Json::array();
  for (const auto& [name, value] : settings) {
    Json item{{"kind", std::string(infoOfSetting(name.kind).key)}};
    if (!name.name.empty()) item["name"] = name.name;
    if (!name.pass.empty()) item["pass"] = name.pass;
    if (const auto* text = std::get_if<std::string>(&value)) item["value"] = *text;
    if (const auto* texture = std::get_if<TextureInput>(&value)) item["value"] = storedTexture(*texture);
    if (const auto* numbers = std::get_if<SettingNumbers>(&value)) {
      item["value"] = Json::array();
      for (const double number : *numbers) {
        item["value"].push_back(std::isfinite(number) ? Json(number) : floatToJson(static_cast<float>(number)));
      }
    }
    list.push_back(std::move(item));
  }
  return list;
}

SceneSettings settingsFromJson(const JsonNode& list) {
  SceneSettings settings;
  for (const JsonNode& item : list.items()) {
    const auto known = std::ranges::find(kSettingKinds, item.at("kind").string(), &SettingKindInfo::key);
    if (known == kSettingKinds.end()) item.at("kind").failToBe("a kind of setting");
    SettingName name{known->kind};
    if (const auto text = item.find("name")) name.name = text->string();
    if (const auto text = item.find("pass")) name.pass = text->string();
    settings[name] = settingValueAt(name.kind, item);
  }
  return settings;
}

}  // namespace fragstep
