#include "ui/views/panels/parameter_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>

#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/panels/number_fields.h"
#include "ui/views/panels/panel_parts.h"

namespace fragstep {
namespace {

// A default such as 0.1 has been through a float.
bool isSameChoice(double first, double second) { return static_cast<float>(first) == static_cast<float>(second); }

bool pickChoice(const ShaderParameter& parameter, double& number, float width) {
  const auto isChosen = [&](const ShaderParameter::Choice& choice) { return isSameChoice(choice.value, number); };
  const auto chosen = std::ranges::find_if(parameter.choices, isChosen);
  const bool listed = chosen != parameter.choices.end();
  const std::string shown = fitText(listed ? chosen->label : fmt::format("{:g}", number), width - scaled(32));
  if (!beginDropDown("choice", shown, fmt::format("{} = {:g}", parameter.name, number))) return false;
  bool changed = false;
  for (int index = 0; index < std::ssize(parameter.choices); ++index) {
    const ShaderParameter::Choice& choice = parameter.choices[index];
    ImGui::PushID(index);
    if (dropDownItem(choice.label, listed && &choice == &*chosen)) {
      number = choice.value;
      changed = true;
    }
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return changed;
}

bool slideInRange(double& number, double least, double greatest, double step, float width) {
  const double reach = greatest - least;
  const double before = reach != 0 ? std::clamp((number - least) / reach, 0.0, 1.0) : 0;
  auto share = static_cast<float>(before);
  if (!scrubber("slider", share, width, palette().accent) || reach == 0) return false;
  if (step <= 0) step = std::abs(reach) / 1000;
  double moved = least + std::round(reach * share / step) * step;
  // An arrow key moves the slider by less than a coarse step.
  if (isSameChoice(moved, number) && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
    moved += std::copysign(step, (share - before) * reach);
  number = std::clamp(moved, std::min(least, greatest), std::max(least, greatest));
  return true;
}

double boundOf(const std::vector<double>& bounds, std::size_t component) {
  return bounds[std::min(component, bounds.size() - 1)];
}

}  // namespace

int parameterRows(const ShaderParameter& parameter, const ir::Type& type) {
  if (type.isScalar() && !parameter.choices.empty()) return 1;
  const bool slides = parameter.hasRange() && !parameter.colour && (type.isScalar() || type.isVector());
  return slides && type.shape().scalar != ir::Scalar::Bool ? type.shape().rows : 0;
}

bool editParameter(const ShaderParameter& parameter, const ir::Type& type, std::vector<double>& numbers, float width) {
  if (type.isScalar() && !parameter.choices.empty()) return pickChoice(parameter, numbers[0], width);
  const ir::Scalar scalar = type.shape().scalar;
  const double step = scalar == ir::Scalar::Float ? parameter.step : std::max(std::round(parameter.step), 1.0);
  const float gap = scaled(3);
  const float fieldWidth = scaled(62);
  bool changed = false;
  ImGui::BeginGroup();
  for (std::size_t component = 0; component < numbers.size(); ++component) {
    ImGui::PushID(static_cast<int>(component));
    changed |= slideInRange(numbers[component], boundOf(parameter.least, component),
                            boundOf(parameter.greatest, component), step, width - fieldWidth - gap);
    ImGui::SameLine(0, gap);
    changed |= editNumber(numbers[component], scalar, fieldWidth);
    ImGui::PopID();
  }
  ImGui::EndGroup();
  return changed;
}

}  // namespace fragstep
