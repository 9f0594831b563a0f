#include "ui/views/panels/number_fields.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/types/matrix_layout.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {
namespace {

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

}  // namespace

bool editNumber(double& number, ir::Scalar scalar, float width) {
  if (scalar == ir::Scalar::Bool) {
    bool on = number != 0;
    if (!ImGui::Checkbox("##number", &on)) return false;
    number = on ? 1 : 0;
    return true;
  }
  const UseFace code(Face::Code);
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

bool NumberFields::slide(double& number, float width) {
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

bool NumberFields::edit(const ir::Type& type, std::vector<double>& numbers, float width, Extra extra) {
  const ir::Shape shape = type.shape();
  const float gap = scaled(3);
  bool changed = false;
  if (type.isScalar() && shape.scalar == ir::Scalar::Float && extra == Extra::SliderOrColour) {
    changed = slide(numbers[0], width - scaled(62) - gap);
    width = scaled(62);
    ImGui::SameLine(0, gap);
  } else if (type.isVector() && shape.rows >= 3 && shape.scalar == ir::Scalar::Float &&
             extra == Extra::SliderOrColour) {
    changed = pickColour(numbers);
    width -= ImGui::GetFrameHeight() + gap;
    ImGui::SameLine(0, gap);
  }
  const ir::MatrixLayout layout(type);
  const std::uint32_t across = layout.columns;
  const float each = std::floor((width + gap) / static_cast<float>(across)) - gap;
  ImGui::BeginGroup();
  for (std::uint32_t cell = 0; cell < numbers.size(); ++cell) {
    if (cell % across != 0) ImGui::SameLine(0, gap);
    ImGui::PushID(static_cast<int>(cell));
    changed |=
        editNumber(numbers[layout.slotAt(cell / across, cell % across)], shape.scalar, std::max(each, scaled(12)));
    ImGui::PopID();
  }
  ImGui::EndGroup();
  return changed;
}

}  // namespace fragstep
