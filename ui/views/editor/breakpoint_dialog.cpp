#include "ui/views/editor/breakpoint_dialog.h"

#include <fmt/format.h>

#include <utility>

#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

void BreakpointDialog::open(Breakpoint breakpoint, Field field) {
  fields_[Condition].set(breakpoint.condition);
  fields_[HitCount].set(breakpoint.hitCount);
  fields_[Log].set(breakpoint.log);
  breakpoint_ = std::move(breakpoint);
  field_ = field;
  error_.clear();
}

std::optional<Breakpoint> BreakpointDialog::draw() {
  static constexpr std::array<std::pair<const char*, const char*>, 3> kLabels{{
      {"Condition", "Stop only if this holds, such as: i == 3 && d < 0.01"},
      {"Hit count", "Such as 5, >=10, or %4 for every fourth"},
      {"Log message", "Log this and do not stop, such as: d is {d}"},
  }};
  if (!isOpen() || !beginDialog("breakpoint", fmt::format("Breakpoint at line {}", breakpoint_->line), scaled(560))) {
    return std::nullopt;
  }
  if (takePress({GLFW_KEY_TAB})) field_ = (field_ + 1) % 3;
  if (takePress({.key = GLFW_KEY_TAB, .shift = true})) field_ = (field_ + 2) % 3;
  for (int index = 0; index < 3; ++index) {
    const auto& [name, hint] = kLabels[index];
    label(name, palette().dimText);
    if (fields_[index].draw(name, ImGui::GetContentRegionAvail().x, index == field_, hint)) field_ = index;
  }
  wrappedLabel(error_, palette().error);

  std::optional<Breakpoint> accepted;
  if (primaryButton("Set") || takeEnter()) {
    breakpoint_->condition = fields_[Condition].text();
    breakpoint_->hitCount = fields_[HitCount].text();
    breakpoint_->log = fields_[Log].text();
    if (breakpoint_->hitCount.empty() || HitRule::parse(breakpoint_->hitCount)) {
      accepted = std::exchange(breakpoint_, std::nullopt);
    } else {
      error_ = "A hit count is a number, alone or after ==, >, >=, <, <= or %.";
      field_ = HitCount;
      fields_[HitCount].selectAll();
    }
  }
  ImGui::SameLine();
  if (ImGui::Button("Cancel") || takePress({GLFW_KEY_ESCAPE})) breakpoint_.reset();
  if (!isOpen()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return accepted;
}

}  // namespace fragstep
