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
  boldLabel(title, palette().dimText);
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
  boldLabel(menu.title, palette().dimText);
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
    const std::span<const CommandMenu> menus = commandMenus();
    ImGui::TableNextColumn();
    drawMenu(menus[3], keys);
    ImGui::TableNextColumn();
    drawMenu(menus[4], keys);
    drawMenu(menus[5], keys);
    ImGui::TableNextColumn();
    drawMenu(menus[0], keys);
    drawMenu(menus[2], keys);
    ImGui::TableNextColumn();
    drawMenu(menus[1], keys);
    drawFixedKeys("In the editor", kEditorKeys);
    drawFixedKeys("Pointer", kGestures);
    ImGui::EndTable();
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  const bool close = primaryButton("Close") || takePress({GLFW_KEY_ESCAPE}) || takePress({GLFW_KEY_F1}) || takeEnter();
  ImGui::SameLine();
  ImGui::BeginDisabled(keys.empty());
  if (ImGui::Button("Restore the usual keys")) keys.clear();
  ImGui::EndDisabled();
  ImGui::SameLine(0, scaled(16));
  if (listening_ != nullptr) {
    fittedLabel("Press the new key. Backspace leaves none, and Esc keeps the old one.", palette().changed);
  } else {
    fittedLabel(note_.empty() ? "Click a command to change its key." : note_,
                note_.empty() ? palette().dimText : palette().warning);
  }
  if (close) {
    *this = {};
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace fragstep
