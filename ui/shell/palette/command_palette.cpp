#include "ui/shell/palette/command_palette.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/system/paths.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/samples/samples.h"
#include "ui/documents/workspace.h"
#include "ui/shell/commands/keymap.h"
#include "ui/shell/layout/dock.h"
#include "ui/shell/palette/name_match.h"
#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/toolkit/theme/theme.h"

namespace fragstep {
namespace {

constexpr int kPaletteRows = 12;

}  // namespace

void CommandPalette::open(CommandTarget& target) {
  entries_.clear();
  for (const CommandMenu& menu : commandMenus()) {
    for (const UiCommand& command : menu.commands) {
      const std::string category =
          command.submenu != nullptr ? fmt::format("{} > {}", menu.title, command.submenu) : menu.title;
      entries_.push_back({command.label, category, keyNameOf(command, target.bench.settings.keys), &command});
    }
  }
  for (const std::unique_ptr<Panel>& panel : target.dock.arrangement().panels()) {
    entries_.push_back({.name = panel->name(),
                        .category = fmt::format("Panel: {}", questionOf(panel->topic())),
                        .action = [&target, &shown = *panel] { target.dock.goTo(shown); }});
  }
  const auto addFile = [&](std::string name, std::string category, std::string location) {
    entries_.push_back({.name = std::move(name),
                        .category = std::move(category),
                        .action = [&target, location = std::move(location)] { target.workspace.open({location}); }});
  };
  for (const std::string& path : target.bench.settings.recentFiles)
    addFile(fileNameOf(path), "Recent: " + folderOf(path), path);
  for (const Sample& sample : samples())
    addFile(std::string(sample.title), "Sample", fmt::format("{}{}", kSamplePrefix, sample.name));
  query_.set("");
  search();
  open_ = true;
}

void CommandPalette::search() {
  // Among equal matches, what was used last comes first, and then a panel comes before a command of its name.
  std::vector<std::tuple<int, std::ptrdiff_t, bool, const Entry*>> ranked;
  for (const Entry& entry : entries_) {
    if (const std::optional<int> rank = rankOfMatch(query_.text(), entry.name, entry.category)) {
      ranked.emplace_back(*rank, std::find(used_.rbegin(), used_.rend(), entry.name) - used_.rbegin(),
                          entry.command != nullptr && !query_.text().empty(), &entry);
    }
  }
  std::ranges::sort(ranked);
  matches_.clear();
  for (const auto& match : ranked) matches_.push_back(std::get<const Entry*>(match));
  highlighted_ = 0;
  scrollToHighlight_ = true;
}

// True on Enter.
bool CommandPalette::takeKeys() {
  const int count = static_cast<int>(matches_.size());
  for (const auto& [key, rows] : {std::pair{GLFW_KEY_UP, -1},
                                  {GLFW_KEY_DOWN, 1},
                                  {GLFW_KEY_PAGE_UP, -kPaletteRows},
                                  {GLFW_KEY_PAGE_DOWN, kPaletteRows}}) {
    if (!takePress({key}) || count == 0) continue;
    highlighted_ =
        rows * rows == 1 ? (highlighted_ + count + rows) % count : std::clamp(highlighted_ + rows, 0, count - 1);
    scrollToHighlight_ = true;
  }
  return takeEnter() && count > 0;
}

// True on a click.
bool CommandPalette::drawMatches(const Workbench& bench) {
  const float row = ImGui::GetFrameHeight() + scaled(2);
  const float room = ImGui::GetIO().DisplaySize.y * 7 / 8 - scaled(80);
  const float height =
      std::min(row * static_cast<float>(std::clamp(static_cast<int>(matches_.size()), 2, kPaletteRows)), room);
  bool clicked = false;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
  if (beginChild("matches", {0, height})) {
    if (matches_.empty()) emptyState("No command or panel has that name.");
    if (std::exchange(scrollToHighlight_, false)) {
      const float top = row * static_cast<float>(highlighted_);
      ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top + row - std::max(height, row), top));
    }
    forVisibleRows(matches_.size(), [&](std::size_t index) {
      const Entry& entry = *matches_[index];
      if (ImGui::Selectable("##match", std::cmp_equal(index, highlighted_), ImGuiSelectableFlags{}, {0, row})) {
        highlighted_ = static_cast<int>(index);
        clicked = true;
      }
      ImDrawList* list = ImGui::GetWindowDrawList();
      ImVec2 pen = ImGui::GetItemRectMin() + ImVec2(scaled(8), scaled(4));
      const float right = drawKeyCaps({ImGui::GetItemRectMax().x - scaled(8), pen.y}, entry.key) - scaled(8);
      const bool usable = entry.command == nullptr || available(*entry.command, bench);
      const std::string name = fitText(entry.name, right - pen.x);
      drawText(list, pen, usable ? palette().text : palette().faintText, name);
      pen.x += textSize(name).x + scaled(12);
      drawText(list, pen, palette().faintText, fitText(entry.category, right - pen.x));
    });
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  return clicked;
}

const UiCommand* CommandPalette::draw(CommandTarget& target) {
  if (!open_ || !beginDialog("palette", "", scaled(580))) return nullptr;
  bool chosen = takeKeys();
  const std::string before = query_.text();
  query_.draw("query", ImGui::GetContentRegionAvail().x, true, "Type the name of a command or a panel");
  if (query_.text() != before) search();
  chosen = drawMatches(target.bench) || chosen;
  const bool clickedOutside =
      ImGui::IsMouseClicked(0) && !ImGui::GetCurrentWindow()->Rect().Contains(ImGui::GetMousePos());
  if (chosen || clickedOutside || takePress({GLFW_KEY_ESCAPE})) {
    open_ = false;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
  if (!chosen || matches_.empty()) return nullptr;
  const Entry& entry = *matches_[highlighted_];
  std::erase(used_, entry.name);
  used_.push_back(entry.name);
  if (entry.action) target.bench.later(entry.action);
  return entry.command;
}

}  // namespace fragstep
