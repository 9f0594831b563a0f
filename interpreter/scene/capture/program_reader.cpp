#include "interpreter/scene/capture/program_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <string_view>
#include <utility>

#include "core/support/limits.h"
#include "core/support/text.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/capture/state_reader.h"

namespace fragstep::capture {
namespace {

constexpr std::size_t kLongestLabel = 48;

std::string_view valueOfMacro(std::string_view text, std::string_view name) {
  const std::string directive = fmt::format("#define {} ", name);
  const std::size_t at = text.find(directive);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + directive.size());
  return trimmed(text.substr(0, text.find('\n')));
}

// three.js leaves SHADER_NAME empty, or "unspecified", for a material with no name. Babylon.js and PixiJS add the stage
// to it.
std::string labelOf(std::string_view fragment) {
  std::string_view name = valueOfMacro(fragment, "SHADER_NAME");
  if (name.empty() || name == "unspecified") name = valueOfMacro(fragment, "SHADER_TYPE");
  dropPrefix(name, "fragment:");
  std::string label(name.substr(0, std::min(name.rfind("-fragment"), kLongestLabel)));
  std::ranges::replace_if(label, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  return label;
}

class ShaderNamer {
 public:
  explicit ShaderNamer(const JsonNode& index) : shaders_(index.at("shaders").items()) {}

  const JsonNode& shaderAt(const JsonNode& number) const {
    const JsonNode& shader = shaders_[static_cast<std::size_t>(number.integer(0, std::ssize(shaders_) - 1))];
    if (shader.string().size() > limits::kSourceBytes) shader.fail("a shader is longer than the limit for one");
    return shader;
  }

  // Programs that share a shader share its name too, so that one edit reaches them all.
  const SceneSource& sourceAt(const JsonNode& number, const std::string& stem, std::string_view extension) {
    const auto [known, isNew] = sources_.try_emplace({codeAt(number), extension});
    if (!isNew) return known->second;
    const int uses = ++usesOfStem_[{stem, extension}];
    // No label has a space, so a numbered name cannot meet another label.
    const std::string name = uses == 1 ? stem : fmt::format("{} {}", stem, uses);
    return known->second = {.name = fmt::format("{}.{}", name, extension), .text = shaderAt(number).string()};
  }

  const std::string& labelAt(const JsonNode& number) {
    const auto [known, isNew] = labels_.try_emplace(codeAt(number));
    if (isNew) known->second = labelOf(shaderAt(number).string());
    return known->second;
  }

 private:
  std::vector<JsonNode> shaders_;
  std::map<std::uint32_t, std::string> labels_;
  std::map<std::pair<std::uint32_t, std::string_view>, SceneSource> sources_;
  std::map<std::pair<std::string, std::string_view>, int> usesOfStem_;
};

}  // namespace

std::size_t CapturedProgram::setUniforms(const std::vector<JsonNode>& calls) {
  if (calls.empty()) return 0;
  for (const JsonNode& node : calls) {
    UniformCall call{.name = node.at("name").string()};
    std::ranges::transform(node.at("values").items(), std::back_inserter(call.values), &JsonNode::number);
    // A shorter list leaves the rest of an array as it was.
    const auto earlier = calls_.find(std::exchange(times_[call.name], ++clock_));
    if (earlier != calls_.end() && earlier->second->values.size() <= call.values.size()) calls_.erase(earlier);
    calls_[clock_] = std::make_shared<const UniformCall>(std::move(call));
  }
  UniformCalls listed;
  for (const auto& [time, call] : calls_) listed.push_back(call);
  uniforms_ = std::make_shared<const UniformCalls>(std::move(listed));
  return calls_.size();
}

std::vector<CapturedProgram> readPrograms(const JsonNode& index) {
  ShaderNamer namer(index);
  std::vector<CapturedProgram> programs;
  for (const JsonNode& node : index.at("programs").items()) {
    CapturedProgram& program = programs.emplace_back();
    program.label = namer.labelAt(node.at("fragment"));
    const std::string stem = program.label.empty() ? fmt::format("program{}", programs.size()) : program.label;
    program.vertex = namer.sourceAt(node.at("vertex"), stem, "vert");
    program.fragment = namer.sourceAt(node.at("fragment"), stem, "frag");
    std::map<std::string, int> locations;
    if (const auto attributes = node.find("attributes")) {
      for (const JsonNode& one : attributes->members()) locations[one.key()] = static_cast<int>(one.integer(0, 1024));
    }
    program.locations = std::make_shared<const std::map<std::string, int>>(std::move(locations));
  }
  return programs;
}

}  // namespace fragstep::capture
