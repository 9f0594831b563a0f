#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "interpreter/debugger/frame_outline.h"
#include "interpreter/scene/capture/capture_scene.h"
#include "interpreter/scene/draw_settings.h"
#include "ui/model/cached.h"
#include "ui/model/draw_actions.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/capture/capture_panels.h"

namespace fragstep {
namespace {

void drawFacts(const std::vector<DrawFact>& facts) {
  const float width = std::min(scaled(110), ImGui::GetContentRegionAvail().x * 0.4F);
  const float left = ImGui::GetCursorPosX();
  for (const DrawFact& fact : facts) {
    const std::string name = fitText(fact.name, width - scaled(4));
    label(name, palette().dimText);
    if (name != fact.name) tooltip(fact.name);
    ImGui::SameLine(left + width);
    wrappedLabel(fact.value, palette().text);
  }
}

void drawTargetRows(Workbench& bench, const Player& player, std::size_t pass) {
  const std::size_t shown = player.shownTarget(bench.debugger.program().run().pass);
  for (const std::size_t index : player.targets().attachmentsOf(pass).all()) {
    const TargetInfo& target = player.targets()[index];
    ImGui::PushID(static_cast<int>(index));
    if (listRow(index == shown)) showDraw(bench, pass, target.name);
    tooltip("Show this target as the draw leaves it");
    fittedLabel(fmt::format("{} · {}x{} {}{}", target.name, target.size.width, target.size.height,
                            nameOfFormat(target.colour, target.depth), target.samples > 1 ? ", multisampled" : ""),
                palette().text);
    ImGui::PopID();
  }
}

// What the captured program set up for one draw. None of it can be changed.
class DrawStatePanel : public Panel {
 public:
  DrawStatePanel() : Panel("State", Topic::Inputs) {}

  bool relevant(const Workbench& bench) const override { return showsCapture(bench); }

  void draw(Workbench& bench) override {
    if (!relevant(bench))
      return emptyState("This shows the state of a captured draw. The Mesh panel sets any other's.");
    const std::shared_ptr<const Player>& player = bench.debugger.program().player();
    if (!player || !player->scene().capture) return emptyState("The state appears once the shaders compile.");
    const std::size_t pass = inspectedRun(bench.debugger).pass;
    const auto& [state, mesh] =
        facts_.get({player, pass}, [&] { return std::pair(stateFactsOf(*player, pass), meshFactsOf(*player, pass)); });
    heading(fitText(player->pass(pass).name, ImGui::GetContentRegionAvail().x));
    for (const std::string& what : recordedDrawOf(player->scene(), pass)->leftOut)
      wrappedLabel("Not replayed: " + what, palette().warning);
    drawFacts(state);
    heading("Mesh");
    drawFacts(mesh);
    if (button("Table of vertices")) bench.requests.focusPanel("Vertices");
    heading("Targets");
    drawTargetRows(bench, *player, pass);
  }

 private:
  using Facts = std::vector<DrawFact>;
  Cached<std::pair<std::shared_ptr<const Player>, std::size_t>, std::pair<Facts, Facts>> facts_;
};

}  // namespace

std::unique_ptr<Panel> makeDrawStatePanel() { return std::make_unique<DrawStatePanel>(); }

}  // namespace fragstep
