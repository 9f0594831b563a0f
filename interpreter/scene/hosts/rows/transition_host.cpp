#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "core/frontends/common/survey.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/hosts/commented_uniforms.h"
#include "interpreter/scene/hosts/rows/rows.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace {

bool isGlTransition(std::string_view /*text*/, const Survey& survey) {
  const Survey::Function* entry = survey.function("transition");
  if (entry == nullptr || entry->returnType != "vec4" || entry->parameters != 1) return false;
  // A port from Shadertoy may keep its `mainImage` as a helper.
  return !hasAnotherEntry(survey) ||
         (survey.function("main") == nullptr && survey.lacksAny({"getFromColor", "getToColor"}));
}

// `value` is such as "0.4; // why", "vec2(1.0) in pixels" or "true". Empty if it is only a remark.
std::vector<double> defaultInComment(std::string_view value, std::string_view type) {
  const bool isVector = type.find("vec") != std::string_view::npos;
  if (isVector && value.find('(') != std::string_view::npos) {
    value.remove_prefix(value.find('(') + 1);
    value = value.substr(0, value.find(')'));
  } else {
    value = value.substr(0, value.find_first_of(" \t;/("));
  }
  std::vector<double> numbers;
  try {
    numbers = parseNumbers(value);
  } catch (const InputError&) {
    return {};  // The uniform then gets the note for an unset one.
  }
  const int components = std::clamp(type.back() - '0', 1, 4);
  if (isVector && numbers.size() == 1) numbers.assign(static_cast<std::size_t>(components), double{numbers.front()});
  return numbers;
}

HostHeader readTransitionDefaults(const SourceFile& shader) {
  HostHeader header;
  header.parameters.push_back({.name = "progress", .initial = {0.5}, .least = {0}, .greatest = {1}});
  for (CommentedUniform uniform : findCommentedUniforms(shader.code())) {
    ShaderParameter parameter{.name = std::string(uniform.name)};
    if (uniform.type == "sampler2D") {
      parameter.picture = DefaultPicture::Second;
    } else if (dropPrefix(uniform.comment, "=")) {
      parameter.initial = defaultInComment(trimmed(uniform.comment), uniform.type);
      const bool holdsChannels = uniform.type == "vec3" || uniform.type == "vec4";
      parameter.colour = holdsChannels && lowerCase(uniform.name).find("colo") != std::string::npos;
    }
    header.parameters.push_back(std::move(parameter));
  }
  return header;
}

constexpr auto kTransitionEntries = std::to_array<HostEntry>({{"transition", "transition_main.glsl"}});
constexpr auto kTransitionPreludes = std::to_array<std::string_view>({"transition.glsl"});
constexpr auto kTransitionUniforms = std::to_array<HostUniform>({
    {"ratio", HostValue::Aspect},
    {.name = "from", .value = HostValue::Filtered, .picture = DefaultPicture::First},
    {.name = "to", .value = HostValue::Filtered, .picture = DefaultPicture::Second},
});

constexpr std::array kTransitionHosts{Host{.name = "transition",
                                           .title = "gl-transitions",
                                           .isToldBy = isGlTransition,
                                           .entries = kTransitionEntries,
                                           .readHeader = readTransitionDefaults,
                                           .preludes = kTransitionPreludes,
                                           .hasWebGlGuarantees = true,
                                           .uniforms = kTransitionUniforms,
                                           .borrowsUniforms = false,
                                           .wrap = Wrap::Clamp}};

}  // namespace

std::span<const Host> transitionHosts() { return kTransitionHosts; }

}  // namespace fragstep
