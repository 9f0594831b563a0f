#include "interpreter/scene/meshes/shapes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "interpreter/scene/meshes/space.h"

namespace fragstep {
namespace {

struct SurfacePoint {
  space::Vector position;
  space::Vector normal;
  space::Vector tangent;  // The direction in which u grows.
};

// Adds a grid of cells, each of two triangles. Seen from the front, v must run a quarter turn anticlockwise from u.
template <class Surface>
void addSurface(Mesh& mesh, std::uint32_t columns, std::uint32_t rows, const Surface& surface) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const double u = static_cast<double>(column) / columns;
      const double v = static_cast<double>(row) / rows;
      const SurfacePoint point = surface(u, v);
      // Adding zero turns -0 into 0.
      const std::array<float, 3> tangent = (point.tangent + space::Vector{}).floats();
      mesh.positions.push_back((point.position + space::Vector{}).floats());
      mesh.normals.push_back((point.normal + space::Vector{}).floats());
      mesh.uvs.push_back({static_cast<float>(u), static_cast<float>(v)});
      mesh.tangents.push_back({tangent[0], tangent[1], tangent[2], 1});
    }
  }
  const auto addTriangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto& places = mesh.positions;
    const bool atPole = places[a] == places[b] || places[b] == places[c];
    if (!atPole) mesh.indices.insert(mesh.indices.end(), {a, b, c});
  };
  for (std::uint32_t cell = 0; cell < columns * rows; ++cell) {
    const std::uint32_t below = first + cell + cell / columns;
    const std::uint32_t above = below + columns + 1;
    addTriangle(below, below + 1, above + 1);
    addTriangle(below, above + 1, above);
  }
}

void addSquare(Mesh& mesh, std::uint32_t cells, space::Vector normal, space::Vector tangent, double lift) {
  addSurface(mesh, cells, cells, [&](double u, double v) {
    return SurfacePoint{normal * lift + tangent * (2 * u - 1) + cross(normal, tangent) * (2 * v - 1), normal, tangent};
  });
}

// A circle of radius `tube`, whose centre lies `ring` from the y axis, swept around that axis. The seam is at the back.
void addSweptCircle(Mesh& mesh, std::uint32_t rows, double ring, double tube, double degrees) {
  addSurface(mesh, 48, rows, [&](double u, double v) {
    const space::Turn around = space::turnOf(360 * (u - 0.5));
    const space::Turn rise = space::turnOf(degrees * (v - 0.5));
    const space::Vector outward{around.sine, 0, around.cosine};
    const space::Vector normal = outward * rise.cosine + space::Vector{0, rise.sine, 0};
    return SurfacePoint{outward * ring + normal * tube, normal, {around.cosine, 0, -around.sine}};
  });
}

}  // namespace

std::span<const std::string_view> builtInMeshNames() {
  static constexpr std::array<std::string_view, 5> kNames{"quad", "plane", "cube", "sphere", "torus"};
  return kNames;
}

bool isBuiltInMesh(std::string_view name) { return std::ranges::count(builtInMeshNames(), name) > 0; }

Mesh builtInMesh(std::string_view name) {
  Mesh mesh;
  mesh.inClipSpace = name == "quad";
  if (name == "quad") addSquare(mesh, 1, {0, 0, 1}, {1, 0, 0}, 0);
  if (name == "plane") addSquare(mesh, 32, {0, 1, 0}, {1, 0, 0}, 0);
  if (name == "sphere") addSweptCircle(mesh, 24, 0, 1, 180);
  if (name == "torus") addSweptCircle(mesh, 24, 0.7, 0.3, 360);
  if (name == "cube") {
    for (const double side : {1, -1}) {
      addSquare(mesh, 1, {0, 0, side}, {side, 0, 0}, 1);
      addSquare(mesh, 1, {side, 0, 0}, {0, 0, -side}, 1);
      addSquare(mesh, 1, {0, side, 0}, {1, 0, 0}, 1);
    }
  }
  return mesh;
}

}  // namespace fragstep
