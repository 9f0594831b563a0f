#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/model/cached.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panels.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

// A drag must continue from the scene's value, which can be newer than the value that the last run used.
std::vector<double> numbersOf(const UniformInfo& uniform, const Scene& scene) {
  const auto set = scene.inputs.uniforms.find(uniform.name);
  if (set != scene.inputs.uniforms.end() && set->second.size() == uniform.value.size()) return set->second;
  std::vector<double> numbers;
  numbers.reserve(uniform.value.size());
  for (const ir::Word word : uniform.value) numbers.push_back(numberOf(uniform.type.shape().scalar, word));
  return numbers;
}

bool pickColour(std::vector<double>& numbers) {
  std::array<float, 4> colour{0, 0, 0, 1};
  std::transform(numbers.begin(), numbers.end(), colour.begin(),
                 [](double number) { return static_cast<float>(number); });
  const ImGuiColorEditFlags flags = ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR |
                                    (numbers.size() == 4 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
  if (!ImGui::ColorEdit4("##colour", colour.data(), flags)) return false;
  std::copy_n(colour.begin(), numbers.size(), numbers.begin());
  return true;
}

bool editNumber(double& number, ir::Scalar scalar, float width) {
  if (scalar == ir::Scalar::Bool) {
    bool on = number != 0;
    if (!ImGui::Checkbox("##number", &on)) return false;
    number = on ? 1 : 0;
    return true;
  }
  const bool whole = scalar != ir::Scalar::Float;
  const double least = scalar == ir::Scalar::Uint ? 0 : -2147483648.0;
  const double greatest = scalar == ir::Scalar::Uint ? 4294967295.0 : 2147483647.0;
  const float speed = whole ? 0.1F : static_cast<float>(std::max(std::abs(number), 1.0) / 200);
  ImGui::SetNextItemWidth(width);
  if (!ImGui::DragScalar("##number", ImGuiDataType_Double, &number, speed, nullptr, nullptr, whole ? "%.0f" : "%.4g",
                         whole ? ImGuiSliderFlags_None : ImGuiSliderFlags_NoRoundToFormat)) {
    return false;
  }
  if (whole) number = std::clamp(std::round(number), least, greatest);
  return std::isfinite(number);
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
    if (uniforms.empty()) return emptyState("This shader reads no uniforms. Declare one to get a slider for it.");
    float nameWidth = 0;
    for (const UniformInfo& uniform : uniforms) nameWidth = std::max(nameWidth, textSize(uniform.name).x + scaled(8));
    nameWidth = std::min(nameWidth, ImGui::GetContentRegionAvail().x * 0.36F);
    for (int index = 0; index < std::ssize(uniforms); ++index) {
      const float height =
          ImGui::GetFrameHeightWithSpacing() *
          static_cast<float>(uniforms[index].type.shape().columns > 1 ? uniforms[index].type.shape().rows : 1);
      ImGui::PushID(index);
      if (ImGui::IsRectVisible({1, height})) {
        drawUniform(bench, uniforms[index], nameWidth);
      } else {
        ImGui::Dummy({1, height - ImGui::GetStyle().ItemSpacing.y});
      }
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

  bool slide(double& number, float width) {
    const bool dragging = ImGui::GetActiveID() == ImGui::GetID("slider");
    const double reach =
        dragging ? reach_ : std::pow(10, std::ceil(std::log10(std::clamp(std::abs(number) * 1.001, 1.0, 1e30))));
    const double least = dragging ? least_ : (number < 0 ? -reach : 0);
    auto share = static_cast<float>((number - least) / (reach - least));
    const bool moved = scrubber("slider", share, width, palette().accent);
    if (ImGui::IsItemActivated()) std::tie(least_, reach_) = std::pair(least, reach);
    if (moved) number = least + (reach - least) * std::round(share * 1000) / 1000;
    return moved;
  }

  bool editNumbers(const UniformInfo& uniform, std::vector<double>& numbers, float width) {
    const ir::Shape shape = uniform.type.shape();
    const float gap = scaled(3);
    bool changed = false;
    if (uniform.type.isScalar() && shape.scalar == ir::Scalar::Float && !uniform.knownToHost) {
      changed = slide(numbers[0], width - scaled(62) - gap);
      width = scaled(62);
      ImGui::SameLine(0, gap);
    } else if (uniform.type.isVector() && shape.rows >= 3 && shape.scalar == ir::Scalar::Float &&
               (uniform.colour || !uniform.knownToHost)) {
      changed = pickColour(numbers);
      width -= ImGui::GetFrameHeight() + gap;
      ImGui::SameLine(0, gap);
    }
    const bool matrix = uniform.type.isMatrix();
    const int across = matrix ? shape.columns : shape.rows;
    const float each = std::floor((width + gap) / static_cast<float>(across)) - gap;
    ImGui::BeginGroup();
    for (int cell = 0; cell < std::ssize(numbers); ++cell) {
      if (cell % across != 0) ImGui::SameLine(0, gap);
      ImGui::PushID(cell);
      changed |= editNumber(numbers[matrix ? cell % across * shape.rows + cell / across : cell], shape.scalar,
                            std::max(each, scaled(12)));
      ImGui::PopID();
    }
    ImGui::EndGroup();
    return changed;
  }

  void drawUniform(Workbench& bench, const UniformInfo& uniform, float nameWidth) {
    const bool overridden = bench.debugger.scene().inputs.uniforms.contains(uniform.name);
    const float left = ImGui::GetCursorPosX();
    const float right = left + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() + scaled(4);
    ImGui::AlignTextToFramePadding();
    label(fitText(uniform.name, nameWidth - scaled(4)),
          uniform.knownToHost && !overridden ? palette().dimText : palette().text);
    tooltip(fmt::format("{} {}{}\nDrag a number, or click it to type.", uniform.type.name(), uniform.name,
                        uniform.knownToHost ? ", which the host sets unless you do" : ""));
    ImGui::SameLine(left + nameWidth);
    std::vector<double> numbers = numbersOf(uniform, bench.debugger.scene());
    if (editNumbers(uniform, numbers, right - left - nameWidth)) {
      bench.changeScene([key = uniform.name, numbers](Scene& scene) { scene.inputs.uniforms[key] = numbers; });
    }
    if (!overridden) return;
    ImGui::SameLine(right);
    if (iconButton("reset", Icon::Restart, "Back to its usual value", palette().dimText)) {
      bench.changeScene([key = uniform.name](Scene& scene) { scene.inputs.uniforms.erase(key); });
    }
  }

  Cached<std::shared_ptr<const Player>, std::vector<UniformInfo>> uniforms_;
  // The range of the slider being dragged, which must not follow its value.
  double least_ = 0;
  double reach_ = 1;
};

}  // namespace

std::unique_ptr<Panel> makeUniformsPanel() { return std::make_unique<UniformsPanel>(); }

}  // namespace fragstep
