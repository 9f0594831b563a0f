#include <fmt/format.h>

#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/picture/thumbnails.h"

namespace fragstep {
namespace {

std::vector<ShadedFrame> passThumbnails(const Player& player, PassRun run, const PlayOptions& options) {
  std::vector<ShadedFrame> frames;
  for (std::size_t pass = 0; pass < player.compiled()->passes.size(); ++pass) {
    const Frame frame = player.render({pass, run.frame, pass == run.pass ? run.face : 0}, options);
    frames.push_back(Thumbnails::shrink(frame.size, frame.colours));
  }
  return frames;
}

std::string passesReadBy(const Player& player, std::size_t pass) {
  if (player.targets().skips(pass)) return "skipped with these sizes and values";
  std::string text;
  for (const SamplerInfo& sampler : player.samplers(pass)) {
    if (sampler.input && sampler.used) text += (text.empty() ? "reads " : ", ") + sampler.description;
  }
  if (!player.scene().system) return text;
  const Size size = player.sizeOf(pass);
  return fmt::format("{}x{}{}{}{}", size.width, size.height,
                     isSupplied(player.scene().code.passes[pass].source) ? ", the player's own" : "",
                     text.empty() ? "" : ", ", text);
}

void drawFaceChoice(Workbench& bench) {
  int face = bench.debugger.program().run().face;
  if (segmentedChoice("face", kCubeFaceNames, face, "A face of the cube"))
    bench.changeScene([face](Scene& scene) { scene.view.face = face; });
}

class PassesPanel : public Panel {
 public:
  PassesPanel() : Panel("Passes", Topic::Inputs) {}

  bool relevant(const Workbench& bench) const override {
    return !bench.debugger.scene().capture && bench.debugger.program().player() &&
           bench.debugger.program().player()->compiled()->passes.size() > 1;
  }
  TabLabel tab(const Workbench& bench) const override {
    if (!relevant(bench)) return {name()};
    return {name(), std::to_string(bench.debugger.program().player()->compiled()->passes.size())};
  }

  void draw(Workbench& bench) override {
    if (bench.debugger.scene().capture) return emptyState("The Draws panel lists a captured frame.");
    if (!bench.debugger.program().player()) return emptyState("Passes appear once a shader compiles.");
    thumbnails_.update(bench.debugger, passThumbnails);
    const Player& player = *bench.debugger.program().player();
    if (player.pass(bench.debugger.program().run().pass).kind == PassKind::Cubemap) drawFaceChoice(bench);
    forVisibleRows(player.compiled()->passes.size(), [&](std::size_t pass) {
      const float height = 2 * ImGui::GetTextLineHeight();
      const ImVec2 start = ImGui::GetCursorScreenPos();
      const std::string& passName = player.pass(pass).name;
      if (ImGui::Selectable("##pass", pass == bench.debugger.program().run().pass, 0, {0, height})) {
        if (player.scene().system && isSupplied(player.scene().code.passes[pass].source))
          bench.later([&bench] { bench.debugger.stop(); });
        bench.changeScene([passName](Scene& scene) { scene.view.pass = passName; });
      }
      const float indent = height * 16 / 9 + scaled(8);
      const float room = ImGui::GetContentRegionAvail().x - indent;
      ImDrawList* list = ImGui::GetWindowDrawList();
      drawText(list, start + ImVec2(indent, 0), palette().text, fitText(passName, room));
      drawText(list, start + ImVec2(indent, height / 2), palette().dimText, fitText(passesReadBy(player, pass), room));
      ImGui::SetCursorScreenPos(start);
      thumbnails_.draw(pass, {height * 16 / 9, height}, bench.origin() == ir::Origin::BottomLeft);
    });
  }

 private:
  Thumbnails thumbnails_;
};

}  // namespace

std::unique_ptr<Panel> makePassesPanel() { return std::make_unique<PassesPanel>(); }

}  // namespace fragstep
