#include "ui/views/picture/wireframe_layer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/picture/picture_marks.h"
#include "ui/views/values/value_format.h"

namespace fragstep {

std::size_t paintEdge(ShadedFrame& canvas, const Viewport& viewport, const Wireframe::Edge& edge) {
  ImVec2 from = viewport.screenPoint(edge.from) - viewport.area().Min;
  ImVec2 to = viewport.screenPoint(edge.to) - viewport.area().Min;
  // From here on, x is the axis along which the edge is longer.
  const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  const Size size = steep ? Size{canvas.size.height, canvas.size.width} : canvas.size;
  if (steep) {
    std::swap(from.x, from.y);
    std::swap(to.x, to.y);
  }
  if (from.x > to.x) std::swap(from, to);
  if (!(from.x < static_cast<float>(size.width) && to.x >= 0)) return 0;
  const float slope = to.x > from.x ? (to.y - from.y) / (to.x - from.x) : 0;
  const auto first = static_cast<int>(std::max(from.x, 0.0F));
  const auto last = static_cast<int>(std::min(to.x, static_cast<float>(size.width - 1)));
  const auto plot = [&](int x, int y, float share) {
    if (y < 0 || y >= size.height) return;
    ImU32& pixel = canvas.pixels[static_cast<std::size_t>(steep ? x * size.height + y : y * size.width + x)];
    const auto alpha = static_cast<ImU32>(share * (edge.frontFacing ? 230.0F : 70.0F));
    pixel = std::max(pixel, IM_COL32(90, 225, 255, alpha));
  };
  for (int x = first; x <= last; ++x) {
    const float y = from.y + slope * (static_cast<float>(x) + 0.5F - from.x) - 0.5F;
    if (!(y > -1 && y < static_cast<float>(size.height))) continue;
    const float row = std::floor(y);
    plot(x, static_cast<int>(row), 1 - (y - row));
    plot(x, static_cast<int>(row) + 1, y - row);
  }
  return static_cast<std::size_t>(std::max(last - first + 1, 0));
}

void WireframeLayer::draw(Workbench& bench, const Viewport& viewport) {
  constexpr std::size_t kPixelsInFrame = 600'000;
  constexpr std::size_t kCostOfEdge = 4;  // In pixels.
  const Answer<Wireframe> answer = bench.debugger.draws().wireframe();
  const std::shared_ptr<const Wireframe> wireframe = answer.pending ? wireframe_ : answer.value;
  const auto same = [](ImRect a, ImRect b) {
    return a.Min.x == b.Min.x && a.Min.y == b.Min.y && a.Max.x == b.Max.x && a.Max.y == b.Max.y;
  };
  const Size size{static_cast<int>(viewport.area().GetWidth()), static_cast<int>(viewport.area().GetHeight())};
  if (size.width <= 0 || size.height <= 0) return;
  if (std::exchange(wireframe_, wireframe) != wireframe || !same(area_, viewport.area()) ||
      !same(bounds_, viewport.bounds())) {
    area_ = viewport.area();
    bounds_ = viewport.bounds();
    painted_ = 0;
    canvas_ = {size, std::vector<ImU32>(size.pixels())};
  }
  if (!wireframe || wireframe->edges.empty()) return;
  if (painted_ < wireframe->edges.size()) {
    for (std::size_t work = 0; work < kPixelsInFrame && painted_ < wireframe->edges.size(); ++painted_) {
      work += kCostOfEdge + paintEdge(canvas_, viewport, wireframe->edges[painted_]);
    }
    image_.upload(canvas_);
    redrawWithin(0);
  }
  image_.draw({area_.Min, area_.Min + ImVec2(static_cast<float>(size.width), static_cast<float>(size.height))}, false);
  if (!wireframe->complete) {
    drawPlate({area_.Max.x - scaled(5), area_.Min.y + scaled(5)}, {1, 0},
              fmt::format("first {} edges", grouped(wireframe->edges.size())), kPlateWarning);
  }
}

}  // namespace fragstep
