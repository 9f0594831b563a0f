#include <fmt/format.h>

#include <algorithm>

#include "interpreter/scene/settings.h"
#include "ui/model/cached.h"
#include "ui/toolkit/platform/navigation.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/number_fields.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/panels/varying_rows.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

// The draw on show, if it has a value of its own for the uniform; else the value is the scene's.
std::optional<std::size_t> ownerOfUniform(const Debugger& debugger, const std::string& name) {
  const std::size_t pass = debugger.program().run().pass;
  const bool owns = pass < debugger.scene().code.passes.size() && drawSetsUniform(debugger.scene(), pass, name);
  return owns ? std::optional(pass) : std::nullopt;
}

UniformValues& uniformsOfOwner(Scene& scene, std::optional<std::size_t> owner) {
  return owner && *owner < scene.code.passes.size() ? editDrawInputs(scene, *owner).uniforms : scene.inputs.uniforms;
}

// A drag must continue from the scene's value, which can be newer than the value that the last run used.
std::vector<double> numbersOf(const UniformInfo& uniform, const UniformValues& given) {
  const auto set = given.find(uniform.name);
  if (set != given.end() && set->second.size() == uniform.value.size()) return set->second;
  std::vector<double> numbers;
  numbers.reserve(uniform.value.size());
  for (const ir::Word word : uniform.value) numbers.push_back(numberOf(uniform.type.shape().scalar, word));
  return numbers;
}

class UniformsPanel : public Panel {
 public:
  UniformsPanel() : Panel("Uniforms", Topic::Inputs) {}

  void draw(Workbench& bench) override {
    std::shared_ptr<const Player> player = bench.playback.playing() ? bench.playback.shown().picture.player : nullptr;
    if (!player) player = bench.debugger.program().player();
    if (!player) {
      return emptyState(bench.debugger.hasScene() ? "Uniforms appear once the shader compiles."
                                                  : "A trace cannot be run again. Its uniforms are under Variables.");
    }
    const std::vector<UniformInfo>& uniforms = uniforms_.get(player, [&] {
      return usedUniforms(
          *player, player == bench.debugger.program().player() ? bench.debugger.program().run() : player->chosen());
    });
    const std::vector<VaryingRows::Varying>& varyings = varyings_.of(bench.debugger);
    if (uniforms.empty() && varyings.empty())
      return emptyState("This shader reads no uniforms. Declare one to get a slider for it.");
    float nameWidth = 0;
    for (const UniformInfo& uniform : uniforms) nameWidth = std::max(nameWidth, textSize(uniform.name).x + scaled(8));
    for (const VaryingRows::Varying& varying : varyings)
      nameWidth = std::max(nameWidth, textSize(varying.name).x + scaled(8));
    nameWidth = std::min(nameWidth, ImGui::GetContentRegionAvail().x * 0.36F);
    for (int index = 0; index < std::ssize(uniforms); ++index) {
      const float height =
          ImGui::GetFrameHeightWithSpacing() *
          static_cast<float>(uniforms[index].type.shape().columns > 1 ? uniforms[index].type.shape().rows : 1);
      ImGui::PushID(index);
      // The focus ring must find the rows that are out of sight.
      if (navigating() || ImGui::IsRectVisible({1, height})) {
        drawUniform(bench, uniforms[index], nameWidth);
      } else {
        ImGui::Dummy({1, height - ImGui::GetStyle().ItemSpacing.y});
      }
      ImGui::PopID();
    }
    if (!varyings.empty()) heading("Varyings");
    for (int index = 0; index < std::ssize(varyings); ++index) {
      ImGui::PushID(-1 - index);
      drawVarying(bench, varyings[index], nameWidth);
      ImGui::PopID();
    }
  }

 private:
  // The shader's own uniforms come before the host's.
  static std::vector<UniformInfo> usedUniforms(const Player& player, PassRun run) {
    const std::vector<UniformInfo> all = player.uniforms(run);
    std::vector<UniformInfo> uniforms;
    for (const bool fromHost : {false, true}) {
      for (const UniformInfo& uniform : all) {
        if (uniform.used && uniform.knownToHost == fromHost) uniforms.push_back(uniform);
      }
    }
    return uniforms;
  }

  void drawUniform(Workbench& bench, const UniformInfo& uniform, float nameWidth) {
    const std::optional<std::size_t> owner = ownerOfUniform(bench.debugger, uniform.name);
    const UniformValues& given =
        owner ? drawInputsOf(bench.debugger.scene(), *owner).uniforms : bench.debugger.scene().inputs.uniforms;
    const bool overridden = given.contains(uniform.name);
    const float left = ImGui::GetCursorPosX();
    const float right = left + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() + scaled(4);
    ImGui::AlignTextToFramePadding();
    label(fitText(uniform.name, nameWidth - scaled(4)),
          uniform.knownToHost && !overridden ? palette().dimText : palette().text);
    tooltip(fmt::format("{} {}{}\nDrag a number, or click it to type.", uniform.type.name(), uniform.name,
                        uniform.knownToHost ? ", which the host sets unless you do" : ""));
    ImGui::SameLine(left + nameWidth);
    std::vector<double> numbers = numbersOf(uniform, given);
    if (uniform.source == UniformInfo::Source::StandIn && !overridden) {
      drawStandInBadge("fragstep made this value up, since none was given");
      ImGui::SameLine(0, scaled(3));
    }
    const auto extra =
        uniform.colour || !uniform.knownToHost ? NumberFields::Extra::SliderOrColour : NumberFields::Extra::None;
    if (fields_.edit(uniform.type, numbers, right - ImGui::GetCursorPosX(), extra)) {
      bench.changeScene(
          [key = uniform.name, numbers, owner](Scene& scene) { uniformsOfOwner(scene, owner)[key] = numbers; });
    }
    if (!overridden) return;
    ImGui::SameLine(right);
    if (iconButton("reset", Icon::Restart, "Back to its usual value", palette().dimText)) {
      bench.changeScene([key = uniform.name, owner](Scene& scene) { uniformsOfOwner(scene, owner).erase(key); });
    }
  }

  void drawVarying(Workbench& bench, const VaryingRows::Varying& varying, float nameWidth) {
    const bool overridden = bench.debugger.scene().code.options.varyings.contains(varying.name);
    const float left = ImGui::GetCursorPosX();
    const float right = left + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() + scaled(4);
    ImGui::AlignTextToFramePadding();
    label(fitText(varying.name, nameWidth - scaled(4)), overridden ? palette().text : palette().dimText);
    tooltip(fmt::format("{} {}, in place of what a vertex shader would give", varying.type.name(), varying.name));
    ImGui::SameLine(left + nameWidth);
    varyings_.draw(bench, varying, right - left - nameWidth);
    if (!overridden) return;
    ImGui::SameLine(right);
    if (iconButton("reset", Icon::Restart, "Back to its usual value", palette().dimText))
      bench.changeScene([key = varying.name](Scene& scene) { scene.code.options.varyings.erase(key); });
  }

  NumberFields fields_;
  VaryingRows varyings_;
  Cached<std::shared_ptr<const Player>, std::vector<UniformInfo>> uniforms_;
};

}  // namespace

std::unique_ptr<Panel> makeUniformsPanel() { return std::make_unique<UniformsPanel>(); }

}  // namespace fragstep
