#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "ui/model/draw_actions.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/draws/draw_panels.h"
#include "ui/views/draws/shown_answer.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/values/value_format.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

std::string pixelValueText(const PixelValue& value) {
  std::string text = value.colour ? colourValue(*value.colour).text() : "";
  if (value.depth) text += fmt::format("  depth {}", *value.depth);
  if (value.stencil) text += fmt::format("  stencil {}", *value.stencil);
  return text;
}

std::string primitiveText(const LandedFragment& fragment) {
  if (!fragment.onMesh) return "whole target";
  std::string text = std::to_string(fragment.invocation.primitive);
  if (fragment.invocation.instance != 0) text += fmt::format(" of instance {}", fragment.invocation.instance);
  return fragment.frontFacing ? text : text + ", back";
}

std::string fateText(const LandedFragment& fragment) {
  if (fragment.fate != Fate::Written) return std::string(describeFate(fragment.fate));
  if (std::string samples = describeSamples(fragment); !samples.empty()) return samples;
  return fragment.masked ? "masked" : fragment.blended ? "blended" : "written";
}

void colourCell(const std::optional<Colour>& colour, NumberStyle style, bool dimmed) {
  ImGui::TableNextColumn();
  if (colour) drawValue(colourValue(*colour), style, dimmed);
}

void drawLandedFragment(Workbench& bench, const PixelHistory& history, std::size_t index, bool visible) {
  const LandedFragment& fragment = history.fragments[index];
  const bool wrote = fragment.changesTarget();
  const ImU32 ink = wrote ? palette().text : palette().dimText;
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  if (ImGui::Selectable("##fragment", bench.debugger.fragment() == fragment.invocation,
                        ImGuiSelectableFlags_SpanAllColumns)) {
    stepInvocation(bench, fragment.invocation);
  }
  if (ImGui::IsItemHovered()) {
    showTooltip(fmt::format("Click to step this fragment.\nIts colour: {}\nPixel before: {}\nPixel after: {}",
                            fragment.colour ? colourValue(*fragment.colour).text() : "none",
                            pixelValueText(fragment.before), pixelValueText(fragment.after)));
  }
  ImGui::SameLine(0, 0);
  label(std::to_string(index), palette().dimText);
  ImGui::TableNextColumn();
  fittedLabel(history.draws.size() > 1 ? fragment.pass + ": " + primitiveText(fragment) : primitiveText(fragment), ink);
  ImGui::TableNextColumn();
  fittedLabel(fateText(fragment), wrote ? palette().success : palette().warning);
  if (visible) {
    ImGui::SameLine();
    badge("visible", palette().accent);
  }
  ImGui::TableNextColumn();
  if (fragment.depth) codeLabel(fmt::format("{}", *fragment.depth), ink);
  colourCell(fragment.colour, bench.view.numbers(), !wrote);
  colourCell(fragment.after.colour, bench.view.numbers(), !wrote);
}

void drawEmptyReason(Workbench& bench, const EmptyReason& reason, bool namesDraw) {
  if (reason.example) {
    const std::string name = reason.example->isVertex() ? reason.example->text() : "the fragment";
    if (button("Step " + name)) stepInvocation(bench, *reason.example);
    ImGui::SameLine();
  }
  const std::vector<Pass>& passes = bench.debugger.scene().code.passes;
  const std::string draw = namesDraw && reason.draw < passes.size() ? " by " + passes[reason.draw].name : "";
  wrappedLabel(fmt::format("Not written{}: {}.", draw, reason.text), palette().text);
}

class PixelHistoryPanel : public Panel {
 public:
  PixelHistoryPanel() : Panel("Pixel history", Topic::Cause) {}

  bool relevant(const Workbench& bench) const override { return showsMesh(bench) && bench.debugger.pixel(); }

  void draw(Workbench& bench) override {
    if (bench.playback.playing()) return emptyState("Playing. Pause to see this pixel's fragments.");
    const PixelHistory* history = history_.follow(bench.debugger.draws().history());
    if (history == nullptr) return history_.explain("Click a pixel to see every fragment that landed on it.");
    const std::optional<std::size_t> visible = history->visible();
    if (!visible) drawReasons(bench, *history);
    if (history->fragments.empty() ||
        !beginListTable("fragments", 6, {0, std::max(ImGui::GetContentRegionAvail().y, 3 * tableRowHeight())}))
      return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, textSize("000").x);
    for (const float share : {showsCapture(bench) ? 4.0F : 2.0F, 2.5F, 1.7F, 4.0F, 4.0F})
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, share);
    for (const char* title : {"#", "Primitive", "Fate", "Depth", "Shader's colour", "Pixel after"}) headerCell(title);
    forVisibleRows(history->fragments.size(),
                   [&](std::size_t index) { drawLandedFragment(bench, *history, index, index == visible); });
    ImGui::EndTable();
  }

 private:
  void drawReasons(Workbench& bench, const PixelHistory& history) {
    const std::vector<EmptyReason>* reasons = reasons_.follow(bench.debugger.draws().emptiness());
    if (reasons == nullptr) {
      if (history.fragments.empty()) reasons_.explain("No fragment landed on this pixel.");
      return;
    }
    for (int index = 0; index < std::ssize(*reasons); ++index) {
      ImGui::PushID(index);
      drawEmptyReason(bench, (*reasons)[index], history.draws.size() > 1);
      ImGui::PopID();
    }
  }

  ShownAnswer<PixelHistory> history_;
  ShownAnswer<std::vector<EmptyReason>> reasons_;
};

}  // namespace

std::unique_ptr<Panel> makePixelHistoryPanel() { return std::make_unique<PixelHistoryPanel>(); }

}  // namespace fragstep
