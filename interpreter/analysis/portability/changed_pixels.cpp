#include "interpreter/analysis/portability/changed_pixels.h"

#include <algorithm>
#include <cmath>

#include "interpreter/scene/display.h"

namespace fragstep {
namespace {

using Mark = ChangedPixels::Mark;

// A line crosses three pixels of a 3x3 block, and the two lines of a corner or a crossing up to five.
constexpr int kMostChangesAroundEdge = 5;

bool isOnThinEdge(const ChangedPixels& changes, const Frame& first, const Frame& second, const CompiledPass& pass,
                  Pixel pixel) {
  const float near = changeBetween(first.at(pixel), second.at(pixel), pass) / 2;
  int changed = 0;
  bool hasOldColour = false;
  bool hasNewColour = false;
  bool isAtBorder = false;  // The edge's other side may lie out of sight.
  for (int index = 0; index < 9; ++index) {
    const Pixel other{pixel.x + index % 3 - 1, pixel.y + index / 3 - 1};
    const Mark mark = other.within(changes.size) ? changes.marks[changes.size.indexOf(other)] : Mark::NotCompared;
    isAtBorder = isAtBorder || mark == Mark::NotCompared;
    changed += mark == Mark::Changed || mark == Mark::Edge ? 1 : 0;
    if (mark != Mark::Same) continue;
    hasOldColour = hasOldColour || changeBetween(first.at(other), first.at(pixel), pass) < near;
    hasNewColour = hasNewColour || changeBetween(first.at(other), second.at(pixel), pass) < near;
  }
  return changed <= kMostChangesAroundEdge &&
         (isAtBorder ? hasOldColour || hasNewColour : hasOldColour && hasNewColour);
}

}  // namespace

float changeBetween(const Colour& first, const Colour& second, const CompiledPass& pass) {
  if (first == second) return 0;
  const bool isRaw = pass.kind != PassKind::Image;
  // Dividing by a small alpha would blow up changes that nobody can see.
  const AlphaMode alpha = pass.alpha == AlphaMode::Ignored ? AlphaMode::Ignored : AlphaMode::Straight;
  const Colour a = isRaw ? first : shownColour(first, alpha);
  const Colour b = isRaw ? second : shownColour(second, alpha);
  float largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] == b[i] || (std::isnan(a[i]) && std::isnan(b[i]))) continue;
    const float change = std::abs(a[i] - b[i]) / std::max({1.0f, std::abs(a[i]), std::abs(b[i])});
    largest = std::max(largest, std::isnan(change) ? 1 : change);
  }
  return largest;
}

ChangedPixels::ChangedPixels(const Frame& first, const Frame& second, const CompiledPass& pass,
                             const TileChoice& compared)
    : size(first.size), marks(size.pixels(), Mark::NotCompared) {
  std::vector<Pixel> changed;
  for (int y = 0; y < size.height; ++y) {
    for (int left = 0; left < size.width; left += kTileWidth) {
      if (compared && !compared({left, y - y % kTileHeight})) continue;
      for (Pixel pixel{left, y}; pixel.x < std::min(left + kTileWidth, size.width); ++pixel.x) {
        const bool differs = changeBetween(first.at(pixel), second.at(pixel), pass) > kVisibleChange;
        marks[size.indexOf(pixel)] = differs ? Mark::Changed : Mark::Same;
        if (differs) changed.push_back(pixel);
      }
    }
  }
  for (const Pixel pixel : changed) {
    if (isOnThinEdge(*this, first, second, pass, pixel)) marks[size.indexOf(pixel)] = Mark::Edge;
  }
}

std::size_t ChangedPixels::count(Mark mark) const { return static_cast<std::size_t>(std::ranges::count(marks, mark)); }

}  // namespace fragstep
