#include "interpreter/pipeline/stages/coverage.h"

#include <cstdlib>

namespace fragstep::raster {
namespace {

// The function `perX * (x - from.x) + perY * (y - from.y) + offset` of a place in subpixels.
EdgeFunction measuredFrom(const ScreenVertex& from, std::int64_t perX, std::int64_t perY, std::int64_t offset = 0) {
  return {perX * kSubpixels, perY * kSubpixels,
          perX * (kSubpixels / 2 - from.x) + perY * (kSubpixels / 2 - from.y) + offset};
}

// The fill rule: a centre on an edge belongs to the shape that lies towards +x or, for a level edge, towards +y.
EdgeFunction withFillRule(EdgeFunction edge) {
  edge.atOrigin -=
      static_cast<int>(edge.perX < 0) | (static_cast<int>(edge.perX == 0) & static_cast<int>(edge.perY < 0));
  return edge;
}

}  // namespace

Coverage::Coverage(const Piece& piece, std::uint32_t corners) : box_(piece.box) {
  const std::array<ScreenVertex, 3>& vertices = piece.vertices;
  if (corners == 3) {
    const std::int64_t area = doubleAreaOf(vertices[0], vertices[1], vertices[2]);
    const std::int64_t sign = area > 0 ? 1 : -1;
    sum_ = area * sign;
    const auto setEdge = [&](std::size_t opposite, const ScreenVertex& from, const ScreenVertex& to) {
      weights_[opposite] = measuredFrom(from, sign * (from.y - to.y), sign * (to.x - from.x));
      edges_[opposite] = withFillRule(weights_[opposite]);
    };
    setEdge(0, vertices[1], vertices[2]);
    setEdge(1, vertices[2], vertices[0]);
    setEdge(2, vertices[0], vertices[1]);
  } else if (corners == 2) {
    setUpLine(piece);
  } else {
    sum_ = 2 * piece.reach;
    weights_[1] = measuredFrom(vertices[0], 1, 0, piece.reach);
    weights_[2] = measuredFrom(vertices[0], 0, 1, piece.reach);
  }
}

// The box ends a line, and two edges give each column (or row, if it is steep) as many pixels as the line is wide.
void Coverage::setUpLine(const Piece& piece) {
  const ScreenVertex& from = piece.vertices[0];
  const std::int64_t dx = piece.vertices[1].x - from.x;
  const std::int64_t dy = piece.vertices[1].y - from.y;
  sum_ = dx * dx + dy * dy;
  weights_[0] = measuredFrom(from, -dx, -dy, sum_);
  weights_[1] = measuredFrom(from, dx, dy);
  const std::int64_t reach = piece.reach * std::max(std::abs(dx), std::abs(dy));
  edges_[0] = withFillRule(measuredFrom(from, -dy, dx, reach));
  edges_[1] = withFillRule(measuredFrom(from, dy, -dx, reach));
}

std::uint64_t Coverage::wideRowOf(int x0, int x1, int y) const {
  std::int64_t begin = 0;
  std::int64_t end = x1 - x0;
  for (const EdgeFunction& edge : edges_) {
    const std::int64_t first = edge.at(x0, y);
    const std::int64_t last = first + edge.perX * (x1 - x0 - 1);
    if ((first | last) >= 0) continue;
    if ((first & last) < 0) return 0;
    if (first < 0) {
      begin = std::max(begin, (edge.perX - 1 - first) / edge.perX);
    } else {
      end = std::min(end, first / -edge.perX + 1);
    }
  }
  return begin < end ? ~std::uint64_t{0} >> (kRowBits - (end - begin)) << begin : 0;
}

bool Coverage::coversAny() const {
  for (int y = box_.y0; y < box_.y1; ++y) {
    for (int x = box_.x0; x < box_.x1; x += kRowBits) {
      if (rowOf(x, std::min(x + kRowBits, box_.x1), y) != 0) return true;
    }
  }
  return false;
}

}  // namespace fragstep::raster
