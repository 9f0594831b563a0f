#include "interpreter/scene/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/typed_text.h"
#include "core/system/read_file.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/named_choice.h"
#include "interpreter/scene/target_plan.h"

namespace fragstep {
namespace {

// Each list of names is in the order of its enum.
constexpr std::array<std::string_view, 4> kFilterNames{"nearest", "linear", "mipmap", "nearest-mipmap"};
constexpr std::array<std::string_view, 4> kWrapNames{"repeat", "clamp", "mirror", "border"};
constexpr std::array<std::string_view, 4> kDimensionNames{"1d", "2d", "3d", "cube"};

constexpr std::array<std::pair<std::string_view, int>, 12> kKeyNames{{{"backspace", 8},
                                                                      {"tab", 9},
                                                                      {"enter", 13},
                                                                      {"shift", 16},
                                                                      {"ctrl", 17},
                                                                      {"alt", 18},
                                                                      {"escape", 27},
                                                                      {"space", 32},
                                                                      {"left", 37},
                                                                      {"up", 38},
                                                                      {"right", 39},
                                                                      {"down", 40}}};

std::string lowerSetting(std::string_view text) { return lowerCase(trimmed(text)); }

int parseInteger(std::string_view text, int least, int most, std::string_view wanted) {
  const std::optional<std::int64_t> number = readWholeNumber(text, least, most);
  if (!number) failToParse(text, wanted);
  return static_cast<int>(*number);
}

std::vector<std::string_view> splitSetting(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

bool parseSwitch(std::string_view text) {
  const std::string word = lowerSetting(text);
  if (word != "true" && word != "1" && word != "false" && word != "0") failToParse(text, "true or false");
  return word == "true" || word == "1";
}

// Returns false if `option` is no option at all, and so part of the path.
bool readTextureOption(std::string_view option, TextureInput& input) {
  const std::size_t equals = option.find('=');
  const std::string key = lowerSetting(option.substr(0, equals));
  const std::string_view value = equals == std::string_view::npos ? "true" : option.substr(equals + 1);
  if (key == "srgb") {
    input.sampler.srgb = parseSwitch(value);
  } else if (key == "vflip") {
    input.sampler.vflip = parseSwitch(value);
  } else if (equals == std::string_view::npos) {
    return false;
  } else if (key == "filter") {
    input.sampler.filter = parseFilter(value);
  } else if (key == "wrap") {
    input.sampler.wrap = parseWrap(value);
  } else if (key == "compare") {
    input.sampler.comparison = parseComparison(value);
  } else if (key == "type") {
    input.dimension = parseDimension(value);
  } else if (key == "layers") {
    input.layers = parseInteger(value, 1, limits::kPictureSide, "a number of layers");
  } else {
    failToParse(key, "one of the options filter, wrap, srgb, vflip, type, layers, compare");
  }
  return true;
}

TextureInput parseTextureInput(std::string_view text) {
  TextureInput input;
  // Options are taken from the end, because a file's name may have commas too.
  while (!isRegularFile(std::string(text))) {
    const std::size_t comma = text.rfind(',');
    if (comma == std::string_view::npos || !readTextureOption(text.substr(comma + 1), input)) break;
    text = text.substr(0, comma);
  }
  const std::string prefix = lowerCase(text.substr(0, text.find(':') + 1));
  if (isRegularFile(std::string(text))) {
    input.paths.emplace_back(text);
  } else if (sameIgnoringCase(text, "keyboard")) {
    input.kind = TextureInput::Kind::Keyboard;
  } else if (prefix == "pass:" || prefix == "target:") {
    input.kind = TextureInput::Kind::Pass;
    input.name = text.substr(prefix.size());
  } else {
    for (const std::string_view path : splitSetting(text, ',')) {
      if (path.empty()) failToParse(text, "the path of a picture");
      allowPipe(input.paths.emplace_back(path));
    }
  }
  return input;
}

bool isPartOfUniform(const std::string& part, const std::string& whole) {
  return part.starts_with(whole + "[") || part.starts_with(whole + ".");
}

// `inputs` are the scene's or a draw's.
template <class Inputs>
void storeUniform(Inputs& inputs, const std::string& name, TypedValues values) {
  // Elements and fields are applied after the whole uniform, so their earlier values would otherwise win.
  std::erase_if(inputs.uniforms, [&](const auto& entry) { return isPartOfUniform(entry.first, name); });
  inputs.uniforms[name] = std::move(values.numbers);
  inputs.rgbUniforms.erase(name);
  if (values.rgbColours) inputs.rgbUniforms.insert(name);
}

std::optional<std::size_t> viewedOwnerOf(const Scene& scene, const std::string& name) {
  if (scene.inputs.draws.empty()) return std::nullopt;
  const std::size_t viewed = TargetPlan(scene).passShownBy(scene);
  return drawSetsUniform(scene, viewed, name) ? std::optional(viewed) : std::nullopt;
}

void setTypedUniform(Scene& scene, const std::string& name, TypedValues values) {
  if (const std::optional<std::size_t> owner = viewedOwnerOf(scene, name)) {
    return storeUniform(editDrawInputs(scene, *owner), name, std::move(values));
  }
  storeUniform(scene.inputs, name, std::move(values));
}

}  // namespace

std::pair<std::string, std::string_view> splitAssignment(std::string_view text, std::string_view form) {
  const std::size_t equals = text.find('=');
  const std::string_view name = trimmed(text.substr(0, equals));
  if (equals == std::string_view::npos || name.empty() || equals + 1 == text.size()) failToParse(text, form);
  return {std::string(name), text.substr(equals + 1)};
}

int parseKey(std::string_view text) {
  const std::string name = lowerSetting(text);
  if (name.size() == 1 && std::isalnum(static_cast<unsigned char>(name[0])) != 0) return std::toupper(name[0]);
  for (const auto& [known, code] : kKeyNames) {
    if (name == known) return code;
  }
  return parseInteger(text, 0, 255, "a key such as w, left or space, or a key code up to 255");
}

std::optional<Language> parseLanguage(std::string_view text) {
  const std::string name = lowerSetting(text);
  const std::optional<Language> language = languageNamed(name);
  if (!language && name != "auto") failToParse(text, fmt::format("one of auto, {}", fmt::join(kLanguageNames, ", ")));
  return language;
}

Filter parseFilter(std::string_view text) { return parseChoice<Filter>(text, kFilterNames); }
Wrap parseWrap(std::string_view text) { return parseChoice<Wrap>(text, kWrapNames); }
ir::Dimension parseDimension(std::string_view text) { return parseChoice<ir::Dimension>(text, kDimensionNames); }

std::string_view nameOf(Filter filter) { return kFilterNames.at(static_cast<std::size_t>(filter)); }
std::string_view nameOf(Wrap wrap) { return kWrapNames.at(static_cast<std::size_t>(wrap)); }
std::string_view nameOfDimension(ir::Dimension dimension) {
  return kDimensionNames.at(static_cast<std::size_t>(dimension));
}

void setMouse(Scene& scene, std::string_view text) {
  const std::vector<double> values = parseNumbers(text);
  if (values.size() != 2 && values.size() != 4) failToParse(text, "X,Y or X,Y,Z,W");
  scene.inputs.mouse = {};
  std::ranges::transform(values, scene.inputs.mouse.begin(), [](double value) { return static_cast<float>(value); });
}

bool drawSetsUniform(const Scene& scene, std::size_t pass, const std::string& name) {
  return std::ranges::any_of(drawInputsOf(scene, pass).uniforms, [&](const auto& entry) {
    return entry.first == name || isPartOfUniform(entry.first, name) || isPartOfUniform(name, entry.first);
  });
}

void setUniform(Scene& scene, std::string_view text) {
  const auto [name, values] = splitAssignment(text, "NAME=VALUES");
  const std::size_t colon = name.rfind(':');
  if (colon == std::string::npos) return setTypedUniform(scene, name, parseValues(values));
  TypedValues typed = parseValues(values);
  storeUniform(editDrawInputs(scene, passIndex(scene.code, name.substr(0, colon))), name.substr(colon + 1),
               std::move(typed));
}

void setUniform(Scene& scene, const std::string& name, std::vector<double> numbers) {
  setTypedUniform(scene, name, {std::move(numbers)});
}

void setTexture(Scene& scene, std::string_view text) {
  const auto [name, source] = splitAssignment(text, "NAME=PATH");
  const TextureInput input = parseTextureInput(source);
  const std::size_t colon = name.rfind(':');
  if (colon != std::string::npos) {
    TextureInput& own =
        scene.code.passes[passIndex(scene.code, name.substr(0, colon))].textures[name.substr(colon + 1)];
    own = replaceInput(own, input);
  } else {
    scene.textures[name] = replaceInput(scene.textures[name], input);
  }
}

void setInput(Scene& scene, std::string_view text) {
  const auto [name, expression] = splitAssignment(text, "NAME=EXPRESSION");
  scene.code.options.varyings[name] = expression;
}

void setDefine(Scene& scene, std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string name(trimmed(text.substr(0, equals)));
  if (name.empty() || (std::isalpha(static_cast<unsigned char>(name[0])) == 0 && name[0] != '_')) {
    failToParse(text, "NAME or NAME=VALUE");
  }
  scene.code.options.defines[name] = equals == std::string_view::npos ? "1" : text.substr(equals + 1);
}

}  // namespace fragstep
