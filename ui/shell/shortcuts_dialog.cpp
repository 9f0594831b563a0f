#include "ui/shell/shortcuts_dialog.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <span>
#include <utility>

#include "ui/shell/palette/name_match.h"
#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {
namespace {

using FixedKey = std::pair<const char*, const char*>;

constexpr FixedKey kEditorKeys[] = {
    {"Comment lines", "Ctrl+/"},        {"Duplicate lines", "Ctrl+D"}, {"Delete lines", "Ctrl+Shift+K"},
    {"Move lines", "Alt+Up, Alt+Down"}, {"Leave it", "Esc"},
};

constexpr FixedKey kRingKeys[] = {
    {"Move the focus", "Tab, arrows"},
    {"Use the control or row", "Enter, Space"},
    {"A row's menu", "Menu, Alt+Enter"},
    {"Leave it", "Esc"},
};

constexpr FixedKey kGestures[] = {
    {"Debug a pixel", "click it"},
    {"Zoom and pan the picture", "wheel, drag"},
    {"Move the shader's mouse", "right drag"},
    {"A variable's history", "double-click"},
    {"More on a value or a line", "right-click"},
};

void drawShortcut(std::string_view action, std::string_view key, ImU32 colour) {
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  label(fitText(action, ImGui::GetContentRegionAvail().x - textSize(key).x - scaled(8)));
  ImGui::SameLine();
  ImGui::SetCursorPosX(right - textSize(key).x);
  label(key, colour);
}

void drawFixedKeys(std::string_view title, std::span<const FixedKey> keys) {
  heading(title);
  for (const auto& [action, key] : keys) drawShortcut(action, key, palette().dimText);
  ImGui::Spacing();
}

}  // namespace

void ShortcutsDialog::listen(ChosenKeys& keys) {
  const std::optional<Chord> press = std::exchange(frameInput().press, std::nullopt);
  if (!press) return;
  ImGui::GetIO().InputQueueCharacters.resize(0);
  note_.clear();
  if (*press == Chord{GLFW_KEY_BACKSPACE}) {
    rebind(*listening_, std::nullopt, keys);
  } else if (*press != Chord{GLFW_KEY_ESCAPE}) {
    if (const UiCommand* loser = rebind(*listening_, press, keys))
      note_ = fmt::format("\"{}\" had {}, and now has no key.", loser->label, nameOf(*press));
  }
  listening_ = nullptr;
}

std::vector<const UiCommand*> ShortcutsDialog::matchesIn(const CommandMenu& menu) const {
  std::vector<const UiCommand*> matches;
  for (const UiCommand& command : menu.commands) {
    if (rankOfMatch(filter_.text(), command.label, menu.title)) matches.push_back(&command);
  }
  return matches;
}

// True on Enter.
bool ShortcutsDialog::drawFilter() {
  const bool entered = takeEnter();
  const int move = takePress({GLFW_KEY_DOWN}) ? 1 : (takePress({GLFW_KEY_UP}) ? -1 : 0);
  const std::string before = filter_.text();
  filter_.draw("filter", scaled(320), listening_ == nullptr, "Type a command's name");
  std::vector<const UiCommand*> matches;
  for (const CommandMenu& menu : commandMenus()) std::ranges::copy(matchesIn(menu), std::back_inserter(matches));
  if (filter_.text() != before || matches.empty()) {
    const auto best = std::ranges::min_element(matches, {}, [&](const UiCommand* command) {
      return rankOfMatch(filter_.text(), command->label, "").value_or(std::numeric_limits<int>::max());
    });
    highlighted_ = best != matches.end() && !filter_.text().empty() ? *best : nullptr;
    scrollToHighlight_ = true;
  } else if (move != 0) {
    const auto count = std::ssize(matches);
    const auto index = std::ranges::find(matches, highlighted_) - matches.begin();
    highlighted_ = matches[index == count ? 0 : (index + count + move) % count];
    scrollToHighlight_ = true;
  }
  return entered;
}

void ShortcutsDialog::drawMenu(const CommandMenu& menu, const ChosenKeys& keys) {
  heading(menu.title);
  for (const UiCommand* command : matchesIn(menu)) {
    ImGui::PushID(command->id);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable("##command", command == highlighted_)) listening_ = highlighted_ = command;
    if (command == highlighted_ && std::exchange(scrollToHighlight_, false)) ImGui::SetScrollHereY();
    ImGui::SetCursorScreenPos(start);
    drawShortcut(command->label, command == listening_ ? "press a key" : keyNameOf(*command, keys),
                 command == listening_ || keys.contains(command->id) ? palette().changed : palette().accent);
    ImGui::PopID();
  }
  ImGui::Spacing();
}

void ShortcutsDialog::drawColumns(const ChosenKeys& keys) {
  const int columns = ImGui::GetContentRegionAvail().x >= scaled(1200) ? 4 : 2;
  if (!ImGui::BeginTable("columns", columns, ImGuiTableFlags_SizingStretchSame)) return;
  const bool whole = filter_.text().empty();
  std::size_t allRows = whole ? std::size(kEditorKeys) + std::size(kRingKeys) + std::size(kGestures) : 0;
  for (const CommandMenu& menu : commandMenus()) allRows += matchesIn(menu).size();
  std::size_t rows = 0;
  int column = 0;
  for (const CommandMenu& menu : commandMenus()) {
    const std::size_t count = matchesIn(menu).size();
    if (count == 0) continue;
    if (column < columns && (rows + count / 2) * columns >= allRows * column) {
      ImGui::TableNextColumn();
      ++column;
    }
    drawMenu(menu, keys);
    rows += count;
  }
  if (whole) {
    drawFixedKeys("In a panel or a menu", kRingKeys);
    drawFixedKeys("In the editor", kEditorKeys);
    drawFixedKeys("Pointer", kGestures);
  }
  ImGui::EndTable();
}

void ShortcutsDialog::draw(ChosenKeys& keys) {
  if (!open_ || !beginDialog("shortcuts", "Keyboard shortcuts", scaled(1264))) return;
  if (listening_ != nullptr) listen(keys);
  const bool entered = drawFilter();
  if (entered) listening_ = highlighted_;
  const float height = std::min(scaled(720), ImGui::GetIO().DisplaySize.y * 7 / 8 - scaled(130));
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2(scaled(12), 0));
  if (beginChild("list", {0, height})) drawColumns(keys);
  ImGui::EndChild();
  ImGui::PopStyleVar();
  const bool close = primaryButton("Close") || takePress({GLFW_KEY_ESCAPE}) || takePress({GLFW_KEY_F1}) ||
                     (entered && highlighted_ == nullptr);
  ImGui::SameLine();
  ImGui::BeginDisabled(keys.empty());
  if (button("Restore the usual keys")) keys.clear();
  ImGui::EndDisabled();
  ImGui::SameLine(0, scaled(16));
  if (listening_ != nullptr) {
    fittedLabel("Press the new key. Backspace leaves none, and Esc keeps the old one.", palette().changed);
  } else {
    fittedLabel(note_.empty() ? "To change a command's key, click it or press Enter on it." : note_,
                note_.empty() ? palette().dimText : palette().warning);
  }
  if (close) {
    *this = {};
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace fragstep
