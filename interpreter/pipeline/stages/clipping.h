#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "interpreter/pipeline/stages/vertex_stage.h"

namespace fragstep::raster {

// What clipping leaves of a triangle or a line: a convex polygon, two ends, or nothing.
struct Clipped {
  struct Vertex {
    std::array<double, 4> position;
    std::array<double, 3> weights;  // Of the primitive's corners, in clip space.

    ClipPosition rounded() const;
  };

  // Each plane adds at most one vertex to a convex polygon; the rest is room for rounding to make it concave.
  std::array<Vertex, 32> vertices;
  std::size_t count = 0;
};

// Clips two or three rows against the view volume and the clip distances. An edge is cut at the same points whichever
// primitive it belongs to, so meshes stay watertight.
Clipped clip(const DrawPlan& plan, const ShadedVertices& shaded, std::span<const std::uint32_t> rows);

}  // namespace fragstep::raster
