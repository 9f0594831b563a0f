#include "ui/views/textures/texture_canvas.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string>
#include <tuple>
#include <vector>

#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/picture/picture_marks.h"

namespace fragstep {
namespace {

constexpr ImU32 kReadTexelInk = IM_COL32(255, 208, 89, 255);
constexpr ImU32 kSamplePointInk = IM_COL32(255, 255, 255, 255);
constexpr ImU32 kPixelAreaInk = IM_COL32(90, 220, 255, 255);
constexpr ImU32 kMarkShadow = IM_COL32(0, 0, 0, 200);

void drawShadowedOutline(const std::array<ImVec2, 4>& corners, ImU32 ink) {
  for (const auto& [colour, width] : {std::pair{kMarkShadow, scaled(4)}, {ink, scaled(2)}}) {
    ImGui::GetWindowDrawList()->AddQuad(corners[0], corners[1], corners[2], corners[3], colour, width);
  }
}

void drawShadowedOutline(ImRect rect, ImU32 ink) {
  drawShadowedOutline(std::array{rect.GetTL(), rect.GetTR(), rect.GetBR(), rect.GetBL()}, ink);
}

float leastZoomForNumbers() { return 5 * ImGui::GetTextLineHeight() + scaled(6); }

// In the corner that is furthest from `point`; or, in a cell that has numbers, below them.
void drawWeight(ImRect cell, ImRect area, ImVec2 point, float weight) {
  const std::string text = fmt::format("{:.0f}%", 100 * weight);
  if (!cell.Overlaps(area)) return;
  const bool isSmall = cell.GetWidth() < leastZoomForNumbers();
  const bool left = isSmall && cell.GetCenter().x < point.x;
  const bool top = isSmall && cell.GetCenter().y < point.y;
  const ImVec2 size = textSize(text);
  const bool isCut = !area.Contains(cell);
  cell.ClipWith(area);
  cell.Expand(-scaled(3));
  if (isCut && (cell.GetWidth() < size.x || cell.GetHeight() < size.y)) return;
  const ImVec2 pen(left ? cell.Min.x : cell.Max.x - size.x, top ? cell.Min.y : cell.Max.y - size.y);
  ImGui::GetWindowDrawList()->AddRectFilled(pen - ImVec2(1, 0), pen + size + ImVec2(1, 0), kMarkShadow, scaled(2));
  drawText(ImGui::GetWindowDrawList(), pen, kReadTexelInk, text);
}

}  // namespace

void TextureCanvas::draw(const char* id, ImVec2 size, const Subject& subject, BackgroundTasks& tasks) {
  hitArea(id, size);
  const ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  viewport_.place(area, subject.slice.size(), subject.origin);
  if (const std::optional<ImVec2> point = std::exchange(magnified_, std::nullopt)) {
    const float side = std::min(area.GetWidth(), area.GetHeight());
    viewport_.zoomTo(std::min(side / 2.4F, scaled(120)), area.GetCenter());
    viewport_.pan(area.GetCenter() - onScreen(*point));
  }
  handlePointer();
  handleKeys();
  pointed_ = ImGui::IsItemHovered() && !marked_ ? viewport_.pixelAt(ImGui::GetMousePos()) : marked_;
  ImGui::PushClipRect(area.Min, area.Max, true);
  ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, palette().window);
  drawTexels(subject, tasks);
  drawPixelGrid(viewport_);
  drawNumbers(subject);
  if (subject.footprint != nullptr) drawFootprint(subject);
  if (marked_) drawShadowedOutline(viewport_.rectOf(*marked_), palette().accent);
  ImGui::PopClipRect();
}

void TextureCanvas::handlePointer() {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    viewport_.zoomTo(viewport_.zoom() * std::pow(1.4F, io.MouseWheel), io.MousePos);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0)) viewport_.pan(io.MouseDelta);
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) viewport_.fit();
}

void TextureCanvas::handleKeys() {
  if (!itemHasKeyboard() || (marked_ && !marked_->within(viewport_.size()))) marked_.reset();
  if (!itemHasKeyboard()) return;
  const ImVec2 centre = marked_ ? viewport_.rectOf(*marked_).GetCenter() : viewport_.area().GetCenter();
  if (takePress({GLFW_KEY_PAGE_UP})) viewport_.zoomTo(viewport_.zoom() * 2, centre);
  if (takePress({GLFW_KEY_PAGE_DOWN})) viewport_.zoomTo(viewport_.zoom() / 2, centre);
  if (takePress({GLFW_KEY_HOME})) viewport_.fit();
  if (takePress({GLFW_KEY_ENTER})) marked_ = marked_ ? std::nullopt : std::optional(viewport_.pixelNearest(centre));
  if (!marked_) return;
  const int stride = std::max(static_cast<int>(scaled(4) / viewport_.zoom()), 1);
  for (const auto& [key, right, down] :
       {std::tuple{GLFW_KEY_LEFT, -1, 0}, {GLFW_KEY_RIGHT, 1, 0}, {GLFW_KEY_UP, 0, -1}, {GLFW_KEY_DOWN, 0, 1}}) {
    const Pixel next{marked_->x + right * stride, marked_->y + (viewport_.flipped() ? -down : down) * stride};
    if (!takePress({key}) || !next.within(viewport_.size())) continue;
    marked_ = next;
    viewport_.reveal(next);
  }
}

ImVec2 TextureCanvas::onScreen(ImVec2 point) const {
  const ImRect bounds = viewport_.bounds();
  return bounds.Min + ImVec2(point.x, viewport_.flipped() ? 1 - point.y : point.y) * bounds.GetSize();
}

std::pair<Pixel, Pixel> TextureCanvas::visibleTexels() const {
  const Pixel first = viewport_.pixelNearest(viewport_.area().Min);
  const Pixel last = viewport_.pixelNearest(viewport_.area().Max);
  return {{first.x, std::min(first.y, last.y)}, {last.x, std::max(first.y, last.y)}};
}

void TextureCanvas::drawTexels(const Subject& subject, BackgroundTasks& tasks) {
  // A tile is whole blocks, so that a small pan needs no new one.
  constexpr int kBlock = 128;
  const int stride = static_cast<int>(std::bit_floor(std::max(static_cast<unsigned>(1 / viewport_.zoom()), 1U)));
  const int span = kBlock * stride;
  const auto [least, greatest] = visibleTexels();
  const Tile wanted{
      subject.slice,
      subject.shading,
      {least.x / span * span, least.y / span * span},
      {(greatest.x / span - least.x / span + 1) * kBlock, (greatest.y / span - least.y / span + 1) * kBlock},
      stride};
  const ShadedFrame* shaded = shaded_.get(wanted, [&] {
    return tasks.start([wanted](const std::stop_token&) {
      return shade(wanted.slice.region(wanted.corner, wanted.count, wanted.stride), wanted.shading);
    });
  });
  if (shaded != nullptr && std::exchange(uploaded_, wanted) != wanted) image_.upload(*shaded);
  if (uploaded_.slice != subject.slice) return;
  ImRect rect = viewport_.rectOf(uploaded_.corner);
  rect.Add(viewport_.rectOf({uploaded_.corner.x + image_.size().width * uploaded_.stride - 1,
                             uploaded_.corner.y + image_.size().height * uploaded_.stride - 1}));
  image_.draw(rect, viewport_.flipped());
}

void TextureCanvas::drawNumbers(const Subject& subject) const {
  const UseFace code(Face::Code);
  const float line = ImGui::GetTextLineHeight();
  if (viewport_.zoom() < leastZoomForNumbers()) return;
  ImDrawList* list = ImGui::GetWindowDrawList();
  const auto [least, greatest] = visibleTexels();
  for (int y = least.y; y <= greatest.y; ++y) {
    for (int x = least.x; x <= greatest.x; ++x) {
      ImVec2 pen = viewport_.rectOf({x, y}).Min + ImVec2(scaled(5), scaled(3));
      for (const float number : subject.slice.numbersAt({x, y})) {
        const std::string text = fmt::format("{:.4g}", number);
        list->AddRectFilled(pen, pen + textSize(text), IM_COL32(0, 0, 0, 150));
        drawText(list, pen, IM_COL32_WHITE, text);
        pen.y += line;
      }
    }
  }
}

void TextureCanvas::drawFootprint(const Subject& subject) const {
  const SampleFootprint& footprint = *subject.footprint;
  const float zoom = viewport_.zoom();
  std::vector<std::pair<ImRect, float>> cells;
  for (const SampleFootprint::Texel& texel : footprint.texels) {
    if (texel.level == subject.slice.level && texel.slice == subject.slice.slice && zoom >= scaled(4))
      cells.emplace_back(viewport_.rectOf({texel.x, texel.y}), texel.weight);
  }
  for (const auto& [cell, weight] : cells) drawShadowedOutline(cell, kReadTexelInk);
  if (footprint.slice == subject.slice.slice || subject.slice.texture->dimension() == ir::Dimension::Three)
    drawPoint(subject);
  for (const auto& [cell, weight] : cells) {
    if (zoom >= scaled(32))
      drawWeight(cell, viewport_.area(), onScreen({footprint.point[0], footprint.point[1]}), weight);
  }
}

// With the parallelogram that the pixel covers.
void TextureCanvas::drawPoint(const Subject& subject) const {
  const SampleFootprint& footprint = *subject.footprint;
  const ImRect bounds = viewport_.bounds();
  const ImVec2 scale(bounds.GetWidth(), viewport_.flipped() ? -bounds.GetHeight() : bounds.GetHeight());
  const ImVec2 point = onScreen({footprint.point[0], footprint.point[1]});
  if (footprint.gradients) {
    const TextureLevel& base = subject.slice.texture->levels().front();
    const ImVec2 halfTexel = scale / ImVec2(static_cast<float>(2 * base.width), static_cast<float>(2 * base.height));
    const ImVec2 across = ImVec2((*footprint.gradients)[0][0], (*footprint.gradients)[0][1]) * halfTexel;
    const ImVec2 up = ImVec2((*footprint.gradients)[1][0], (*footprint.gradients)[1][1]) * halfTexel;
    // Also false for a NaN.
    if (ImLengthSqr(across) + ImLengthSqr(up) < 1e12F) {
      drawShadowedOutline(
          std::array{point - across - up, point + across - up, point + across + up, point - across + up},
          kPixelAreaInk);
    }
  }
  ImDrawList* list = ImGui::GetWindowDrawList();
  const float radius = viewport_.zoom() < scaled(12) ? scaled(7) : scaled(3);
  list->AddCircle(point, radius, kMarkShadow, 16, scaled(4));
  list->AddCircle(point, radius, kSamplePointInk, 16, scaled(2));
}

}  // namespace fragstep
