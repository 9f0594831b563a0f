#include "ui/views/editor/breakpoint_dialog.h"

#include <fmt/format.h>

#include <utility>

#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

void BreakpointDialog::open(const Debugger& debugger, Breakpoint breakpoint, Field field) {
  fields_[Condition].set(breakpoint.condition);
  fields_[HitCount].set(breakpoint.hitCount);
  fields_[Log].set(breakpoint.log);
  scope_ = ExpressionScope::ofLine(debugger, breakpoint.file, breakpoint.line);
  aidsScope_ = scope_ ? std::make_shared<ExpressionScope>(*scope_) : nullptr;
  breakpoint_ = std::move(breakpoint);
  field_ = field;
  checked_ = problems_ = {};
  aid_.close();
}

std::string BreakpointDialog::problemOf(int index, const std::string& text) {
  if (index == HitCount) return checkHitCount(text);
  if (!scope_) return "";
  return index == Condition ? scope_->checkCondition(text) : scope_->checkLogMessage(text);
}

void BreakpointDialog::drawField(int index) {
  static constexpr std::array<std::pair<const char*, const char*>, 3> kLabels{{
      {"Condition", "Stop only if this holds, such as: i == 3 && d < 0.01"},
      {"Hit count", "Such as 5, >=10, or %4 for every fourth"},
      {"Log message", "Log this and do not stop, such as: d is {d}"},
  }};
  const auto& [name, hint] = kLabels[index];
  label(name);
  if (fields_[index].draw(name, ImGui::GetContentRegionAvail().x, index == field_, hint)) field_ = index;
  const std::string text = fields_[index].text();
  if (std::exchange(checked_[index], text) != text) problems_[index] = problemOf(index, text);
  // Always one line, so that the fields stay where they are.
  if (!problems_[index].empty()) {
    fittedLabel(problems_[index], palette().error);
  } else if (!text.empty() && !scope_ && index != HitCount) {
    fittedLabel("Not checked, as no compiled statement is known on this line", palette().dimText);
  } else {
    label(text.empty() ? " " : "Valid on this line", palette().success);
  }
}

std::optional<Breakpoint> BreakpointDialog::draw() {
  if (!isOpen() || !beginDialog("breakpoint", fmt::format("Breakpoint at line {}", breakpoint_->line), scaled(560))) {
    return std::nullopt;
  }
  const int aided = field_;
  aid_.takeInput(fields_[aided].editor());
  if (takePress({GLFW_KEY_TAB})) field_ = (field_ + 1) % 3;
  if (takePress({.key = GLFW_KEY_TAB, .shift = true})) field_ = (field_ + 2) % 3;
  for (int index = 0; index < 3; ++index) drawField(index);
  aid_.follow(fields_[aided].editor(), [&](std::string before) {
    const std::size_t brace = before.find_last_of("{}");
    const bool inCode = aided == Condition || (aided == Log && brace != std::string::npos && before[brace] == '{');
    if (aided == Log && inCode) before.erase(0, brace + 1);
    return [scope = inCode ? aidsScope_ : nullptr, before] { return scope ? scope->suggest(before) : Suggestions(); };
  });
  if (aided == field_) aid_.draw(fields_[aided].caretCell());

  std::optional<Breakpoint> accepted;
  // An expression may be for code that is yet to be written or compiled, but a hit count can never become valid.
  const bool hasProblem = !problems_[Condition].empty() || !problems_[Log].empty();
  if (primaryButton(hasProblem ? "Set anyway" : "Set") || takeEnter()) {
    breakpoint_->condition = fields_[Condition].text();
    breakpoint_->hitCount = fields_[HitCount].text();
    breakpoint_->log = fields_[Log].text();
    if (problems_[HitCount].empty()) {
      accepted = std::exchange(breakpoint_, std::nullopt);
    } else {
      field_ = HitCount;
      fields_[HitCount].selectAll();
    }
  }
  ImGui::SameLine();
  if (button("Cancel") || takePress({GLFW_KEY_ESCAPE})) breakpoint_.reset();
  if (!isOpen()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return accepted;
}

}  // namespace fragstep
