#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "interpreter/scene/meshes/mesh.h"
#include "interpreter/scene/meshes/space.h"
#include "tests/support/refusal.h"

namespace fragstep::testing {

using Indices = std::vector<std::uint32_t>;
using Float3 = std::array<float, 3>;
using Float4 = std::array<float, 4>;

// Across the triangle's front, and as long as its area.
inline space::Vector areaOf(const Mesh& mesh, std::size_t triangle) {
  const auto corner = [&](std::size_t at) {
    return space::vectorOf(mesh.positions.at(mesh.indices.at(3 * triangle + at)));
  };
  return cross(corner(1) - corner(0), corner(2) - corner(0)) * 0.5;
}

inline std::string meshRefusal(const std::string& bytes, const std::string& name) {
  return refusalOf([&] { parseMesh(bytes, name); });
}

}  // namespace fragstep::testing
