#include "ui/shell/top_bar.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "core/system/paths.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/samples/samples.h"
#include "interpreter/scene/settings.h"
#include "ui/documents/workspace.h"
#include "ui/model/workbench.h"
#include "ui/shell/commands/keymap.h"
#include "ui/shell/layout/dock.h"
#include "ui/shell/layout/panel_menu.h"
#include "ui/toolkit/platform/navigation.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/editor/source_panel.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

void openLater(CommandTarget& target, std::string location) {
  target.bench.later([&workspace = target.workspace, location = std::move(location)] { workspace.open({location}); });
}

// On a submenu's row, Right opens it. Anywhere else in a menu it goes to the next menu.
bool beginSubmenu(const char* title, bool enabled = true) {
  const bool focused = ImGui::GetFocusID() == ImGui::GetID(title);
  if (focused && !ImGui::IsPopupOpen(title) && takePress({GLFW_KEY_RIGHT})) frameInput().navigationKey = GLFW_KEY_RIGHT;
  return ImGui::BeginMenu(title, enabled);
}

void drawPanelsMenu(CommandTarget& target) {
  if (!beginSubmenu("Panels")) return;
  if (const Panel* panel = drawPanelMenu(target.dock.arrangement()))
    target.bench.later([&dock = target.dock, panel] { dock.goTo(*panel); });
  ImGui::EndMenu();
}

void drawRecentFiles(CommandTarget& target) {
  const std::vector<std::string>& files = target.bench.settings.recentFiles;
  if (!beginSubmenu("Open recent", !files.empty())) return;
  for (int index = 0; index < std::ssize(files); ++index) {
    ImGui::PushID(index);
    if (listRow(false)) openLater(target, files[index]);
    label(fileNameOf(files[index]));
    ImGui::SameLine();
    label(fitText(folderOf(files[index]), scaled(360)), palette().dimText);
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void drawSamples(CommandTarget& target) {
  if (!beginSubmenu("Open a sample")) return;
  for (const Sample& sample : samples()) {
    const std::string location = fmt::format("{}{}", kSamplePrefix, sample.name);
    if (ImGui::MenuItem(std::string(sample.title).c_str(), nullptr, location == target.workspace.shader().location))
      openLater(target, location);
    tooltip(sample.description());
  }
  ImGui::EndMenu();
}

bool hasWideBar() { return ImGui::GetWindowWidth() >= scaled(1240); }
float paletteButtonWidth() { return hasWideBar() ? scaled(190) : ImGui::GetFrameHeight(); }

void drawStepSlider(Workbench& bench) {
  const DebugSession* session = bench.debugger.session();
  if (session == nullptr) return;
  const std::size_t steps = session->cursor().index().steps().size();
  const std::size_t step = session->cursor().atEnd() ? steps : session->cursor().step();
  const std::string total = grouped(steps);
  const float textWidth = textSize(fmt::format("step {} of {}", total, total)).x;
  const float room = ImGui::GetWindowWidth() - ImGui::GetCursorPosX() - paletteButtonWidth() - scaled(20);
  const bool textFits = room - textWidth >= scaled(68);
  const float width = textFits ? room - textWidth - scaled(8) : room;
  if (width < scaled(40) || steps == 0) return;
  float share = static_cast<float>(step) / static_cast<float>(steps);
  if (scrubber("steps", share, width, palette().step)) {
    bench.move([chosen = std::llround(double{share} * static_cast<double>(steps))](DebugSession& moved) {
      moved.cursor().seekStep(chosen);
    });
  }
  const std::string text =
      session->cursor().atEnd() ? total + " steps" : fmt::format("step {} of {}", grouped(step + 1), total);
  if (!textFits) return tooltip(text);
  const ImVec2 pen(ImGui::GetItemRectMax().x + scaled(8), ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y);
  drawText(ImGui::GetWindowDrawList(), pen, palette().dimText, text);
}

}  // namespace

float TopBar::height() { return ImGui::GetFontSize() + 2 * scaled(9); }

void TopBar::drawCommands(std::span<const UiCommand> commands, CommandTarget& target, bool inSubmenu) {
  for (auto command = commands.begin(); command != commands.end(); ++command) {
    if (command->startsGroup && !(inSubmenu && command == commands.begin())) ImGui::Separator();
    if (command->submenu != nullptr && !inSubmenu) {
      const auto end = std::find_if(command, commands.end(), [&](const UiCommand& other) {
        return other.submenu == nullptr || std::string_view(other.submenu) != command->submenu;
      });
      if (beginSubmenu(command->submenu)) {
        drawCommands({command, end}, target, true);
        ImGui::EndMenu();
      }
      command = end - 1;
      continue;
    }
    if (ImGui::MenuItem(command->label, keyNameOf(*command, target.bench.settings.keys).c_str(),
                        command->checked != nullptr && command->checked(target), available(*command, target.bench))) {
      clicked_ = &*command;
    }
    if (std::string_view(command->id) == "open") {
      drawRecentFiles(target);
      drawSamples(target);
    }
    if (std::string_view(command->id) == "palette") drawPanelsMenu(target);
  }
}

void TopBar::drawMenus(CommandTarget& target) {
  const std::span<const CommandMenu> menus = commandMenus();
  const std::size_t count = menus.size();
  std::optional<std::size_t> opening = std::exchange(menuToOpen_, std::nullopt);
  if (std::exchange(target.showMenus, false)) opening = 0;
  if (opening) {
    target.source.blur();
    ImGui::ClearActiveID();
    ImGui::FocusWindow(ImGui::GetCurrentWindow());
    setNavigating(true);
  }
  for (std::size_t index = 0; index < count; ++index) {
    const char* title = menus[index].title;
    if (opening == index) ImGui::OpenPopup(title);
    if (!ImGui::BeginMenu(title)) continue;
    drawCommands(menus[index].commands, target, false);
    if (ImGui::GetCurrentContext()->OpenPopupStack.Size == 1) {
      if (takePress({GLFW_KEY_LEFT})) menuToOpen_ = (index + count - 1) % count;
      if (takePress({GLFW_KEY_RIGHT})) menuToOpen_ = (index + 1) % count;
    }
    ImGui::EndMenu();
  }
}

void TopBar::drawPaletteButton(const Workbench& bench) {
  const UiCommand& command = commandCalled("palette");
  const std::string key = keyNameOf(command, bench.settings.keys);
  const float left = ImGui::GetWindowWidth() - paletteButtonWidth() - scaled(5);
  if (left < ImGui::GetItemRectMax().x) return;
  ImGui::SetCursorScreenPos({left, scaled(6)});
  if (!hasWideBar()) {
    if (iconButton("palette", Icon::Search, fmt::format("{}  {}", command.label, key))) clicked_ = &command;
    return;
  }
  if (ImGui::Button("##palette", {paletteButtonWidth(), 0})) clicked_ = &command;
  tooltip(command.label);
  const ImVec2 pen = ImGui::GetItemRectMin() + ImGui::GetStyle().FramePadding;
  ImDrawList* list = ImGui::GetWindowDrawList();
  drawIcon(list, Icon::Search, pen + ImVec2(scaled(6), ImGui::GetFontSize() / 2), scaled(12), palette().text);
  drawText(list, pen + ImVec2(scaled(18), 0), palette().text, "Commands");
  drawText(list, {ImGui::GetItemRectMax().x - scaled(7) - textSize(key).x, pen.y}, palette().faintText, key);
}

void TopBar::drawButtons(const Workbench& bench) {
  struct Control {
    const char* command;
    Icon icon;
    ImU32 colour;
  };
  const auto drawGroup = [&](std::initializer_list<Control> controls) {
    const float side = ImGui::GetFrameHeight();
    const float gap = scaled(3);
    const ImVec2 low = ImGui::GetCursorScreenPos() - ImVec2(gap, scaled(2));
    const ImVec2 high = low + ImVec2(static_cast<float>(controls.size()) * (side + gap) + gap, side + 2 * scaled(2));
    ImGui::GetWindowDrawList()->AddRectFilled(low, high, palette().raised, scaled(5));
    ImGui::GetWindowDrawList()->AddRect(low, high, palette().outline, scaled(5));
    for (const auto& [id, icon, colour] : controls) {
      const UiCommand& command = commandCalled(id);
      ImGui::BeginDisabled(!available(command, bench));
      if (iconButton(id, icon, fmt::format("{}  {}", command.label, keyNameOf(command, bench.settings.keys)), colour))
        clicked_ = &command;
      ImGui::EndDisabled();
      ImGui::SameLine(0, gap);
    }
    ImGui::SameLine(0, scaled(12));
  };
  const ImU32 back = palette().syntax.keyword;
  drawGroup({{"restart", Icon::Restart, palette().text},
             {"run-back", Icon::RunBack, back},
             {"step-back-over", Icon::StepBackOver, back},
             {"step-back-into", Icon::StepBackInto, back}});
  drawGroup({{"step-over", Icon::StepOver, palette().accent},
             {"step-into", Icon::StepInto, palette().accent},
             {"step-out", Icon::StepOut, palette().accent},
             {"run", Icon::Run, palette().success}});
}

void TopBar::drawPixelField(Workbench& bench) {
  const std::optional<Pixel> pixel = bench.debugger.pixel();
  if (!typingPixel_) typedPixel_ = pixel ? fmt::format("{},{}", pixel->x, pixel->y) : "";
  ImGui::BeginDisabled(!bench.debugger.hasScene());
  ImGui::AlignTextToFramePadding();
  label("Pixel", palette().dimText);
  if (bench.requests.takeFocus("Pixel")) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(scaled(80));
  if (textField("pixel", typedPixel_, "x,y",
                ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    bench.later([&bench, text = typedPixel_] {
      const Pixel typed = parsePixel(text);
      const Size size = bench.pictureSize();
      if (!typed.within(size))
        throw InputError("", fmt::format("pixel {} is outside the {}x{} picture", text, size.width, size.height));
      bench.selectPixel(typed);
    });
  }
  typingPixel_ = ImGui::IsItemActive();
  if (!typingPixel_) tooltip(bench.origin() == ir::Origin::BottomLeft ? "From the bottom left" : "From the top left");
  ImGui::EndDisabled();
  ImGui::SameLine(0, scaled(12));
}

const UiCommand* TopBar::draw(CommandTarget& target) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(scaled(9), scaled(7)));
  ImGui::SetCursorScreenPos({scaled(8), scaled(6)});
  // The bar was opened with a tall padding, from which ImGui took the text's baseline.
  ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset = ImGui::GetStyle().FramePadding.y;
  drawMenus(target);
  ImGui::PopStyleVar();
  ImGui::SetCursorScreenPos({ImGui::GetCursorScreenPos().x + scaled(14), scaled(6)});
  drawButtons(target.bench);
  drawPixelField(target.bench);
  drawStepSlider(target.bench);
  drawPaletteButton(target.bench);
  return std::exchange(clicked_, nullptr);
}

}  // namespace fragstep
