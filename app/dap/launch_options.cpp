#include "app/dap/launch_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "app/cli/invocation_options.h"
#include "app/cli/shader_options.h"
#include "app/dap/request.h"
#include "core/support/spelling.h"

namespace fragstep::dap {
namespace {

constexpr auto kLaunchOnlyOptions = std::to_array<Option>(
    {{"--pixel", "X,Y", "The pixel to debug"}, kFragmentOption, kCornerOption, kVertexIdOption, kInstanceOption});
constexpr auto kRepeatedOptions = std::to_array<std::string_view>(
    {"--uniform", "--texture", "--input", "--include", "--define", "--key", "--attribute", "--fill"});
// The adapter's own attributes, and the attributes that every editor sends.
constexpr auto kOtherAttributes = std::to_array<std::string_view>(
    {"program", "file", "args", "cwd", "stopOnEntry", "stopAtEnd", "noDebug", "name", "type", "request"});

bool repeats(const Option& option) {
  return std::ranges::find(kRepeatedOptions, option.name) != kRepeatedOptions.end();
}

std::string attributeOf(const Option& option) {
  std::string name;
  for (std::size_t at = 2; at < option.name.size(); ++at) {
    name += option.name[at] == '-' ? static_cast<char>(std::toupper(option.name[++at])) : option.name[at];
  }
  return repeats(option) ? name + "s" : name;
}

std::string spellValue(const JsonNode& value, char separator = ',') {
  if (value.isObject()) value.failToBe("a string, a number or a list");
  if (!value.isList()) return value.isString() ? value.string() : compactJson(value.value());
  std::string text;
  for (const JsonNode& item : value.items()) text += (text.empty() ? "" : std::string(1, separator)) + spellValue(item);
  return text;
}

void addOptionWords(const Option& option, const JsonNode& value, std::vector<std::string>& words) {
  const auto add = [&](const std::string& text) {
    if (text.empty()) value.fail(fmt::format("'{}' must not be empty", value.key()));
    words.push_back(fmt::format("{}={}", option.name, text));
  };
  if (option.value.empty()) {
    if (value.boolean()) words.emplace_back(option.name);
  } else if (repeats(option) && value.isObject()) {
    for (const JsonNode& member : value.members()) add(fmt::format("{}={}", member.key(), spellValue(member)));
  } else if (repeats(option) && value.isList()) {
    for (const JsonNode& item : value.items()) add(spellValue(item));
  } else {
    add(spellValue(value, option.name == "--size" ? 'x' : ','));
  }
}

// Editors add attributes of their own, so only a likely misspelling is worth a warning.
std::vector<std::string> misspeltAttributes(const JsonNode& configuration, const std::vector<std::string>& attributes) {
  std::vector<std::string_view> known(attributes.begin(), attributes.end());
  known.insert(known.end(), kOtherAttributes.begin(), kOtherAttributes.end());
  std::vector<std::string> warnings;
  for (const JsonNode& member : configuration.members()) {
    if (std::ranges::find(known, member.key()) != known.end()) continue;
    const std::string suggestion = suggestName(member.key(), known);
    if (!suggestion.empty()) warnings.push_back(fmt::format("unknown attribute '{}'{}", member.key(), suggestion));
  }
  return warnings;
}

}  // namespace

LaunchOptions launchOptionsOf(const JsonNode& configuration) {
  std::vector<Option> options(shaderOptions().begin(), shaderOptions().end());
  options.insert(options.end(), kLaunchOnlyOptions.begin(), kLaunchOnlyOptions.end());
  std::vector<std::string> attributes;
  std::vector<std::string> words;
  for (const Option& option : options) {
    attributes.push_back(attributeOf(option));
    if (const std::optional<JsonNode> value = configuration.find(attributes.back())) {
      addOptionWords(option, *value, words);
    }
  }
  for (const JsonNode& word : itemsIn(configuration, "args")) words.push_back(spellValue(word));

  Arguments arguments = parseArguments({.file = FileArgument::Optional, .options = kLaunchOnlyOptions}, words);
  for (const std::string_view key : {"file", "program"}) {
    if (configuration.find(key)) arguments.file = textIn(configuration, key);
  }
  if (arguments.file.value_or("").empty()) throw UsageError("'program' must name the shader to debug");
  return {.arguments = arguments,
          .folder = textIn(configuration, "cwd"),
          .stopOnEntry = flagIn(configuration, "stopOnEntry"),
          .stopAtEnd = flagIn(configuration, "stopAtEnd", true),
          .noDebug = flagIn(configuration, "noDebug"),
          .warnings = misspeltAttributes(configuration, attributes)};
}

}  // namespace fragstep::dap
