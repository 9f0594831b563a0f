#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "interpreter/pipeline/geometry.h"

namespace fragstep::raster {

// The vertices of a primitive. A point or a line repeats its last, so that OpenGL's flat values are always the third's.
using Corners = std::array<std::uint32_t, 3>;

constexpr std::uint32_t cornersOf(Topology topology) {
  if (topology == Topology::Points) return 1;
  return topology <= Topology::LineLoop ? 2 : 3;
}

// Tells which vertices make each primitive of one instance.
class Assembly {
 public:
  // Throws InputError past a limit, or if the geometry draws more indices than it has.
  explicit Assembly(const Geometry& geometry);

  std::uint32_t primitives() const { return primitives_; }

  // Calls `visit(primitive, corners)` for the primitives in [begin, end).
  template <class Visit>
  void forEach(std::uint32_t begin, std::uint32_t end, Visit visit) const {
    auto run = std::ranges::upper_bound(runs_, begin, {}, &Run::endPrimitive);
    for (std::uint32_t primitive = begin; primitive < end; ++primitive) {
      if (primitive == run->endPrimitive) ++run;
      Corners corners = elementsOf(primitive - run->firstPrimitive, run->elements);
      for (std::uint32_t& corner : corners) {
        corner += run->firstElement;
        if (indices_ != nullptr) corner = indices_[corner];
      }
      visit(primitive, corners);
    }
  }

 private:
  // The elements between two restarts, if they make a primitive.
  struct Run {
    std::uint32_t firstElement = 0;
    std::uint32_t elements = 0;
    std::uint32_t firstPrimitive = 0;
    std::uint32_t endPrimitive = 0;
  };

  void addRun(std::uint32_t firstElement, std::uint32_t elements);

  Corners elementsOf(std::uint32_t n, std::uint32_t elements) const {
    switch (topology_) {
      case Topology::Points: return {n, n, n};
      case Topology::Lines: return {2 * n, 2 * n + 1, 2 * n + 1};
      case Topology::LineStrip:
      case Topology::LineLoop: return {n, (n + 1) % elements, (n + 1) % elements};
      case Topology::TriangleStrip:
        return firstProvokes_ ? Corners{n, n + 1 + n % 2, n + 2 - n % 2} : Corners{n + n % 2, n + 1 - n % 2, n + 2};
      case Topology::TriangleFan: return firstProvokes_ ? Corners{n + 1, n + 2, 0} : Corners{0, n + 1, n + 2};
      case Topology::Triangles: break;
    }
    return {3 * n, 3 * n + 1, 3 * n + 2};
  }

  Topology topology_;
  bool firstProvokes_;
  const std::uint32_t* indices_ = nullptr;
  std::vector<Run> runs_;
  std::uint32_t primitives_ = 0;
};

}  // namespace fragstep::raster
