#include "ui/views/capture/draw_slider.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "interpreter/scene/capture/recorded_frame.h"
#include "interpreter/scene/capture/recorded_picture.h"
#include "ui/model/draw_actions.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

void drawDrawSlider(Workbench& bench) {
  const std::shared_ptr<const Player>& player = bench.debugger.program().player();
  if (!player) return ImGui::Dummy({1, 1});
  const std::size_t last = player->compiled()->passes.size() - 1;
  const std::size_t shown = bench.debugger.program().run().pass;
  if (iconButton("earlier", Icon::Previous, "The draw before") && shown > 0) showDraw(bench, shown - 1);
  ImGui::SameLine(0, 0);
  if (iconButton("later", Icon::Next, "The next draw") && shown < last) showDraw(bench, shown + 1);
  ImGui::SameLine();
  constexpr std::string_view kWholeFrame = "Whole frame";
  const auto reach = static_cast<float>(std::max<std::size_t>(last, 1));
  float share = static_cast<float>(shown) / reach;
  const float width = ImGui::GetContentRegionAvail().x - buttonWidth(kWholeFrame) - scaled(14);
  if (scrubber("draws", share, std::max(width, scaled(20)), palette().accent))
    showDraw(bench, std::min(static_cast<std::size_t>(std::lround(share * reach)), last));
  tooltip(fmt::format("The target as draw {} leaves it", shown));
  ImGui::SameLine();
  ImGui::BeginDisabled(showsRecordedScreen(*player));
  if (button(kWholeFrame, {}, "The screen after the last draw")) {
    bench.later([&bench] { bench.debugger.stop(); });
    bench.changeScene([](Scene& scene) {
      if (scene.capture) scene.view = {.target = scene.capture->screen};
    });
  }
  ImGui::EndDisabled();
}

}  // namespace fragstep
