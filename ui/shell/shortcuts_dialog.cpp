#include "ui/shell/shortcuts_dialog.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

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
  note_.clear();
  if (*press == Chord{GLFW_KEY_BACKSPACE}) {
    rebind(*listening_, std::nullopt, keys);
  } else if (*press != Chord{GLFW_KEY_ESCAPE}) {
    if (const UiCommand* loser = rebind(*listening_, press, keys))
      note_ = fmt::format("\"{}\" had {}, and now has no key.", loser->label, nameOf(*press));
  }
  listening_ = nullptr;
}

void ShortcutsDialog::drawMenu(const CommandMenu& menu, const ChosenKeys& keys) {
  heading(menu.title);
  for (const UiCommand& command : menu.commands) {
    ImGui::PushID(command.id);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable("##command", &command == listening_)) listening_ = &command;
    ImGui::SetCursorScreenPos(start);
    drawShortcut(command.label, &command == listening_ ? "press a key" : keyNameOf(command, keys),
                 &command == listening_ || keys.contains(command.id) ? palette().changed : palette().accent);
    ImGui::PopID();
  }
  ImGui::Spacing();
}

void ShortcutsDialog::draw(ChosenKeys& keys) {
  if (!open_ || !beginDialog("shortcuts", "Keyboard shortcuts", scaled(1264))) return;
  if (listening_ != nullptr) listen(keys);
  const float height = std::min(scaled(480), ImGui::GetIO().DisplaySize.y * 7 / 8 - scaled(100));
  const int columns = ImGui::GetContentRegionAvail().x >= scaled(1200) ? 4 : 2;
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2(scaled(12), 0));
  if (beginChild("list", {0, height}) && ImGui::BeginTable("columns", columns, ImGuiTableFlags_SizingStretchSame)) {
    std::size_t allRows = std::size(kEditorKeys) + std::size(kRingKeys) + std::size(kGestures);
    for (const CommandMenu& menu : commandMenus()) allRows += menu.commands.size();
    const std::size_t rowsInColumn = allRows / columns;
    std::size_t rows = 0;
    int column = 1;
    ImGui::TableNextColumn();
    for (const CommandMenu& menu : commandMenus()) {
      if (column < columns && rows + menu.commands.size() / 2 > rowsInColumn * column) {
        ImGui::TableNextColumn();
        ++column;
      }
      drawMenu(menu, keys);
      rows += menu.commands.size();
    }
    drawFixedKeys("In a panel or a menu", kRingKeys);
    drawFixedKeys("In the editor", kEditorKeys);
    drawFixedKeys("Pointer", kGestures);
    ImGui::EndTable();
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  const bool close = primaryButton("Close") || takePress({GLFW_KEY_ESCAPE}) || takePress({GLFW_KEY_F1}) || takeEnter();
  ImGui::SameLine();
  ImGui::BeginDisabled(keys.empty());
  if (button("Restore the usual keys")) keys.clear();
  ImGui::EndDisabled();
  ImGui::SameLine(0, scaled(16));
  if (listening_ != nullptr) {
    fittedLabel("Press the new key. Backspace leaves none, and Esc keeps the old one.", palette().changed);
  } else {
    fittedLabel(note_.empty() ? "Choose a command to change its key." : note_,
                note_.empty() ? palette().dimText : palette().warning);
  }
  if (close) {
    *this = {};
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace fragstep
