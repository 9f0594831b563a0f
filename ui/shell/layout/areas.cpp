#include "ui/shell/layout/areas.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "ui/toolkit/theme/theme.h"

namespace fragstep {
namespace {

enum class Cut : std::uint8_t { SideBySide, Stacked };

// A double click on the splitter goes back to `usualShare`.
std::pair<ImRect, ImRect> split(const char* name, ImRect area, Cut cut, float usualShare, Settings& settings) {
  const std::size_t axis = cut == Cut::SideBySide ? 0 : 1;
  const float gap = scaled(5);
  const float length = std::max(area.GetSize()[axis] - gap, 2.0F);
  const float margin = std::min(scaled(cut == Cut::SideBySide ? 120 : 28) / length, 0.5F);
  const auto saved = settings.panes.find(name);
  const float share = std::clamp(saved != settings.panes.end() ? saved->second : usualShare, margin, 1 - margin);

  ImRect first = area, handle = area, second = area;
  first.Max[axis] = handle.Min[axis] = std::round(area.Min[axis] + length * share);
  second.Min[axis] = handle.Max[axis] = handle.Min[axis] + gap;

  ImGui::SetCursorScreenPos(handle.Min);
  ImGui::InvisibleButton(name, ImMax(handle.GetSize(), ImVec2(1, 1)));
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(cut == Cut::SideBySide ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    handle.Expand(-1);
    ImGui::GetWindowDrawList()->AddRectFilled(handle.Min, handle.Max, palette().accent, gap);
  }
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) {
    settings.panes.erase(name);
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 1) && ImGui::IsMousePosValid()) {
    settings.panes[name] =
        std::clamp((ImGui::GetMousePos()[axis] - gap / 2 - area.Min[axis]) / length, margin, 1 - margin);
  }
  return {first, second};
}

constexpr float kUpperShare = 0.715F;

// The limits do not depend on whether the bottom area is in use, so the picture stays put when a click opens that area.
float usualPictureShare(ImRect column, ImRect whole, Size size) {
  const float aspect = size.pixels() > 0 ? static_cast<float>(size.height) / static_cast<float>(size.width) : 0.5625F;
  const float bars = scaled(82);
  const float upper = whole.GetHeight() * kUpperShare;
  const float height =
      std::clamp(column.GetWidth() * aspect + bars, upper / 2, std::max(upper / 2, upper - scaled(112)));
  return height / std::max(column.GetHeight() - scaled(5), 1.0F);
}

}  // namespace

AreaRects divideWindow(ImRect whole, const std::set<Area>& used, Size pictureSize, Settings& settings) {
  using enum Area;
  using Side = std::initializer_list<Area>;
  // A side with no area in use leaves all the room to the other.
  const auto divide = [&](const char* name, ImRect rect, Cut cut, float share, Side first, Side second) {
    const auto inUse = [&](Side side) {
      return std::ranges::any_of(side, [&](Area area) { return used.contains(area); });
    };
    return inUse(first) && inUse(second) ? split(name, rect, cut, share, settings) : std::pair(rect, rect);
  };
  // In a narrow window the values keep the width that a vector needs.
  const float mainShare = std::clamp(1 - scaled(256) / whole.GetWidth(), 0.66F, 0.765F);
  const auto [main, state] = divide("state", whole, Cut::SideBySide, mainShare, {Picture, Inputs, Source, Bottom},
                                    {Variables, Watches, Stack});
  const auto [upper, bottom] = divide("bottom", main, Cut::Stacked, kUpperShare, {Picture, Inputs, Source}, {Bottom});
  const auto [left, source] = divide("source", upper, Cut::SideBySide, 0.465F, {Picture, Inputs}, {Source});
  const auto [picture, inputs] =
      divide("inputs", left, Cut::Stacked, usualPictureShare(left, whole, pictureSize), {Picture}, {Inputs});
  const auto [values, stack] = divide("stack", state, Cut::Stacked, kUpperShare, {Variables, Watches}, {Stack});
  const auto [variables, watches] = divide("watches", values, Cut::Stacked, 0.735F, {Variables}, {Watches});
  AreaRects rects{{Picture, picture}, {Source, source}, {Variables, variables}, {Watches, watches},
                  {Stack, stack},     {Bottom, bottom}, {Inputs, inputs}};
  std::erase_if(rects, [&](const auto& entry) { return !used.contains(entry.first); });
  return rects;
}

}  // namespace fragstep
