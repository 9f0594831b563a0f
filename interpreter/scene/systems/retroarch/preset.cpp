#include "interpreter/scene/systems/retroarch/preset.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/support/error.h"
#include "core/support/text.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/systems/system_limits.h"
#include "interpreter/scene/systems/text_lines.h"

namespace fragstep::retroarch {
namespace {

struct Setting {
  std::string value;
  Place place;
  std::string folder;  // Of the file that it stands in.

  // A preset that RetroArch has saved starts a path with ":/" for RetroArch's own folder, which is above the preset.
  std::string path() const {
    if (!value.starts_with(":/") && !value.starts_with(":\\")) return joinPath(folder, value);
    std::string above = absolutePath(folder.empty() ? "." : folder);
    for (; folderOf(above).size() < above.size(); above = folderOf(above)) {
      if (std::string found = joinPath(above, value.substr(2)); isRegularFile(found)) return found;
    }
    return value;
  }
};
using Settings = std::map<std::string, Setting, std::less<>>;

struct PresetFile {
  Settings settings;
  std::vector<Setting> references;
};

// The key and the value; nothing for a comment or any other line.
std::optional<std::pair<std::string_view, std::string_view>> splitSetting(std::string_view line) {
  const std::size_t equals = line.find('=');
  const std::string_view key = trimmed(line.substr(0, equals));
  if (equals == std::string_view::npos || key.empty() || key.find_first_of(" \t#") != std::string_view::npos) return {};
  std::string_view rest = trimmed(line.substr(equals + 1));
  if (!rest.starts_with('"')) rest = rest.substr(0, rest.find('#'));
  return std::pair(key, takeQuoted(rest));
}

PresetFile parsePresetFile(std::string_view text, const std::string& name, const std::string& folder) {
  PresetFile file;
  for (const TextLine& line : linesHolding(text, "")) {
    std::string_view rest = trimmed(line.text);
    const Place place{name, line.number, 1};
    if (dropPrefix(rest, "#reference")) {
      file.references.push_back({std::string(takeQuoted(rest)), place, folder});
    } else if (const auto setting = splitSetting(rest)) {
      // RetroArch keeps the first of two settings with one key.
      file.settings.emplace(setting->first, Setting{std::string(setting->second), place, folder});
    }
  }
  return file;
}

class PresetReader {
 public:
  explicit PresetReader(const ReaderInput& input) : input_(input) {}

  Preset read() {
    const SceneSource& source = input_.source;
    addLayers(parsePresetFile(input_.text, source.name, folderOf(source.path.empty() ? source.container : source.path)),
              0);
    const Setting* count = find("shaders");
    if (count == nullptr) throw InputError(source.name, "no preset in this chain of #reference lines has 'shaders'");
    const double passes = numberOf(*count);
    if (passes < 1 || passes > limits::kPresetPasses) {
      throw InputError(count->place, fmt::format("a preset has from 1 to {} shaders", limits::kPresetPasses));
    }
    for (int index = 0; index < static_cast<int>(passes); ++index) preset_.passes.push_back(readPass(index, *count));
    if (const Setting* names = find("textures")) readTextures(*names);
    if (const Setting* feedback = find("feedback_pass")) preset_.feedbackPass = wholeNumberOf(*feedback);
    for (const Settings& layer : layers_) {
      for (const auto& [key, setting] : layer) {
        if (const std::optional<double> number = leadingNumber(setting.value)) preset_.numbers[key] = *number;
      }
    }
    return std::move(preset_);
  }

 private:
  void addLayers(PresetFile file, int depth) {
    for (const Setting& reference : file.references) {
      if (depth == limits::kPresetReferenceDepth || ++filesRead_ > limits::kPresetFiles) {
        throw InputError(reference.place,
                         fmt::format("#reference goes in a circle, or past the limit of {} deep and {} files",
                                     limits::kPresetReferenceDepth, limits::kPresetFiles));
      }
      const std::string path = reference.path();
      if (!isRegularFile(path)) throw InputError(reference.place, fmt::format("there is no preset '{}'", path));
      addLayers(parsePresetFile(input_.files.read({.name = path, .path = path}).text, path, folderOf(path)), depth + 1);
    }
    layers_.push_back(std::move(file.settings));
  }

  // Only the preset at the end of the first references describes passes. The others replace values and pictures.
  const Setting* find(std::string_view key) const {
    const auto found = layers_.front().find(key);
    return found == layers_.front().end() || found->second.value.empty() ? nullptr : &found->second;
  }
  const Setting* find(std::string_view key, int pass) const { return find(fmt::format("{}{}", key, pass)); }

  static double numberOf(const Setting& setting) {
    if (const std::optional<double> number = leadingNumber(setting.value)) return *number;
    throw InputError(setting.place, fmt::format("expected a number, but found '{:.80}'", setting.value));
  }
  static int wholeNumberOf(const Setting& setting) {
    return static_cast<int>(std::clamp(numberOf(setting), -1.0, 1e9));
  }

  // RetroArch passes over a value that it does not know.
  static std::optional<bool> switchOf(const Setting* setting) {
    if (setting == nullptr) return std::nullopt;
    if (setting->value == "true" || setting->value == "1") return true;
    return setting->value == "false" || setting->value == "0" ? std::optional(false) : std::nullopt;
  }

  static SamplerOptions optionsOf(bool linear, const Setting* mipmaps, const Setting* wrap) {
    SamplerOptions options{.filter = linear ? Filter::Linear : Filter::Nearest, .wrap = Wrap::Border};
    if (switchOf(mipmaps) == true) options.filter = linear ? Filter::Mipmap : Filter::NearestMipmap;
    const std::string mode = wrap != nullptr ? wrap->value : "";
    if (mode == "clamp_to_edge") options.wrap = Wrap::Clamp;
    if (mode == "repeat") options.wrap = Wrap::Repeat;
    if (mode == "mirrored_repeat") options.wrap = Wrap::Mirror;
    return options;
  }

  // A setting for both axes wins over that for one.
  const Setting* findForAxis(std::string_view key, char axis, int pass) const {
    const Setting* both = find(key, pass);
    return both != nullptr ? both : find(fmt::format("{}_{}", key, axis), pass);
  }

  Scale readScale(char axis, int pass) const {
    Scale scale;
    if (const Setting* kind = findForAxis("scale_type", axis, pass); kind != nullptr && kind->value != "source") {
      if (kind->value != "viewport" && kind->value != "absolute") {
        throw InputError(kind->place,
                         fmt::format("expected source, viewport or absolute, but found '{:.80}'", kind->value));
      }
      scale.kind = kind->value == "viewport" ? Scale::Kind::Viewport : Scale::Kind::Absolute;
    }
    if (const Setting* factor = findForAxis("scale", axis, pass)) scale.factor = numberOf(*factor);
    return scale;
  }

  PresetPass readPass(int index, const Setting& count) const {
    const Setting* shader = find("shader", index);
    if (shader == nullptr) {
      throw InputError(count.place,
                       fmt::format("the preset has {:.20} shaders, but no 'shader{}'", count.value, index));
    }
    PresetPass pass{.source = {.name = shader->path(), .path = shader->path()},
                    .place = shader->place,
                    .input = optionsOf(switchOf(find("filter_linear", index)) == true, find("mipmap_input", index),
                                       find("wrap_mode", index)),
                    .floatTarget = switchOf(find("float_framebuffer", index)) == true,
                    .srgbTarget = switchOf(find("srgb_framebuffer", index)) == true};
    if (const Setting* alias = find("alias", index)) pass.alias = alias->value;
    if (const Setting* modulus = find("frame_count_mod", index)) pass.frameCountModulus = wholeNumberOf(*modulus);
    if (findForAxis("scale_type", 'x', index) != nullptr || findForAxis("scale_type", 'y', index) != nullptr) {
      pass.scale = {readScale('x', index), readScale('y', index)};
    }
    return pass;
  }

  void readTextures(const Setting& names) {
    for (std::string_view rest = names.value; !rest.empty();) {
      const std::size_t end = std::min(rest.find(';'), rest.size());
      const std::string name(trimmed(rest.substr(0, end)));
      rest.remove_prefix(std::min(end + 1, rest.size()));
      if (name.empty()) continue;
      if (preset_.textures.size() == limits::kPresetTextures) {
        throw InputError(names.place, fmt::format("more textures than the limit of {}", limits::kPresetTextures));
      }
      TextureInput texture{.kind = TextureInput::Kind::Missing, .name = name};
      for (const Settings& layer : layers_) {
        const auto file = layer.find(name);
        if (file == layer.end()) continue;
        const std::string path = file->second.path();
        texture = isRegularFile(path) ? TextureInput{.paths = {path}}
                                      : TextureInput{.kind = TextureInput::Kind::Missing, .name = path};
      }
      texture.sampler =
          optionsOf(switchOf(find(name + "_linear")) != false, find(name + "_mipmap"), find(name + "_wrap_mode"));
      preset_.textures.emplace_back(name, std::move(texture));
    }
  }

  const ReaderInput& input_;
  std::vector<Settings> layers_;  // Each comes after those that it refers to.
  std::size_t filesRead_ = 0;
  Preset preset_;
};

}  // namespace

std::optional<double> leadingNumber(std::string_view text) {
  dropPrefix(text, "+");
  double number = 0;
  const bool read = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
  return read && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

bool looksLikePreset(std::string_view text) {
  const auto refers = [](const TextLine& line) { return trimmed(line.text).starts_with("#reference"); };
  const auto countsShaders = [](const TextLine& line) {
    const auto setting = splitSetting(line.text);
    return setting && setting->first == "shaders" && line.text.find(';') == std::string_view::npos;
  };
  return std::ranges::any_of(linesHolding(text, "#reference"), refers) ||
         std::ranges::any_of(linesHolding(text, "shaders"), countsShaders);
}

Preset readPreset(const ReaderInput& input) { return PresetReader(input).read(); }

}  // namespace fragstep::retroarch
