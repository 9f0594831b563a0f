#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "core/types/matrix_layout.h"
#include "interpreter/scene/offered_uniforms.h"
#include "interpreter/scene/settings.h"
#include "ui/model/cached.h"
#include "ui/model/draw_actions.h"
#include "ui/toolkit/platform/navigation.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/buffer_rows.h"
#include "ui/views/panels/number_fields.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/panels/parameter_fields.h"
#include "ui/views/panels/varying_rows.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

// The draw on show, if it has a value of its own for the uniform or is to get one; else the value is the scene's.
std::optional<std::size_t> ownerOfUniform(const Debugger& debugger, const std::string& name, bool prefersDraw) {
  const Scene& scene = debugger.scene();
  const std::size_t pass = inspectedRun(debugger).pass;
  const bool owns = pass < scene.code.passes.size() &&
                    (drawSetsUniform(scene, pass, name) || (prefersDraw && !scene.inputs.uniforms.contains(name)));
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

const std::string& shownNameOf(const UniformInfo& uniform) {
  const bool labelled = uniform.parameter && !uniform.parameter->label.empty() && !uniform.name.ends_with(']');
  return labelled ? uniform.parameter->label : uniform.name;
}

std::string_view groupOf(const UniformInfo& uniform) {
  return uniform.parameter ? std::string_view(uniform.parameter->group) : "";
}

int rowsOfUniform(const UniformInfo& uniform) {
  const int ofParameter = uniform.parameter ? parameterRows(*uniform.parameter, uniform.type) : 0;
  return std::max(ofParameter, static_cast<int>(ir::MatrixLayout(uniform.type).rows));
}

bool isNeverSet(const UniformInfo& uniform) {
  return uniform.source == UniformInfo::Source::Zero || uniform.partlyUnset;
}

std::string_view originOfUniform(const UniformInfo& uniform, bool isCaptured) {
  if (!isCaptured) return uniform.knownToHost ? ", which the host sets unless you do" : "";
  if (isNeverSet(uniform))
    return uniform.partlyUnset ? ", which the program set only in part" : ", which the program never set";
  return uniform.source == UniformInfo::Source::Host ? ", as the program set it" : "";
}

std::string tipOfUniform(const UniformInfo& uniform, bool isCaptured) {
  std::string tip = fmt::format("{} {}{}\n", uniform.type.name(), uniform.name, originOfUniform(uniform, isCaptured));
  if (shownNameOf(uniform) != uniform.name) tip = shownNameOf(uniform) + '\n' + tip;
  if (uniform.parameter && !uniform.parameter->description.empty()) tip += uniform.parameter->description + '\n';
  return tip + "Drag a number, or click it to type.";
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
    const PassRun run = player == bench.debugger.program().player() ? inspectedRun(bench.debugger) : player->chosen();
    const std::vector<UniformInfo>& uniforms =
        uniforms_.get({player, run}, [&] { return offeredUniforms(*player, run); });
    if (showsCapture(bench)) drawReachOfEdits(player->pass(run.pass).name);
    const std::vector<VaryingRows::Varying>& varyings = varyings_.of(bench.debugger);
    const std::vector<UniformInfo>& buffers = buffers_.of(bench.debugger);
    if (uniforms.empty() && varyings.empty() && buffers.empty())
      return emptyState("This shader reads no uniforms. Declare one to get a slider for it.");
    float nameWidth = 0;
    for (const UniformInfo& uniform : uniforms)
      nameWidth = std::max(nameWidth, textSize(shownNameOf(uniform)).x + scaled(8));
    for (const VaryingRows::Varying& varying : varyings)
      nameWidth = std::max(nameWidth, textSize(varying.name).x + scaled(8));
    for (const UniformInfo& buffer : buffers) nameWidth = std::max(nameWidth, textSize(buffer.name).x + scaled(8));
    nameWidth = std::min(nameWidth, ImGui::GetContentRegionAvail().x * 0.36F);
    for (int index = 0; index < std::ssize(uniforms); ++index) {
      const std::string_view group = groupOf(uniforms[index]);
      if (group != (index > 0 ? groupOf(uniforms[index - 1]) : "")) heading(group.empty() ? "From the host" : group);
      const float height = ImGui::GetFrameHeightWithSpacing() * static_cast<float>(rowsOfUniform(uniforms[index]));
      ImGui::PushID(index);
      // The focus ring must find the rows that are out of sight.
      if (navigating() || ImGui::IsRectVisible({1, height})) {
        drawUniform(bench, uniforms[index], nameWidth);
      } else {
        ImGui::Dummy({1, height - ImGui::GetStyle().ItemSpacing.y});
      }
      ImGui::PopID();
    }
    buffers_.draw(bench, nameWidth);
    if (!varyings.empty()) heading("Varyings");
    for (int index = 0; index < std::ssize(varyings); ++index) {
      ImGui::PushID(-1 - index);
      drawVarying(bench, varyings[index], nameWidth);
      ImGui::PopID();
    }
  }

 private:
  void drawReachOfEdits(const std::string& draw) {
    constexpr std::string_view kEveryDraw = "Edit every draw";
    const float room = ImGui::GetContentRegionAvail().x - buttonWidth(kEveryDraw);
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    boldLabel(fitText(draw, room - scaled(4)), palette().dimText);
    ImGui::SameLine(left + room);
    if (toggleButton("every", kEveryDraw, editsEveryDraw_,
                     "Give a new value to every draw that has a uniform of its name"))
      editsEveryDraw_ = !editsEveryDraw_;
  }

  void drawUniform(Workbench& bench, const UniformInfo& uniform, float nameWidth) {
    const bool isCaptured = showsCapture(bench);
    const std::optional<std::size_t> owner =
        ownerOfUniform(bench.debugger, uniform.name, isCaptured && !editsEveryDraw_);
    const UniformValues& given =
        owner ? drawInputsOf(bench.debugger.scene(), *owner).uniforms : bench.debugger.scene().inputs.uniforms;
    const bool overridden = given.contains(uniform.name);
    const float left = ImGui::GetCursorPosX();
    const float right = left + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() + scaled(4);
    ImGui::AlignTextToFramePadding();
    const ImU32 ink = uniform.knownToHost && !overridden ? palette().dimText : palette().text;
    label(fitText(shownNameOf(uniform), nameWidth - scaled(4)),
          isCaptured && isNeverSet(uniform) ? palette().warning : ink);
    tooltip(tipOfUniform(uniform, isCaptured));
    ImGui::SameLine(left + nameWidth);
    std::vector<double> numbers = numbersOf(uniform, given);
    if (uniform.source == UniformInfo::Source::StandIn && !overridden) {
      drawStandInBadge("fragstep made this value up, since none was given");
      ImGui::SameLine(0, scaled(3));
    }
    const auto extra =
        uniform.colour || !uniform.knownToHost ? NumberFields::Extra::SliderOrColour : NumberFields::Extra::None;
    const float width = right - ImGui::GetCursorPosX();
    const bool described = uniform.parameter && parameterRows(*uniform.parameter, uniform.type) > 0;
    if (described ? editParameter(*uniform.parameter, uniform.type, numbers, width)
                  : fields_.edit(uniform.type, numbers, width, extra)) {
      bench.changeScene(
          [key = uniform.name, numbers, owner](Scene& scene) { uniformsOfOwner(scene, owner)[key] = numbers; });
    }
    if (!overridden) return;
    ImGui::SameLine(right);
    if (iconButton("reset", Icon::Restart, isCaptured ? "Back to the program's value" : "Back to its usual value",
                   palette().dimText)) {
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
  BufferRows buffers_;
  Cached<std::pair<std::shared_ptr<const Player>, PassRun>, std::vector<UniformInfo>> uniforms_;
  bool editsEveryDraw_ = false;  // Of a capture.
};

}  // namespace

std::unique_ptr<Panel> makeUniformsPanel() { return std::make_unique<UniformsPanel>(); }

}  // namespace fragstep
