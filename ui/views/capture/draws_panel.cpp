#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <optional>
#include <utility>

#include "interpreter/debugger/frame_outline.h"
#include "interpreter/scene/capture/capture_scene.h"
#include "ui/model/cached.h"
#include "ui/model/draw_actions.h"
#include "ui/toolkit/platform/navigation.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/capture/capture_panels.h"
#include "ui/views/capture/draw_thumbnails.h"

namespace fragstep {
namespace {

float heightOfDrawRow() { return 2 * ImGui::GetTextLineHeight(); }

std::string detailOfDraw(const Player& player, std::size_t pass, const RecordedDraw& recorded) {
  if (recorded.kind == RecordedDraw::Kind::Clear) return "only clears";
  std::string text = recorded.kind == RecordedDraw::Kind::Draw ? geometrySummaryOf(player.geometry(pass)) : "";
  for (const SamplerInfo& sampler : player.samplers(pass)) {
    if (!sampler.used || !sampler.input || sampler.input->kind != TextureInput::Kind::Pass) continue;
    text += fmt::format("{}reads {}", text.empty() ? "" : ", ", sampler.description);
  }
  return text;
}

// The draws of a captured frame, under the targets that they draw on.
class DrawsPanel : public Panel {
 public:
  DrawsPanel() : Panel("Draws", Topic::Inputs) {}

  bool relevant(const Workbench& bench) const override { return showsCapture(bench); }
  TabLabel tab(const Workbench& bench) const override {
    return {name(), relevant(bench) ? std::to_string(bench.debugger.scene().code.passes.size()) : ""};
  }

  void draw(Workbench& bench) override {
    if (!relevant(bench)) return emptyState("This lists the draws of a captured frame. The File menu captures one.");
    const std::shared_ptr<const Player>& player = bench.debugger.program().player();
    if (!player || !player->scene().capture) return emptyState("The draws appear once their shaders compile.");
    const std::size_t current = inspectedRun(bench.debugger).pass;
    const bool hasMoved = std::exchange(scrolledTo_, current) != current;
    const float rowHeight = heightOfDrawRow() + ImGui::GetStyle().ItemSpacing.y;
    thumbnails_.beginFrame(bench.debugger);
    for (const DrawGroup& group : groups_.get(player, [&] { return groupsOfDraws(*player); })) {
      heading(fitText(group.title, ImGui::GetContentRegionAvail().x));
      if (hasMoved && current >= group.first && current < group.first + group.count)
        scrollToRow(current - group.first, rowHeight);
      const float height = rowHeight * static_cast<float>(group.count);
      ImGui::PushID(static_cast<int>(group.first));
      if (navigating() || ImGui::IsRectVisible({1, height})) {
        forVisibleRows(group.count, [&](std::size_t row) { drawRow(bench, *player, group.first + row, current); });
      } else {
        ImGui::Dummy({1, height - ImGui::GetStyle().ItemSpacing.y});
      }
      ImGui::PopID();
    }
    thumbnails_.finishFrame(bench.debugger);
    if (!player->scene().notes.empty()) heading("Notes");
    for (const Problem& note : player->scene().notes) wrappedLabel(note.message, palette().warning);
  }

 private:
  void drawRow(Workbench& bench, const Player& player, std::size_t pass, std::size_t current) {
    const RecordedDraw& recorded = *recordedDrawOf(player.scene(), pass);
    const float height = heightOfDrawRow();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float right = ImGui::GetContentRegionAvail().x;
    if (ImGui::Selectable("##draw", pass == current, 0, {0, height})) showDraw(bench, pass);
    const bool leavesOut = !recorded.leftOut.empty();
    if (leavesOut) tooltip(fmt::format("Not replayed: {}", fmt::join(recorded.leftOut, "; ")));
    const ImVec2 picture(std::round(height * 16 / 9), height);
    thumbnails_.draw(pass, {start, start + picture});
    const ImVec2 pen = start + ImVec2(picture.x + scaled(8), 0);
    const float room = right - picture.x - scaled(leavesOut ? 30 : 8);
    ImDrawList* list = ImGui::GetWindowDrawList();
    drawText(list, pen, recorded.kind == RecordedDraw::Kind::Draw ? palette().text : palette().dimText,
             fitText(player.pass(pass).name, room));
    drawText(list, pen + ImVec2(0, height / 2), palette().dimText, fitText(detailOfDraw(player, pass, recorded), room));
    if (leavesOut)
      drawIcon(list, Icon::Warning, start + ImVec2(right - scaled(10), height / 2), scaled(16), palette().warning);
  }

  Cached<std::shared_ptr<const Player>, std::vector<DrawGroup>> groups_;
  DrawThumbnails thumbnails_;
  std::optional<std::size_t> scrolledTo_;
};

}  // namespace

std::unique_ptr<Panel> makeDrawsPanel() { return std::make_unique<DrawsPanel>(); }

}  // namespace fragstep
