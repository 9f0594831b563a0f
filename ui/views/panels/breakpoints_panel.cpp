#include <fmt/format.h>

#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"

namespace fragstep {
namespace {

std::string breakpointRule(const Breakpoint& breakpoint) {
  std::string text;
  if (!breakpoint.condition.empty()) text += "if " + breakpoint.condition + " ";
  if (!breakpoint.hitCount.empty()) text += "hit " + breakpoint.hitCount + " ";
  if (!breakpoint.log.empty()) text += "log " + breakpoint.log;
  return text;
}

void changeBreakpoints(Workbench& bench, std::function<void(std::vector<Breakpoint>&)> change) {
  bench.later([&bench, change = std::move(change)] {
    std::vector<Breakpoint> breakpoints = bench.debugger.breakpoints().all();
    change(breakpoints);
    bench.debugger.breakpoints().replace(std::move(breakpoints));
  });
}

void drawBreakpointRow(Workbench& bench, const Breakpoint& breakpoint) {
  const int id = breakpoint.id;
  const float side = ImGui::GetFrameHeight();
  const Icon mark = !breakpoint.enabled ? Icon::Ring : (breakpoint.log.empty() ? Icon::Dot : Icon::Diamond);
  if (iconButton("enable", mark, breakpoint.enabled ? "Disable" : "Enable",
                 breakpoint.log.empty() ? palette().breakpoint : palette().logpoint)) {
    changeBreakpoints(bench, [id](std::vector<Breakpoint>& all) {
      for (Breakpoint& each : all) each.enabled = each.enabled != (each.id == id);
    });
  }
  ImGui::SameLine(0, 0);
  const std::string place = bench.debugger.program().files().size() > 1
                                ? fmt::format("{}:{}", shortFileName(breakpoint.file), breakpoint.line)
                                : fmt::format("line {}", breakpoint.line);
  const std::string detail = breakpoint.problem.empty() ? breakpointRule(breakpoint) : breakpoint.problem;
  const float width = ImMax(ImGui::GetContentRegionAvail().x - 2 * side, 1.0F);
  if (hitArea("reveal", {width, side})) bench.requests.revealPlace.post({breakpoint.file, breakpoint.line});
  tooltip(detail);
  const ImVec2 pen = ImGui::GetItemRectMin() + ImVec2(scaled(2), ImGui::GetStyle().FramePadding.y);
  const float placeWidth = textSize(place).x + scaled(8);
  ImDrawList* list = ImGui::GetWindowDrawList();
  drawText(list, pen, ImGui::IsItemHovered() ? palette().accent : palette().text, fitText(place, width));
  drawText(list, pen + ImVec2(placeWidth, 0), breakpoint.problem.empty() ? palette().dimText : palette().warning,
           fitText(detail, width - placeWidth));
  ImGui::SameLine(0, 0);
  if (iconButton("edit", Icon::Sliders, "Condition, hit count or log message", palette().dimText)) {
    bench.requests.editBreakpoint.post({breakpoint.file, breakpoint.line});
  }
  ImGui::SameLine(0, 0);
  if (iconButton("remove", Icon::Close, "Remove", palette().dimText)) {
    changeBreakpoints(bench, [id](std::vector<Breakpoint>& all) {
      std::erase_if(all, [id](const Breakpoint& each) { return each.id == id; });
    });
  }
}

class BreakpointsPanel : public Panel {
 public:
  BreakpointsPanel() : Panel("Breakpoints", Topic::Place) {}

  bool relevant(const Workbench& bench) const override { return !bench.debugger.breakpoints().all().empty(); }

  TabLabel tab(const Workbench& bench) const override {
    const std::size_t count = bench.debugger.breakpoints().all().size();
    return {name(), count == 0 ? "" : std::to_string(count)};
  }

  void draw(Workbench& bench) override {
    const std::vector<Breakpoint>& breakpoints = bench.debugger.breakpoints().all();
    if (breakpoints.empty()) return emptyState("Click to the left of a line number to stop there.");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
    forVisibleRows(breakpoints.size(), [&](std::size_t row) { drawBreakpointRow(bench, breakpoints[row]); });
    ImGui::PopStyleVar();
  }
};

}  // namespace

std::unique_ptr<Panel> makeBreakpointsPanel() { return std::make_unique<BreakpointsPanel>(); }

}  // namespace fragstep
