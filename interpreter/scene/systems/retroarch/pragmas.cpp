#include "interpreter/scene/systems/retroarch/pragmas.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/text.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/systems/retroarch/preset.h"
#include "interpreter/scene/systems/system_limits.h"
#include "interpreter/scene/systems/text_lines.h"

namespace fragstep::retroarch {
namespace {

struct ChannelFormat {
  int bits;
  std::string_view suffix;
  Encoding encoding;
};

constexpr auto kChannelFormats = std::to_array<ChannelFormat>({{8, "UNORM", Encoding::Unorm8},
                                                               {8, "SRGB", Encoding::Srgb8},
                                                               {8, "UINT", Encoding::Uint8},
                                                               {8, "SINT", Encoding::Int8},
                                                               {16, "UNORM", Encoding::Unorm16},
                                                               {16, "UINT", Encoding::Uint16},
                                                               {16, "SINT", Encoding::Int16},
                                                               {16, "SFLOAT", Encoding::Float16},
                                                               {32, "UINT", Encoding::Uint32},
                                                               {32, "SINT", Encoding::Int32},
                                                               {32, "SFLOAT", Encoding::Float32}});

// By Vulkan's name, such as R16G16_SFLOAT.
ColourFormat formatNamed(std::string_view name, const Place& place) {
  if (name == "A2B10G10R10_UNORM_PACK32") return {Encoding::Unorm1010102};
  if (name == "A2B10G10R10_UINT_PACK32") return {Encoding::Uint1010102};
  for (const ChannelFormat& format : kChannelFormats) {
    std::string channels;
    for (int count = 1; count <= 4; ++count) {
      channels += fmt::format("{}{}", "RGBA"[count - 1], format.bits);
      if (name == fmt::format("{}_{}", channels, format.suffix)) return {format.encoding, count};
    }
  }
  throw InputError(place, fmt::format("'{:.80}' is no format of RetroArch's, such as R16G16B16A16_SFLOAT", name));
}

std::vector<std::string> samplersIn(const std::string& file, std::string_view text) {
  constexpr std::string_view kType = "sampler2D";
  std::vector<std::string> names;
  for (const TextLine& line : linesHolding(text, kType)) {
    if (!trimmed(line.text).starts_with("uniform")) continue;
    std::string declared(line.text.substr(0, line.text.find(';')));
    std::ranges::replace(declared, ',', ' ');
    std::string_view rest = declared;
    while (!rest.empty() && takeWord(rest) != kType) continue;
    while (!rest.empty()) {
      if (names.size() == limits::kPresetSamplers) {
        throw InputError(Place{file, line.number, 1},
                         fmt::format("more samplers than the limit of {}", limits::kPresetSamplers));
      }
      names.emplace_back(takeWord(rest));
    }
  }
  return names;
}

}  // namespace

Pragmas PragmaReader::read(const SceneSource& source) { return readFile(source, 0); }

void PragmaReader::addParameter(std::string_view words, const Place& place) {
  ShaderParameter parameter{.name = std::string(takeWord(words))};
  parameter.label = trimmed(takeQuoted(words));
  std::vector<double> numbers;
  while (const std::optional<double> number = leadingNumber(takeWord(words))) numbers.push_back(*number);
  if (numbers.size() < 3 || !parameterNames_.insert(parameter.name).second) return;
  if (parameters.size() == limits::kSystemParameters) {
    throw InputError(place, fmt::format("more parameters than the limit of {}", limits::kSystemParameters));
  }
  parameter.initial = {numbers[0]};
  parameter.least = {numbers[1]};
  parameter.greatest = {numbers[2]};
  if (numbers.size() > 3) parameter.step = numbers[3];
  parameters.push_back(std::move(parameter));
}

Pragmas PragmaReader::readFile(const SceneSource& source, std::size_t depth) {
  // The empty entry also ends a circle of includes.
  const auto [known, isNew] = known_.try_emplace(source.name);
  if (!isNew || depth > limits::kIncludeDepth) return known->second;
  if (known_.size() > limits::kPresetFiles) {
    throw InputError(source.name, fmt::format("more shaders and includes than the limit of {}", limits::kPresetFiles));
  }
  const std::string text = files_.read(source).text;
  Pragmas found{.samplers = samplersIn(source.name, text)};
  for (const TextLine& line : linesHolding(text, "#")) {
    std::string_view rest = line.text;
    const std::string_view directive = takeWord(rest);
    const std::string_view pragma = directive == "#pragma" ? takeWord(rest) : "";
    const Place place{source.name, line.number, 1};
    if (pragma == "parameter") addParameter(rest, place);
    if (pragma == "stage") found.hasStages |= rest.starts_with("vertex") || rest.starts_with("fragment");
    if (pragma == "name") found.name = takeWord(rest);
    if (pragma == "format") found.format = formatNamed(takeWord(rest), place);
    if (directive != "#include" && pragma != "include_optional") continue;
    const std::string path = joinPath(folderOf(source.path.empty() ? source.container : source.path), takeQuoted(rest));
    if (!isRegularFile(path)) {
      found.lacksInclude |= directive == "#include";
      continue;
    }
    const Pragmas included = readFile({.name = path, .path = path}, depth + 1);
    found.hasStages |= included.hasStages;
    found.lacksInclude |= included.lacksInclude;
    if (found.name.empty()) found.name = included.name;
    if (!found.format) found.format = included.format;
  }
  return known->second = found;
}

}  // namespace fragstep::retroarch
