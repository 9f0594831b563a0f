#include "ui/views/start/previews.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "interpreter/scene/preview.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"

namespace fragstep {

void Previews::start(std::vector<std::string> locations) {
  shown_.clear();
  worker_.submit([this, locations = std::move(locations)](const std::stop_token& stop) {
    for (const std::string& location : locations) {
      Made made{location};
      try {
        const Preview preview = renderPreview(location, kSize, stop);
        made.problem = preview.problem;
        made.flipped = preview.origin == ir::Origin::BottomLeft;
        if (made.problem.empty()) made.frame = shade(preview.frame, {.marks = false, .alpha = preview.alpha});
      } catch (const std::exception&) {
        return;  // Cancelled.
      }
      if (stop.stop_requested()) return;
      const std::scoped_lock lock(mutex_);
      finished_.push_back(std::move(made));
      wakeWindow();
    }
  });
}

void Previews::uploadFinished() {
  const std::scoped_lock lock(mutex_);
  for (Made& made : std::exchange(finished_, {})) {
    Shown& shown = shown_[made.location];
    if (!made.frame.pixels.empty()) shown.image.upload(made.frame);
    shown.flipped = made.flipped;
    shown.problem = std::move(made.problem);
  }
}

void Previews::draw(const std::string& location, ImRect box) {
  uploadFinished();
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(box.Min, box.Max, palette().window);
  const auto shown = shown_.find(location);
  if (shown != shown_.end() && !shown->second.image.empty()) {
    const Size size = shown->second.image.size();
    const ImVec2 extent(static_cast<float>(size.width), static_cast<float>(size.height));
    const ImVec2 half = extent * std::min(box.GetWidth() / extent.x, box.GetHeight() / extent.y) / 2;
    shown->second.image.draw({box.GetCenter() - half, box.GetCenter() + half}, shown->second.flipped);
    return;
  }
  const std::string text = shown != shown_.end() ? shown->second.problem : "…";
  drawText(list, ImFloor(box.GetCenter() - textSize(text) / 2), palette().dimText, text);
}

}  // namespace fragstep
