#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/pipeline/questions/replay.h"
#include "interpreter/pipeline/stages/clipping.h"
#include "interpreter/pipeline/stages/covered_quads.h"

namespace fragstep {
namespace raster {
namespace {

// Calls `visit(Wireframe::Edge)` for what the view volume leaves of each edge.
template <class Visit>
void forEachEdge(const DrawPlan& plan, const PrimitiveRows& primitive, const ShadedVertices& shaded, Visit visit) {
  const auto placeOf = [&](const ClipPosition& position) {
    const std::array<float, 3> window = plan.viewport.windowOf(position);
    return std::array{window[0], window[1]};
  };
  const bool frontFacing = facesFront(plan, primitive, shaded);
  for (std::size_t edge = 0; edge < (plan.corners == 3 ? 3 : 1); ++edge) {
    const std::array ends{primitive.rows[edge], primitive.rows[(edge + 1) % 3]};
    const Outcode from = shaded.outcode(ends[0]);
    const Outcode to = shaded.outcode(ends[1]);
    if ((from & to) != 0 || ((from | to) & kNotFinite) != 0) continue;
    if ((from | to) == 0) {
      visit(Wireframe::Edge{placeOf(shaded.position(ends[0])), placeOf(shaded.position(ends[1])), frontFacing});
    } else if (const Clipped line = clip(plan, shaded, ends); line.count == 2) {
      visit(Wireframe::Edge{placeOf(line.vertices[0].rounded()), placeOf(line.vertices[1].rounded()), frontFacing});
    }
  }
}

bool passesThrough(const Wireframe::Edge& edge, Box box) {
  const std::array<double, 2> low{static_cast<double>(box.x0), static_cast<double>(box.y0)};
  const std::array<double, 2> high{static_cast<double>(box.x1), static_cast<double>(box.y1)};
  double enters = 0;
  double leaves = 1;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const double start = edge.from[axis];
    const double length = edge.to[axis] - start;
    if (length == 0) {
      if (start < low[axis] || start > high[axis]) return false;
      continue;
    }
    const double atLow = (low[axis] - start) / length;
    const double atHigh = (high[axis] - start) / length;
    enters = std::max(enters, std::min(atLow, atHigh));
    leaves = std::min(leaves, std::max(atLow, atHigh));
  }
  return enters <= leaves;
}

// Finds out what became of primitives, more exactly than drawing needs to.
class PrimitiveJudge {
 public:
  explicit PrimitiveJudge(const DrawPlan& plan) : plan_(plan), setup_(plan, Box::of(plan.draw.layout.size), true) {}

  PrimitiveFate fateOf(const PrimitiveRows& primitive, const ShadedVertices& shaded) {
    pieces_.clear();
    PrimitiveFate fate = setup_.place(primitive, shaded, pieces_);
    const auto coversAny = [&](const Piece& piece) { return coversAnyOf(piece.box, plan_, piece); };
    if (fate == PrimitiveFate::Drawn && std::ranges::none_of(pieces_.list, coversAny)) {
      fate = PrimitiveFate::BetweenPixels;
    }
    // Snapping leaves no area to a triangle that is merely tiny.
    if (fate == PrimitiveFate::NoArea && plan_.corners == 3 && volumeOf(primitive, shaded) != 0) {
      fate = PrimitiveFate::BetweenPixels;
    }
    const bool offTarget = fate == PrimitiveFate::BetweenPixels && pieces_.list.empty() &&
                           !hasEdgeIn(Box::of(plan_.draw.layout.size), primitive, shaded);
    return offTarget ? PrimitiveFate::Clipped : fate;
  }

  // What became of the primitive at the pixel, if that tells anything about the pixel.
  std::optional<PrimitiveFate> fateAt(Pixel pixel, const PrimitiveRows& primitive, const ShadedVertices& shaded) {
    const PrimitiveFate fate = fateOf(primitive, shaded);
    const auto covers = [&](const Piece& piece) { return coversAnyOf(Box::of(pixel), plan_, piece); };
    if (fate == PrimitiveFate::NotFinite || std::ranges::any_of(pieces_.list, covers)) return fate;
    if (fate == PrimitiveFate::NoArea || fate == PrimitiveFate::BetweenPixels) {
      return hasEdgeIn(Box::of(pixel), primitive, shaded) ? std::optional(fate) : std::nullopt;
    }
    if (!leavesViewVolume(primitive, shaded)) return std::nullopt;
    if (plan_.corners == 3) return fateOfUnclipped(pixel, primitive, shaded);
    const auto endAt = [&](std::uint32_t row) {
      const std::array<float, 3> window = plan_.viewport.windowOf(shaded.position(row));
      return std::array{window[0], window[1]};
    };
    const Wireframe::Edge whole{endAt(primitive.rows[0]), endAt(primitive.rows[1])};
    const bool isFinite = std::isfinite(whole.from[0] + whole.from[1] + whole.to[0] + whole.to[1]);
    if (fate == PrimitiveFate::Drawn || !isFinite || !passesThrough(whole, Box::of(pixel))) return std::nullopt;
    return fate;
  }

  // Follows fateOf or fateAt. `vertices` are the numbers of the primitive's vertices.
  PrimitiveDetails describe(PrimitiveFate fate, const PrimitiveRows& primitive, const Corners& vertices,
                            const ShadedVertices& shaded) const {
    PrimitiveDetails info{.id = primitive.id, .fate = fate, .frontFacing = facesFront(plan_, primitive, shaded)};
    if (!pieces_.list.empty()) {
      info.frontFacing = pieces_.list.front().frontFacing;
      info.cut = pieces_.list.front().cut != nullptr;
    }
    for (std::uint32_t index = 0; index < plan_.corners; ++index) {
      const std::uint32_t row = primitive.rows[index];
      Corner& corner = info.corners.emplace_back(Corner{vertices[index], shaded.position(row)});
      if ((shaded.outcode(row) & (kBehind | kNotFinite)) == 0) corner.window = plan_.viewport.windowOf(corner.clip);
    }
    return info;
  }

 private:
  static bool leavesViewVolume(const PrimitiveRows& primitive, const ShadedVertices& shaded) {
    return std::ranges::any_of(primitive.rows, [&](std::uint32_t row) { return shaded.outcode(row) != 0; });
  }

  bool hasEdgeIn(Box box, const PrimitiveRows& primitive, const ShadedVertices& shaded) const {
    bool found = false;
    forEachEdge(plan_, primitive, shaded,
                [&](const Wireframe::Edge& edge) { found = found || passesThrough(edge, box); });
    return found;
  }

  // Where the line of sight through the pixel meets the whole triangle: before the eye, behind it, or not at all.
  std::optional<PrimitiveFate> fateOfUnclipped(Pixel pixel, const PrimitiveRows& primitive,
                                               const ShadedVertices& shaded) const {
    if (plan_.viewport.box().empty()) return std::nullopt;
    const auto [x, y] = plan_.viewport.unproject(pixel);
    const std::array<double, 3> sight{x, y, 1};
    const double volume = volumeOf(primitive, shaded);
    int ahead = 0;
    int behind = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const double weight = volume * volumeOf(sight, withoutZ(shaded.position(primitive.rows[(corner + 1) % 3])),
                                              withoutZ(shaded.position(primitive.rows[(corner + 2) % 3])));
      ahead += weight > 0 ? 1 : 0;
      behind += weight < 0 ? 1 : 0;
    }
    if ((ahead == 0) == (behind == 0)) return std::nullopt;
    return ahead > 0 ? PrimitiveFate::Clipped : PrimitiveFate::BehindCamera;
  }

  const DrawPlan& plan_;
  Setup setup_;
  Pieces pieces_;
};

}  // namespace
}  // namespace raster

std::string_view nameOf(PrimitiveFate fate) {
  constexpr std::array<std::string_view, kPrimitiveFates> kNames{"drawn",  "nan",     "behind-camera", "clipped",
                                                                 "culled", "no-area", "between-pixels"};
  return kNames[static_cast<std::size_t>(fate)];
}

std::optional<PrimitiveDetails> describePrimitive(const Draw& draw, PrimitiveId primitive, const RunOptions& options) {
  const raster::DrawPlan plan(draw, raster::Varyings::None);
  const auto lone = raster::LonePrimitive::shade(plan, primitive, options);
  if (!lone) return std::nullopt;
  raster::PrimitiveJudge judge(plan);
  return judge.describe(judge.fateOf(lone->primitive, lone->shaded), lone->primitive, lone->vertices, lone->shaded);
}

PrimitiveCensus takeCensus(const Draw& draw, std::optional<Pixel> pixel, const RunOptions& options) {
  const raster::DrawPlan plan(draw, raster::Varyings::None);
  raster::PrimitiveJudge judge(plan);
  PrimitiveCensus census;
  if (pixel && !pixel->within(draw.layout.size)) return census;
  raster::replayPrimitives(plan, options, [&](const auto& primitive, const raster::ShadedInstances& shaded) {
    const std::optional<PrimitiveFate> fate =
        pixel ? judge.fateAt(*pixel, primitive, shaded.vertices) : judge.fateOf(primitive, shaded.vertices);
    if (!fate) return;
    PrimitiveCensus::Kind& kind = census.kinds[static_cast<std::size_t>(*fate)];
    if (kind.count++ > 0) return;
    const auto [a, b, c] = primitive.rows;
    kind.example =
        judge.describe(*fate, primitive, {shaded.vertexIn(a), shaded.vertexIn(b), shaded.vertexIn(c)}, shaded.vertices);
  });
  return census;
}

Wireframe wireframeOf(const Draw& draw, std::size_t mostEdges, const RunOptions& options) {
  const raster::DrawPlan plan(draw, raster::Varyings::None);
  Wireframe wireframe;
  raster::replayPrimitives(plan, options, [&](const auto& primitive, const raster::ShadedInstances& shaded) {
    if (!wireframe.complete) return;
    raster::forEachEdge(plan, primitive, shaded.vertices, [&](const Wireframe::Edge& edge) {
      wireframe.complete = wireframe.edges.size() < mostEdges;
      if (wireframe.complete) wireframe.edges.push_back(edge);
    });
  });
  return wireframe;
}

Wireframe outlineOf(const Draw& draw, PrimitiveId primitive, const RunOptions& options) {
  const raster::DrawPlan plan(draw, raster::Varyings::None);
  Wireframe outline;
  if (const auto lone = raster::LonePrimitive::shade(plan, primitive, options)) {
    raster::forEachEdge(plan, lone->primitive, lone->shaded,
                        [&](const Wireframe::Edge& edge) { outline.edges.push_back(edge); });
  }
  return outline;
}

}  // namespace fragstep
