#include "ui/toolkit/widgets/icons.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <vector>

namespace fragstep {
namespace {

// Draws on a grid that runs from -8 to 8.
struct Pen {
  ImDrawList* list;
  ImVec2 centre;
  ImVec2 unit;  // A negative x mirrors the icon.
  ImU32 colour;

  ImVec2 at(ImVec2 point) const { return centre + point * unit; }
  float thickness() const { return std::max(1.0F, unit.y * 1.5F); }
  Pen mirrored() const { return {list, centre, {-unit.x, unit.y}, colour}; }

  void stroke(const std::vector<ImVec2>& points) const {
    // One segment at a time: the order of AddPolyline's arguments differs between versions of ImGui.
    const ImVec2 half(0.5F, 0.5F);
    for (std::size_t i = 1; i < points.size(); ++i) {
      list->AddLine(at(points[i - 1]) - half, at(points[i]) - half, colour, thickness());
    }
  }
  // Takes the points clockwise, which anti-aliasing needs.
  void fill(std::vector<ImVec2> points) const {
    if (unit.x < 0) std::reverse(points.begin(), points.end());
    for (const ImVec2 point : points) list->PathLineTo(at(point));
    list->PathFillConvex(colour);
  }
  void box(ImVec2 low, ImVec2 high) const { fill({low, {high.x, low.y}, high, {low.x, high.y}}); }
  void dot(ImVec2 point, float radius) const { list->AddCircleFilled(at(point), radius * unit.y, colour, 20); }
  void arc(ImVec2 middle, float radius, float from, float to) const {
    std::vector<ImVec2> points;
    for (int i = 0; i <= 14; ++i) {
      const float angle = from + (to - from) * static_cast<float>(i) / 14;
      points.push_back(middle + ImVec2(std::cos(angle), std::sin(angle)) * radius);
    }
    stroke(points);
  }
};

void drawRun(const Pen& pen) {
  pen.box({-6, -6}, {-4, 6});
  pen.fill({{-2, -6}, {7, 0}, {-2, 6}});
}

void drawStepOver(const Pen& pen) {
  pen.arc({-0.5F, 1.5F}, 6.5F, 3.2F, 5.7F);
  pen.fill({{7.5F, -5.5F}, {7.5F, 1}, {1, 0}});
  pen.dot({0, 5}, 2.2F);
}

void drawStepBackInto(const Pen& pen) {
  pen.stroke({{7, -6}, {2, -6}, {0, -5}, {-1.5F, -3}, {-1.5F, -2}});
  pen.fill({{-5.5F, -2.5F}, {2.5F, -2.5F}, {-1.5F, 2.2F}});
  pen.dot({-1.5F, 5.5F}, 2.2F);
}

void drawFit(const Pen& pen) {
  for (const float x : {-1.0F, 1.0F}) {
    for (const float y : {-1.0F, 1.0F}) pen.stroke({{2.5F * x, 5 * y}, {6 * x, 5 * y}, {6 * x, 1.5F * y}});
  }
}

void drawSliders(const Pen& pen) {
  for (const ImVec2 knob : {ImVec2(2.5F, -3.5F), ImVec2(-2.5F, 3.5F)}) {
    pen.stroke({{-6.5F, knob.y}, {6.5F, knob.y}});
    pen.dot(knob, 2.5F);
  }
}

}  // namespace

void drawIcon(ImDrawList* list, Icon icon, ImVec2 centre, float size, ImU32 colour) {
  const Pen pen{list, {std::round(centre.x), std::round(centre.y)}, {size / 16, size / 16}, colour};
  switch (icon) {
    case Icon::Run: drawRun(pen); break;
    case Icon::RunBack: drawRun(pen.mirrored()); break;
    case Icon::StepOver: drawStepOver(pen); break;
    case Icon::StepBackOver: drawStepOver(pen.mirrored()); break;
    case Icon::StepBackInto: drawStepBackInto(pen); break;
    case Icon::StepInto:
      pen.box({-1, -8}, {1, -2});
      pen.fill({{-4.5F, -3}, {4.5F, -3}, {0, 2.2F}});
      pen.dot({0, 5.5F}, 2.2F);
      break;
    case Icon::StepOut:
      pen.box({-1, -4}, {1, 2});
      pen.fill({{-4.5F, -3}, {0, -8.2F}, {4.5F, -3}});
      pen.dot({0, 5.5F}, 2.2F);
      break;
    case Icon::Restart:
      pen.arc({0, 0.5F}, 5.8F, -2.3F, 2.8F);
      pen.fill({{-7, -7}, {-1, -1.5F}, {-7, -1}});
      break;
    case Icon::Play: pen.fill({{-4, -6}, {6, 0}, {-4, 6}}); break;
    case Icon::Pause:
      pen.box({-5, -5}, {-1, 5});
      pen.box({1, -5}, {5, 5});
      break;
    case Icon::Rewind:
      pen.box({-5, -5}, {-3, 5});
      pen.fill({{-3, 0}, {5, -5}, {5, 5}});
      break;
    case Icon::Previous: pen.stroke({{2, -4}, {-2, 0}, {2, 4}}); break;
    case Icon::Next:
    case Icon::Collapsed: pen.stroke({{-2, -4}, {2, 0}, {-2, 4}}); break;
    case Icon::Expanded: pen.stroke({{-4, -2}, {0, 2}, {4, -2}}); break;
    case Icon::Close:
      pen.stroke({{-4, -4}, {4, 4}});
      pen.stroke({{-4, 4}, {4, -4}});
      break;
    case Icon::Add:
      pen.box({-5, -1}, {5, 1});
      pen.box({-1, -5}, {1, 5});
      break;
    case Icon::Fit: drawFit(pen); break;
    case Icon::Sliders: drawSliders(pen); break;
    case Icon::Dot: pen.dot({0, 0}, 5); break;
    case Icon::Ring: pen.arc({0, 0}, 4.4F, 0, 2 * IM_PI); break;
    case Icon::Diamond: pen.fill({{0, -6}, {6, 0}, {0, 6}, {-6, 0}}); break;
    case Icon::Arrow: pen.fill({{-5, -4.5F}, {1, -4.5F}, {6, 0}, {1, 4.5F}, {-5, 4.5F}}); break;
    case Icon::Warning: pen.fill({{0, -6}, {6.5F, 5}, {-6.5F, 5}}); break;
  }
}

}  // namespace fragstep
