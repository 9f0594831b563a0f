#include "interpreter/pipeline/stages/viewport.h"

#include <fmt/format.h>

#include <limits>

#include "core/support/error.h"
#include "interpreter/pipeline/draw_limits.h"

namespace fragstep::raster {

Box Box::of(Rect rect) {
  const auto edge = [](std::int64_t start, std::int64_t length) {
    return static_cast<int>(std::clamp<std::int64_t>(start + std::max<std::int64_t>(length, 0),
                                                     -2 * limits::kViewportReach, 2 * limits::kViewportReach));
  };
  return {edge(rect.x, 0), edge(rect.y, 0), edge(rect.x, rect.width), edge(rect.y, rect.height)};
}

Viewport::Viewport(const DrawState& state, Size size, bool rowsRunDown)
    : rowsRunDown_(rowsRunDown), turnsOver_(rowsRunDown != state.clipsFromTop) {
  const Rect rect = state.viewport.value_or(Rect{0, 0, size.width, size.height});
  if (std::min({rect.x, rect.y}) < -limits::kViewportReach ||
      std::max({rect.x, rect.y, rect.width, rect.height}) > limits::kViewportReach) {
    throw InputError("", fmt::format("the viewport of {}x{} at {},{} is over the limit of {}", rect.width, rect.height,
                                     rect.x, rect.y, limits::kViewportReach));
  }
  box_ = Box::of(rect);
  const auto width = static_cast<float>(box_.x1 - box_.x0);
  const auto height = static_cast<float>(box_.y1 - box_.y0);
  const Four range = saturate(Four{state.depth.range[0], state.depth.range[1], 0, 0});
  const bool fromZero = state.depth.clipsFromZero;
  scale_ = Four{width, turnsOver_ ? -height : height, (fromZero ? 2.0F : 1.0F) * (range[1] - range[0]), 0} * 0.5F;
  centre_ = Four{width, height, range[0] + range[fromZero ? 0 : 1], 0} * 0.5F;
  lowSides_ = Four{-1, -1, fromZero ? 0.0F : -1.0F, -1};
  highSides_ = fourOf(1);
  if (!state.depth.clamps) return;
  highSides_[2] = std::numeric_limits<float>::infinity();
  lowSides_[2] = -highSides_[2];
  depthBounds_ = {std::min(range[0], range[1]), std::max(range[0], range[1])};
}

std::array<float, 3> Viewport::windowOf(const ClipPosition& position) const {
  const Four window = loadFour(position.data()) / position[3] * scale_ + centre_;
  return {window[0] + static_cast<float>(box_.x0), window[1] + static_cast<float>(box_.y0), window[2]};
}

std::array<double, 2> Viewport::unproject(Pixel pixel) const {
  return {(pixel.x + 0.5 - box_.x0 - centre_[0]) / scale_[0], (pixel.y + 0.5 - box_.y0 - centre_[1]) / scale_[1]};
}

}  // namespace fragstep::raster
