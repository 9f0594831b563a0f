#include "interpreter/pipeline/stages/setup.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "interpreter/pipeline/draw_limits.h"
#include "interpreter/pipeline/stages/clipping.h"

namespace fragstep::raster {
namespace {

constexpr int kHalfPixel = kSubpixels / 2;

// The first pixel whose centre is at or after the place.
int firstCentreFrom(std::int32_t place) { return (place + kHalfPixel - 1) >> kSubpixelBits; }

float drawnSize(float size) { return size > 1 ? std::min(size, limits::kPointSize) : 1; }

// OpenGL's diamond-exit rule: a line draws a pixel when it leaves the diamond within that pixel. This is the first
// column that a line going in `direction` has yet to leave at the point, counted in that direction.
int columnToLeave(std::int32_t along, std::int32_t across, int direction) {
  const int fromCentre = ((along & (kSubpixels - 1)) - kHalfPixel) * direction;
  const int aside = (across & (kSubpixels - 1)) - kHalfPixel;
  const int distance = std::abs(fromCentre) + std::abs(aside);
  // The specification settles ties by moving the line a little towards -x, and far less towards -y.
  const bool inDiamond = distance < kHalfPixel || (distance == kHalfPixel && fromCentre * direction > 0);
  return (along >> kSubpixelBits) + (fromCentre > 0 && !inDiamond ? direction : 0);
}

std::pair<int, int> columnsOfLine(std::int32_t along0, std::int32_t across0, std::int32_t along1,
                                  std::int32_t across1) {
  const int direction = along1 > along0 ? 1 : -1;
  const int first = columnToLeave(along0, across0, direction);
  const int end = columnToLeave(along1, across1, direction);
  return direction > 0 ? std::pair(first, end) : std::pair(end + 1, first + 1);
}

CutWeights cutWeightsOf(const PrimitiveRows& primitive, const ShadedVertices& shaded,
                        const std::array<const Clipped::Vertex*, 3>& vertices) {
  CutWeights cut;
  for (std::size_t vertex = 0; vertex < 3; ++vertex) {
    for (std::size_t corner = 1; corner < 3; ++corner) {
      const double weight = vertices[vertex]->weights[corner];
      cut.smooth[vertex][corner - 1] = static_cast<float>(weight);
      cut.linear[vertex][corner - 1] =
          static_cast<float>(weight * shaded.position(primitive.rows[corner])[3] / vertices[vertex]->position[3]);
    }
  }
  return cut;
}

}  // namespace

Setup::Setup(const DrawPlan& plan, Box bounds, bool keepsCulled)
    : plan_(plan),
      bounds_(bounds & Box::of(plan.draw.layout.size) & plan.viewport.box()),
      sampleReach_(plan.draw.layout.samples > 1 ? kFarthestSample : 0),
      keepsCulled_(keepsCulled),
      frontTurnsFromXToY_((plan.draw.state.frontFace == Winding::CounterClockwise) != plan.viewport.turnsOver()) {
  const Cull cull = plan.corners == 3 ? plan.draw.state.cull : Cull::None;
  cullsFront_ = cull == Cull::Front || cull == Cull::Both;
  cullsBack_ = cull == Cull::Back || cull == Cull::Both;
}

// The pixels that may have a sample in a box of subpixels, which like a triangle owns its low edges.
Box Setup::pixelsIn(std::int32_t x0, std::int32_t y0, std::int32_t x1, std::int32_t y1) const {
  return {firstCentreFrom(x0 - sampleReach_), firstCentreFrom(y0 - sampleReach_), firstCentreFrom(x1 + sampleReach_),
          firstCentreFrom(y1 + sampleReach_)};
}

PrimitiveFate Setup::place(const PrimitiveRows& primitive, const ShadedVertices& shaded, Pieces& pieces) const {
  const auto [a, b, c] = primitive.rows;
  if (const Outcode any = shaded.outcode(a) | shaded.outcode(b) | shaded.outcode(c); any != 0) {
    const Outcode all = shaded.outcode(a) & shaded.outcode(b) & shaded.outcode(c);
    if ((any & kNotFinite) != 0) return PrimitiveFate::NotFinite;
    if ((all & kBehind) != 0) return PrimitiveFate::BehindCamera;
    if (all != 0) return PrimitiveFate::Clipped;
    const Outcode cullDistances = ~Outcode{0} << (kFirstDistanceBit + plan_.clipDistances);
    if ((any & ~cullDistances) != 0) return placeCut(primitive, shaded, pieces);
  }
  if (plan_.corners == 1) return addPoint(primitive, shaded, pieces);
  if (plan_.corners == 2) return addLine(primitive, shaded.onScreen(a), shaded.onScreen(b), pieces);

  const std::array vertices{shaded.onScreen(a), shaded.onScreen(b), shaded.onScreen(c)};
  const std::int64_t area = doubleAreaOf(vertices[0], vertices[1], vertices[2]);
  if (area == 0) return PrimitiveFate::NoArea;
  const bool frontFacing = facesFront(area > 0);
  if (culls(frontFacing) && !keepsCulled_) return PrimitiveFate::Culled;
  const bool added = addTriangle(primitive, vertices, frontFacing, pieces);
  if (culls(frontFacing)) return PrimitiveFate::Culled;
  return added ? PrimitiveFate::Drawn : PrimitiveFate::BetweenPixels;
}

PrimitiveFate Setup::placeCut(const PrimitiveRows& primitive, const ShadedVertices& shaded, Pieces& pieces) const {
  const Clipped shape = clip(plan_, shaded, std::span(primitive.rows).first(plan_.corners));
  if (shape.count == 0) return PrimitiveFate::Clipped;
  std::array<ScreenVertex, std::tuple_size_v<decltype(shape.vertices)>> onScreen;
  for (std::size_t i = 0; i < shape.count; ++i) onScreen[i] = plan_.viewport.project(shape.vertices[i].rounded());
  const auto weighLast = [&](std::size_t second, std::size_t third) {
    pieces.list.back().cut = &pieces.cuts.emplace_back(
        cutWeightsOf(primitive, shaded, {shape.vertices.data(), &shape.vertices[second], &shape.vertices[third]}));
  };
  if (plan_.corners == 2) {
    const PrimitiveFate fate = addLine(primitive, onScreen[0], onScreen[1], pieces);
    if (fate == PrimitiveFate::Drawn) weighLast(1, 1);
    return fate;
  }

  std::int64_t area = 0;
  for (std::size_t i = 2; i < shape.count; ++i) area += doubleAreaOf(onScreen[0], onScreen[i - 1], onScreen[i]);
  if (area == 0) return PrimitiveFate::NoArea;
  const bool frontFacing = facesFront(area > 0);
  if (culls(frontFacing) && !keepsCulled_) return PrimitiveFate::Culled;
  const std::size_t before = pieces.list.size();
  for (std::size_t i = 2; i < shape.count; ++i) {
    // Snapping can turn a sliver of the fan over.
    const std::int64_t part = doubleAreaOf(onScreen[0], onScreen[i - 1], onScreen[i]);
    if (part == 0 || (part > 0) != (area > 0)) continue;
    if (addTriangle(primitive, {onScreen[0], onScreen[i - 1], onScreen[i]}, frontFacing, pieces)) weighLast(i - 1, i);
  }
  for (std::size_t index = before; index < pieces.list.size(); ++index) {
    pieces.list[index].placeInFan = static_cast<std::uint8_t>(index - before);
    pieces.list[index].piecesOfFan = static_cast<std::uint8_t>(pieces.list.size() - before);
  }
  if (culls(frontFacing)) return PrimitiveFate::Culled;
  return pieces.list.size() > before ? PrimitiveFate::Drawn : PrimitiveFate::BetweenPixels;
}

bool Setup::addTriangle(const PrimitiveRows& primitive, const std::array<ScreenVertex, 3>& vertices, bool frontFacing,
                        Pieces& pieces) const {
  const auto& [a, b, c] = vertices;
  const Box box = bounds_ & pixelsIn(std::min(a.x, std::min(b.x, c.x)), std::min(a.y, std::min(b.y, c.y)),
                                     std::max(a.x, std::max(b.x, c.x)), std::max(a.y, std::max(b.y, c.y)));
  if (box.empty()) return false;
  pieces.list.push_back({.vertices = vertices, .primitive = primitive, .box = box, .frontFacing = frontFacing});
  return true;
}

PrimitiveFate Setup::addLine(const PrimitiveRows& primitive, ScreenVertex from, ScreenVertex to, Pieces& pieces) const {
  if (from.x == to.x && from.y == to.y) return PrimitiveFate::NoArea;
  const float width = drawnSize(plan_.draw.state.lineWidth);
  const bool isRectangle = plan_.draw.layout.samples > 1;
  const auto reach = static_cast<int>(std::lround((isRectangle ? width : std::round(width)) * kHalfPixel));
  const int margin = reach + kSubpixels;
  Box box = pixelsIn(std::min(from.x, to.x) - margin, std::min(from.y, to.y) - margin, std::max(from.x, to.x) + margin,
                     std::max(from.y, to.y) + margin);
  if (!isRectangle) {
    // A wide line is a thin one, moved to its lower side and repeated upwards.
    const int shift = reach - kHalfPixel;
    if (std::abs(to.x - from.x) >= std::abs(to.y - from.y)) {
      std::tie(box.x0, box.x1) = columnsOfLine(from.x, from.y - shift, to.x, to.y - shift);
    } else {
      std::tie(box.y0, box.y1) = columnsOfLine(from.y, from.x - shift, to.y, to.x - shift);
    }
  }
  box = box & bounds_;
  if (box.empty()) return PrimitiveFate::BetweenPixels;
  pieces.list.push_back({.vertices = {from, to, to}, .primitive = primitive, .box = box, .reach = reach});
  return PrimitiveFate::Drawn;
}

PrimitiveFate Setup::addPoint(const PrimitiveRows& primitive, const ShadedVertices& shaded, Pieces& pieces) const {
  const std::uint32_t row = primitive.rows[0];
  const bool sized = plan_.pointSizeColumn != ir::kNone;
  const float size = drawnSize(sized ? shaded.number(row, plan_.pointSizeColumn) : plan_.draw.state.pointSize);
  const auto reach = static_cast<std::int32_t>(roundSmall(fourOf(size * kHalfPixel))[0]);
  const ScreenVertex& centre = shaded.onScreen(row);
  const Box box = bounds_ & pixelsIn(centre.x - reach, centre.y - reach, centre.x + reach, centre.y + reach);
  if (box.empty()) return PrimitiveFate::BetweenPixels;
  pieces.list.push_back({.vertices = {centre, centre, centre}, .primitive = primitive, .box = box, .reach = reach});
  return PrimitiveFate::Drawn;
}

}  // namespace fragstep::raster
