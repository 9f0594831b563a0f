#include "interpreter/debugger/frame_outline.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>

#include "core/support/counted.h"
#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/scene/capture/capture_scene.h"
#include "interpreter/scene/capture/recorded_inputs.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/formats/draw_json.h"
#include "interpreter/scene/settings.h"

namespace fragstep {
namespace {

// A depth target comes and goes with the depth test, so it counts only for a draw that has no other.
std::vector<std::size_t> groupingTargetsOf(const Attachments& attachments) {
  std::vector<std::size_t> targets = attachments.all();
  if (attachments.depth && targets.size() > 1) targets.pop_back();
  return targets;
}

std::string titleOfTargets(const TargetPlan& plan, const std::vector<std::size_t>& targets) {
  std::vector<std::string_view> names;
  names.reserve(targets.size());
  for (const std::size_t target : targets) names.emplace_back(plan[target].name);
  const TargetInfo& first = plan[targets.front()];
  return fmt::format("{} · {}x{}{}", fmt::join(names, " + "), first.size.width, first.size.height,
                     targets.size() == 1 ? " " + nameOfFormat(first.colour, first.depth) : "");
}

std::string feedOfAttribute(const Attribute& attribute) {
  if (!attribute.words) return "a constant";
  if (attribute.divisor > 1) return fmt::format("one for every {} instances", attribute.divisor);
  return attribute.divisor == 1 ? "per instance" : "per vertex";
}

std::string spacedKey(std::string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

std::string wordsOfSetting(const Json& value, bool isNested = false) {
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_structured()) return compactJson(value);
  std::vector<std::string> parts;
  for (const auto& member : value.items())
    parts.push_back((value.is_object() ? spacedKey(member.key()) + " " : "") + wordsOfSetting(member.value(), true));
  const std::string list = parts.empty() ? "on" : fmt::to_string(fmt::join(parts, ", "));
  return isNested ? "(" + list + ")" : list;
}

}  // namespace

std::vector<DrawGroup> groupsOfDraws(const Player& player) {
  std::vector<DrawGroup> groups;
  std::vector<std::size_t> last;
  for (std::size_t pass = 0; pass < player.compiled()->passes.size(); ++pass) {
    const std::vector<std::size_t> targets = groupingTargetsOf(player.targets().attachmentsOf(pass));
    if (std::exchange(last, targets) != targets) groups.push_back({pass, 0, titleOfTargets(player.targets(), targets)});
    ++groups.back().count;
  }
  return groups;
}

std::string geometrySummaryOf(const Geometry& geometry) {
  const std::uint32_t primitives = primitivesOf(geometry);
  const std::string_view lineOrTriangle = geometry.topology < Topology::Triangles ? "line" : "triangle";
  return fmt::format("{}{}", counted(primitives, geometry.topology == Topology::Points ? "point" : lineOrTriangle),
                     geometry.instances == 1 ? "" : fmt::format(" × {} instances", geometry.instances));
}

std::vector<DrawFact> meshFactsOf(const Player& player, std::size_t pass) {
  const Geometry& geometry = player.geometry(pass);
  std::vector<DrawFact> facts{
      {std::string(nameOf(geometry.topology)), fmt::format("{}, from {} {}", geometrySummaryOf(geometry),
                                                           geometry.count, geometry.indices ? "indices" : "vertices")}};
  for (const bytecode::Input& input : player.pass(pass).vertex->program->inputs) {
    const auto attribute = std::ranges::find(geometry.attributes, input.firstSlot, &Attribute::firstSlot);
    if (input.role != ir::Input::Role::Attribute || attribute == geometry.attributes.end()) continue;
    facts.push_back({input.name, fmt::format("{}, {}", input.type.name(), feedOfAttribute(*attribute))});
  }
  return facts;
}

std::vector<DrawFact> stateFactsOf(const Player& player, std::size_t pass) {
  const DrawInputs& inputs = drawInputsOf(player.scene(), pass);
  const bool hasDepths = player.targets().attachmentsOf(pass).depth.has_value();
  Json settings{{"depth_test", "less"}, {"cull", "none"}, {"blend", "off"}};
  scene_json::writeDrawInputs({.state = inputs.state, .clear = inputs.clear}, true, settings);
  if (inputs.state.clipDistances == 0) settings.erase("clip_distances");
  if (!hasDepths) settings["depth_test"] = "off";
  // Only a capture has these, so a scene has no keys for them.
  if (inputs.state.depth.offsetClamp != 0) settings["polygon_offset_clamp"] = inputs.state.depth.offsetClamp;
  if (inputs.state.depth.clipsFromZero) settings["clip_depth"] = "0 to 1";
  if (inputs.state.depth.clamps) settings["depth_clamp"] = "on";
  if (inputs.state.clipsFromTop) settings["clip_origin"] = "upper left";
  if (inputs.state.alphaToCoverage) settings["alpha_to_coverage"] = "on";
  if (player.geometry(pass).firstProvokes) settings["provoking_vertex"] = "first";
  std::vector<DrawFact> facts;
  for (const auto& setting : settings.items())
    facts.push_back({spacedKey(setting.key()), wordsOfSetting(setting.value())});
  return facts;
}

std::string recordedReadingOf(const Player& player, std::size_t pass, const SamplerInfo& sampler) {
  const RecordedDraw* draw = recordedDrawOf(player.scene(), pass);
  const RecordedBinding* binding = draw != nullptr ? recordedBindingOf(*draw, sampler) : nullptr;
  if (binding == nullptr || !binding->reading.rules) return "";
  const SamplerRules& rules = *binding->reading.rules;
  constexpr std::array kLevels{"", "-mipmap-nearest", "-mipmap-linear"};
  const auto filterOf = [](bool isLinear) { return isLinear ? "linear" : "nearest"; };
  std::vector<std::string_view> wraps{nameOf(rules.wraps[0]), nameOf(rules.wraps[1])};
  if (binding->texture->dimension == ir::Dimension::Three) wraps.push_back(nameOf(rules.wraps[2]));
  if (std::ranges::count(wraps, wraps.front()) == std::ssize(wraps)) wraps.resize(1);
  return fmt::format("min {}{}, mag {}, {}{}", filterOf(rules.minifiesLinearly),
                     kLevels.at(static_cast<std::size_t>(rules.levels)), filterOf(rules.magnifiesLinearly),
                     fmt::join(wraps, " × "),
                     rules.isAnisotropic() ? fmt::format(", anisotropy {}", rules.anisotropy) : "");
}

}  // namespace fragstep
