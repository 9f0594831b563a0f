#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/pipeline/stages/vertex_stage.h"

namespace fragstep::raster {

// For each vertex of a piece that clipping made: the weights of the primitive's second and third corner there.
struct CutWeights {
  std::array<std::array<float, 2>, 3> smooth{};
  std::array<std::array<float, 2>, 3> linear{};
};

// What is rasterised: a point, a line, a triangle, or one triangle of the fan that clipping left.
struct Piece {
  std::array<ScreenVertex, 3> vertices{};
  PrimitiveRows primitive;
  Box box;                 // Holds every pixel that it covers, within the setup's bounds.
  std::int32_t reach = 0;  // Half of a point's side or of a line's width, in subpixels.
  bool frontFacing = true;
  std::uint8_t placeInFan = 0;  // The pieces of one primitive lie side by side in their list.
  std::uint8_t piecesOfFan = 1;
  const CutWeights* cut = nullptr;  // Null if the vertices are the primitive's own corners.
};

struct Pieces {
  std::vector<Piece> list;
  std::deque<CutWeights> cuts;

  void clear() {
    list.clear();
    cuts.clear();
  }
};

// Twice the area in square subpixels; positive if the vertices turn from x to y.
inline std::int64_t doubleAreaOf(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

// Clips, culls and places primitives.
class Setup {
 public:
  // Pieces are cut down to `bounds`, the target and the viewport.
  Setup(const DrawPlan& plan, Box bounds, bool keepsCulled);

  // Adds the primitive's pieces. Drawn means only that a piece's box holds a pixel.
  PrimitiveFate place(const PrimitiveRows& primitive, const ShadedVertices& shaded, Pieces& pieces) const;

  bool facesFront(bool turnsFromXToY) const { return turnsFromXToY == frontTurnsFromXToY_; }
  bool culls(bool frontFacing) const { return frontFacing ? cullsFront_ : cullsBack_; }

 private:
  PrimitiveFate placeCut(const PrimitiveRows& primitive, const ShadedVertices& shaded, Pieces& pieces) const;
  bool addTriangle(const PrimitiveRows& primitive, const std::array<ScreenVertex, 3>& vertices, bool frontFacing,
                   Pieces& pieces) const;
  Box pixelsIn(std::int32_t x0, std::int32_t y0, std::int32_t x1, std::int32_t y1) const;
  PrimitiveFate addLine(const PrimitiveRows& primitive, ScreenVertex from, ScreenVertex to, Pieces& pieces) const;
  PrimitiveFate addPoint(const PrimitiveRows& primitive, const ShadedVertices& shaded, Pieces& pieces) const;

  const DrawPlan& plan_;
  Box bounds_;
  int sampleReach_;  // How far from a pixel's centre its samples lie.
  bool keepsCulled_;
  bool frontTurnsFromXToY_;
  bool cullsFront_;
  bool cullsBack_;
};

}  // namespace fragstep::raster
