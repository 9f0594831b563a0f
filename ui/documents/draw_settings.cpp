#include "ui/documents/draw_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cstdint>

#include "core/support/text.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/embedded/embedded_scene.h"
#include "interpreter/scene/meshes/attribute_feed.h"
#include "interpreter/scene/meshes/mesh.h"
#include "interpreter/scene/scene_limits.h"
#include "interpreter/scene/typed_values.h"
#include "ui/documents/stored_path.h"

namespace fragstep {
namespace {

constexpr std::string_view kCustomForm = "custom";
constexpr std::string_view kAttributeSetting = "attribute ";
// These stand for a vertex shader that has no path. A stored path is absolute, so it cannot be taken for either.
constexpr std::string_view kMadeVertexShader = "made";
constexpr std::string_view kInlineVertexShader = "inline";

std::string vertexSettingOf(const VertexCode& vertex) {
  if (!vertex.source) return std::string(kMadeVertexShader);
  return vertex.source->path.empty() ? std::string(kInlineVertexShader) : escapePath(lastingPath(vertex.source->path));
}

// The choice among a program's strings is a setting of its own.
bool isStringOfProgram(const std::optional<VertexCode>& vertex) {
  return vertex && vertex->source && isProgramPart(*vertex->source);
}

void applyVertexSetting(std::optional<VertexCode>& vertex, const std::optional<std::string>& text) {
  if (!text && isStringOfProgram(vertex)) return;
  if (!text) return vertex.reset();
  if (*text == kInlineVertexShader || (vertex && vertexSettingOf(*vertex) == *text)) return;
  vertex.emplace();
  if (*text != kMadeVertexShader) vertex->source = {.name = unescapePath(*text), .path = unescapePath(*text)};
}

std::uint32_t instancesOf(std::string_view text) {
  const std::optional<std::int64_t> count = readWholeNumber(text, 0, limits::kDrawInstances);
  if (!count) failToParse(text, fmt::format("up to {} instances", limits::kDrawInstances));
  return static_cast<std::uint32_t>(*count);
}

}  // namespace

std::span<const StateChoice> stateChoices() {
  static constexpr auto kDepthTests = std::to_array<std::string_view>({"less", "lequal", "greater", "always", "off"});
  static constexpr std::array kChoices{
      StateChoice{"depth-test", "Depth test", kDepthTests,
                  [](DrawState& state, std::string_view form) { setDepthTest(state.depth, form); },
                  [](const DrawState& state) { return nameOfDepthTest(state.depth); }},
      StateChoice{"cull", "Cull", kCullNames,
                  [](DrawState& state, std::string_view form) { state.cull = parseCull(form); },
                  [](const DrawState& state) { return nameOf(state.cull); }},
      StateChoice{"blend", "Blend", kBlendNames,
                  [](DrawState& state, std::string_view form) { state.blend = parseBlend(form); },
                  [](const DrawState& state) { return nameOfBlend(state.blend).value_or(kCustomForm); }},
  };
  return kChoices;
}

std::map<std::string, std::string> drawSettingsOf(const Scene& scene, std::size_t pass) {
  std::map<std::string, std::string> settings;
  const DrawInputs& draw = drawInputsOf(scene, pass);
  if (const std::optional<VertexCode>& vertex = scene.code.passes[pass].vertex; vertex && !isStringOfProgram(vertex))
    settings["vertex"] = vertexSettingOf(*vertex);
  if (!draw.mesh.empty()) settings["mesh"] = isBuiltInMesh(draw.mesh) ? draw.mesh : escapePath(lastingPath(draw.mesh));
  if (draw.instances != 1) settings["instances"] = std::to_string(draw.instances);
  if (draw.clear.colour) settings["clear"] = fmt::format("{}", fmt::join(*draw.clear.colour, ","));
  for (const auto& [name, feed] : draw.attributes) settings[std::string(kAttributeSetting) + name] = feed;
  for (const StateChoice& choice : stateChoices()) {
    const std::string_view form = choice.formOf(draw.state);
    if (form != choice.forms.front()) settings[std::string(choice.name)] = form;
  }
  return settings;
}

void applyDrawSetting(Scene& scene, std::size_t pass, std::string_view name, const std::optional<std::string>& text) {
  if (name == "vertex") return applyVertexSetting(scene.code.passes[pass].vertex, text);
  DrawInputs& draw = editDrawInputs(scene, pass);
  if (name == "mesh") draw.mesh = unescapePath(text.value_or(""));
  if (name == "instances") draw.instances = text ? instancesOf(*text) : 1;
  if (name == "clear") draw.clear.colour = text ? std::optional(parseColour(*text)) : std::nullopt;
  for (const StateChoice& choice : stateChoices()) {
    if (name == choice.name && text != kCustomForm) choice.set(draw.state, text ? *text : choice.forms.front());
  }
  if (!dropPrefix(name, kAttributeSetting)) return;
  if (text) parseAttributeFeed(*text);
  draw.attributes.erase(std::string(name));
  if (text) draw.attributes.emplace(name, *text);
}

}  // namespace fragstep
