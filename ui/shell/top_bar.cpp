#include "ui/shell/top_bar.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/system/paths.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/samples/samples.h"
#include "interpreter/scene/settings.h"
#include "ui/documents/workspace.h"
#include "ui/model/workbench.h"
#include "ui/shell/commands/keymap.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

void openLater(CommandTarget& target, std::string location) {
  target.bench.later([&workspace = target.workspace, location = std::move(location)] { workspace.open({location}); });
}

void drawRecentFiles(CommandTarget& target) {
  const std::vector<std::string>& files = target.bench.settings.recentFiles;
  if (!ImGui::BeginMenu("Open recent", !files.empty())) return;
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

void drawSamplesMenu(CommandTarget& target) {
  if (!ImGui::BeginMenu("Samples")) return;
  for (const Sample& sample : samples()) {
    const std::string location = fmt::format("{}{}", kSamplePrefix, sample.name);
    if (ImGui::MenuItem(std::string(sample.title).c_str(), nullptr, location == target.workspace.shader().location))
      openLater(target, location);
    tooltip(sample.description());
  }
  ImGui::EndMenu();
}

void drawStepSlider(Workbench& bench) {
  const DebugSession* session = bench.debugger.session();
  if (session == nullptr) return;
  const std::size_t steps = session->cursor().index().steps().size();
  const std::size_t step = session->cursor().atEnd() ? steps : session->cursor().step();
  const std::string total = grouped(steps);
  const float textWidth = textSize(fmt::format("step {} of {}", total, total)).x;
  const float room = ImGui::GetWindowWidth() - ImGui::GetCursorPosX() - scaled(16);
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

void TopBar::drawMenu(const CommandMenu& menu, CommandTarget& target) {
  if (!ImGui::BeginMenu(menu.title)) return;
  for (const UiCommand& command : menu.commands) {
    if (command.startsGroup) ImGui::Separator();
    if (ImGui::MenuItem(command.label, keyNameOf(command, target.bench.settings.keys).c_str(),
                        command.checked != nullptr && command.checked(target), available(command, target.bench))) {
      clicked_ = &command;
    }
    if (std::string_view(command.id) == "open") drawRecentFiles(target);
  }
  ImGui::EndMenu();
}

void TopBar::drawButtons(const Workbench& bench) {
  const auto button = [&](const char* id, Icon icon, ImU32 colour, float gapAfter) {
    const UiCommand& command = commandCalled(id);
    ImGui::BeginDisabled(!available(command, bench));
    if (iconButton(id, icon, fmt::format("{}  {}", command.label, keyNameOf(command, bench.settings.keys)), colour))
      clicked_ = &command;
    ImGui::EndDisabled();
    ImGui::SameLine(0, scaled(gapAfter));
  };
  button("restart", Icon::Restart, palette().dimText, 12);
  button("run-back", Icon::RunBack, palette().syntax.keyword, 3);
  button("step-back-over", Icon::StepBackOver, palette().syntax.keyword, 3);
  button("step-back-into", Icon::StepBackInto, palette().syntax.keyword, 12);
  button("step-over", Icon::StepOver, palette().accent, 3);
  button("step-into", Icon::StepInto, palette().accent, 3);
  button("step-out", Icon::StepOut, palette().accent, 3);
  button("run", Icon::Run, palette().success, 18);
}

void TopBar::drawPixelField(Workbench& bench) {
  const std::optional<Pixel> pixel = bench.debugger.pixel();
  if (!typingPixel_) typedPixel_ = pixel ? fmt::format("{},{}", pixel->x, pixel->y) : "";
  ImGui::BeginDisabled(!bench.debugger.hasScene());
  ImGui::AlignTextToFramePadding();
  label("Pixel", palette().dimText);
  if (bench.requests.takeFocus("Pixel")) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(scaled(86));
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
  ImGui::SameLine(0, scaled(18));
}

const UiCommand* TopBar::draw(CommandTarget& target) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(scaled(14), scaled(7)));
  ImGui::SetCursorScreenPos({scaled(8), scaled(6)});
  // The bar was opened with a tall padding, from which ImGui took the text's baseline.
  ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset = ImGui::GetStyle().FramePadding.y;
  for (const CommandMenu& menu : commandMenus()) drawMenu(menu, target);
  drawSamplesMenu(target);
  ImGui::PopStyleVar();
  ImGui::SetCursorScreenPos({ImGui::GetCursorScreenPos().x + scaled(24), scaled(6)});
  drawButtons(target.bench);
  drawPixelField(target.bench);
  drawStepSlider(target.bench);
  return std::exchange(clicked_, nullptr);
}

}  // namespace fragstep
