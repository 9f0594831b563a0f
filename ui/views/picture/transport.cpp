#include "ui/views/picture/transport.h"

#include <algorithm>
#include <cmath>

#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {
namespace {

void setMoment(Workbench& bench, bool byFrame, float moment) {
  bench.later([&bench] { bench.playback.pause(); });
  bench.changeScene([=](Scene& scene) {
    if (byFrame) {
      scene.view.frame = static_cast<int>(std::clamp(std::round(moment), 0.0F, 1e6F));
    } else {
      scene.inputs.time = moment;
      if (moment == 0) scene.view.frame = 0;
    }
  });
}

}  // namespace

void Transport::draw(Workbench& bench, const RenderedPicture& shown) {
  const bool playing = bench.playback.playing();
  const std::shared_ptr<const Player> played = playing ? bench.playback.shown().picture.player : nullptr;
  const Scene& scene = played ? played->scene() : bench.debugger.scene();
  const bool byFrame = bench.debugger.program().player() && bench.debugger.program().player()->hasHistory();
  float moment = byFrame ? static_cast<float>(scene.view.frame) : static_cast<float>(scene.inputs.time);
  if (!dragging_) {
    reach_ = byFrame ? 120 : 20;
    while (reach_ < 1e9F && reach_ <= moment) reach_ *= 2;
  }

  ImGui::BeginDisabled(!bench.debugger.program().player());
  if (iconButton("play", playing ? Icon::Pause : Icon::Play, playing ? "Pause" : "Play")) {
    bench.later([&bench, playing] { playing ? bench.playback.pause() : bench.playback.play(); });
  }
  ImGui::SameLine(0, 0);
  if (iconButton("rewind", Icon::Rewind, "Back to the beginning", palette().dimText)) setMoment(bench, byFrame, 0);
  ImGui::SameLine();
  const float fieldWidth = scaled(byFrame ? 92 : 72);
  float share = moment / reach_;
  if (scrubber("scrub", share, ImGui::GetContentRegionAvail().x - fieldWidth - scaled(14), palette().accent)) {
    setMoment(bench, byFrame, std::round(share * reach_ * 100) / 100);
  }
  dragging_ = ImGui::IsItemActive();
  ImGui::SameLine();
  // The slider shows what was asked for, but the number labels the picture, which may still be catching up.
  if (shown.player && !editing_) {
    moment = byFrame ? static_cast<float>(shown.run.frame) : static_cast<float>(shown.player->scene().inputs.time);
  }
  ImGui::SetNextItemWidth(fieldWidth);
  if (const UseFace code(Face::Code);
      ImGui::DragFloat("##moment", &moment, byFrame ? 0.2F : 0.01F, 0, 0, byFrame ? "frame %.0f" : "%.2f s",
                       ImGuiSliderFlags_NoRoundToFormat) &&
      std::isfinite(moment)) {
    setMoment(bench, byFrame, moment);
  }
  editing_ = ImGui::IsItemActive();
  if (!editing_) tooltip("Drag, or click to type");
  ImGui::EndDisabled();
}

}  // namespace fragstep
