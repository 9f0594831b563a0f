#include "ui/toolkit/widgets/icons.h"

#include <cmath>
#include <initializer_list>

#include "ui/toolkit/theme/theme.h"

namespace fragstep {

std::span<const ImWchar> iconCodePoints() {
#define FRAGSTEP_ICON_CODE_POINT(name, codePoint) codePoint,
  static constexpr ImWchar kCodePoints[] = {FRAGSTEP_ICONS(FRAGSTEP_ICON_CODE_POINT)};
#undef FRAGSTEP_ICON_CODE_POINT
  return kCodePoints;
}

void drawIcon(ImDrawList* list, Icon icon, ImVec2 centre, float size, ImU32 colour) {
  centre = {std::round(centre.x), std::round(centre.y)};
  const float unit = size / 16;
  const auto fill = [&](std::initializer_list<ImVec2> corners) {
    for (const ImVec2 corner : corners) list->PathLineTo(centre + corner * unit);
    list->PathFillConvex(colour);
  };
  switch (icon) {
    case Icon::Dot: return list->AddCircleFilled(centre, 5 * unit, colour, 20);
    case Icon::Ring: return list->AddCircle(centre, 4.9F * unit, colour, 20, 1.5F * unit);
    case Icon::Diamond: return fill({{0, -6}, {6, 0}, {0, 6}, {-6, 0}});
    case Icon::Arrow: return fill({{-5, -4.5F}, {1, -4.5F}, {6, 0}, {1, 4.5F}, {-5, 4.5F}});
    default: break;
  }
  ImFont* font = fontOf(size < scaled(14) ? Face::SmallIcons : Face::Icons);
  const float side = sizeOfFont(font);
  char glyph[5] = {};
  const ImWchar* codePoint = &iconCodePoints()[static_cast<std::size_t>(icon)];
  ImTextStrToUtf8(glyph, sizeof glyph, codePoint, codePoint + 1);
  list->AddText(font, side, centre - ImVec2(std::floor(side / 2), std::floor(side / 2)), colour, glyph);
}

}  // namespace fragstep
