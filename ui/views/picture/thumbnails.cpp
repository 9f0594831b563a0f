#include "ui/views/picture/thumbnails.h"

#include <algorithm>
#include <utility>

#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"

namespace fragstep {

void Thumbnails::update(const Debugger& debugger, const Make& make, std::optional<std::size_t> pass) {
  if (std::exchange(pass_, pass) != pass) {
    worker_.cancel();
    const std::scoped_lock lock(mutex_);
    player_.reset();
    made_.emplace();
  }
  RenderedPicture picture = debugger.picture();
  picture.run.pass = pass.value_or(picture.run.pass);
  if (picture.exact && picture.player == debugger.program().player() && picture.player != player_) {
    player_ = picture.player;
    worker_.submit([this, picture, make, options = debugger.runOptions()](const std::stop_token& stop) {
      std::vector<ShadedFrame> made;
      try {
        made = make(*picture.player, picture.run, {options.stoppedBy(stop)});
      } catch (const std::exception&) {
        // A pass's failure is reported when that pass is shown; here a failure only leaves the thumbnails blank.
        if (stop.stop_requested()) return;
      }
      const std::scoped_lock lock(mutex_);
      if (stop.stop_requested()) return;
      made_ = std::move(made);
      wakeWindow();
    });
  }
  const std::scoped_lock lock(mutex_);
  if (!made_) return;
  images_.clear();
  for (const ShadedFrame& frame : *made_) {
    images_.emplace_back();
    if (!frame.pixels.empty()) images_.back().upload(frame);
  }
  made_.reset();
}

void Thumbnails::draw(std::size_t index, ImVec2 size, bool flipped) const {
  ImGui::Dummy(size);
  const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, palette().window, scaled(3));
  if (index < images_.size()) images_[index].drawInside(box, flipped);
}

ShadedFrame Thumbnails::shrink(Size size, std::span<const Colour> colours) {
  constexpr int kSide = 128;
  const int stride = (std::max(size.width, size.height) + kSide - 1) / kSide;
  if (stride == 0) return {};
  Frame small({(size.width + stride - 1) / stride, (size.height + stride - 1) / stride});
  for (int y = 0; y < small.size.height; ++y) {
    for (int x = 0; x < small.size.width; ++x) {
      small.colours[small.indexOf({x, y})] = colours[(static_cast<std::size_t>(y) * size.width + x) * stride];
    }
  }
  return shade(small, {});
}

}  // namespace fragstep
