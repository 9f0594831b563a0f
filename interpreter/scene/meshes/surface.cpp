#include "interpreter/scene/meshes/surface.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

#include "core/support/error.h"
#include "interpreter/scene/meshes/mesh_limits.h"
#include "interpreter/scene/meshes/space.h"

namespace fragstep {
namespace {

using space::Vector;
using space::vectorOf;

constexpr Vector kDefaultNormal{0, 0, 1};
constexpr double kCreaseCosine = 0.766;  // A face that leans over 40 degrees from the mean makes its corner sharp.

Vector faceNormal(const Mesh& mesh, std::size_t firstCorner) {
  const auto place = [&](std::size_t corner) { return vectorOf(mesh.positions[mesh.indices[firstCorner + corner]]); };
  return unit(cross(place(1) - place(0), place(2) - place(0)));
}

// Grows with the corner's angle. Weighting by it keeps a normal nearly the same however a polygon was cut.
double cornerWeight(const Mesh& mesh, std::size_t corner) {
  const auto place = [&](std::size_t step) {
    return vectorOf(mesh.positions[mesh.indices[corner - corner % 3 + (corner + step) % 3]]);
  };
  const double cosine = std::clamp(dot(unit(place(1) - place(0)), unit(place(2) - place(0))), -1.0, 1.0);
  // A fit of acos, whose own last bits differ between platforms.
  const double acute = std::sqrt(1 - std::abs(cosine)) * (1.5708 - 0.1683 * std::abs(cosine));
  return cosine < 0 ? 3.1416 - acute : acute;
}

// The mean normal at each place; zero where the faces meet at a crease.
std::vector<Vector> smoothNormals(const Mesh& mesh, std::span<const std::uint32_t> places) {
  std::vector<Vector> normals(places.size());
  const auto forEachCorner = [&](const auto& visit) {
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      const Vector face = faceNormal(mesh, first);
      if (dot(face, face) == 0) continue;
      for (std::size_t corner = first; corner < first + 3; ++corner) {
        const std::uint32_t place = places[mesh.indices[corner]];
        if (place != kKeepsNormal) visit(normals[place], face, corner);
      }
    }
  };
  forEachCorner([&](Vector& sum, Vector face, std::size_t corner) { sum += face * cornerWeight(mesh, corner); });
  for (Vector& normal : normals) normal = unit(normal);
  forEachCorner([](Vector& mean, Vector face, std::size_t) {
    if (dot(mean, face) < kCreaseCosine) mean = {};
  });
  return normals;
}

std::uint32_t copyVertex(Mesh& mesh, std::uint32_t vertex) {
  const auto copy = [&](auto& list) {
    if (!list.empty()) list.push_back(list[vertex]);
  };
  copy(mesh.positions);
  copy(mesh.normals);
  copy(mesh.uvs);
  copy(mesh.colours);
  copy(mesh.tangents);
  return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

Vector anyPerpendicular(Vector normal) {
  const Vector axis = std::abs(normal.x) < 0.9 ? Vector{1, 0, 0} : Vector{0, 0, -normal.x};
  return unit(axis - normal * dot(normal, axis), {1, 0, 0});
}

}  // namespace

void checkMeshSize(std::size_t vertices, std::size_t primitives, const std::string& path) {
  const auto check = [&](std::size_t count, std::size_t limit, std::string_view what) {
    if (count > limit) throw InputError(path, fmt::format("the mesh has more than the limit of {} {}", limit, what));
  };
  check(vertices, limits::kMeshVertices, "vertices");
  check(primitives, limits::kMeshPrimitives, "triangles, lines or points");
}

void makeNormals(Mesh& mesh, std::span<const std::uint32_t> places, MadeNormals style, const std::string& path) {
  mesh.normals.resize(mesh.positions.size());
  const bool smooths = mesh.corners == 3 && style == MadeNormals::SmoothWithCreases;
  const std::vector<Vector> smooth = smooths ? smoothNormals(mesh, places) : std::vector<Vector>();
  std::vector<bool> sharp(places.size());
  for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
    if (places[vertex] == kKeepsNormal) continue;
    const Vector mean = smooths ? smooth[places[vertex]] : Vector{};
    sharp[vertex] = dot(mean, mean) == 0;
    mesh.normals[vertex] = (sharp[vertex] ? kDefaultNormal : mean).floats();
  }
  if (mesh.corners != 3) return;

  // Only a vertex's latest copy is reused, which is enough for the triangles of one polygon.
  std::vector<std::uint32_t> latest(places.size(), kKeepsNormal);
  for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    const std::uint32_t vertex = mesh.indices[corner];
    if (!sharp[vertex]) continue;
    const Vector face = faceNormal(mesh, corner - corner % 3);
    if (dot(face, face) == 0) continue;
    const std::array<float, 3> normal = (face + Vector{}).floats();
    std::uint32_t& copy = latest[vertex];
    if (copy == kKeepsNormal) {
      copy = vertex;
    } else if (mesh.normals[copy] != normal) {
      checkMeshSize(mesh.positions.size() + 1, 0, path);
      copy = copyVertex(mesh, vertex);
    }
    mesh.normals[copy] = normal;
    mesh.indices[corner] = copy;
  }
}

std::vector<std::array<float, 4>> tangentsOf(const Mesh& mesh) {
  const auto isGiven = [](const std::array<float, 4>& tangent) { return tangent[3] != 0; };
  if (!mesh.tangents.empty() && std::ranges::all_of(mesh.tangents, isGiven)) return mesh.tangents;
  std::vector<Vector> alongU(mesh.positions.size());
  std::vector<Vector> alongV(mesh.positions.size());
  const bool mapped = mesh.corners == 3 && !mesh.uvs.empty();
  for (std::size_t first = 0; mapped && first < mesh.indices.size(); first += 3) {
    const auto corners = std::span(mesh.indices).subspan(first, 3);
    const auto edge = [&](std::size_t to) {
      return vectorOf(mesh.positions[corners[to]]) - vectorOf(mesh.positions[corners[0]]);
    };
    const auto change = [&](std::size_t to, std::size_t axis) {
      return static_cast<double>(mesh.uvs[corners[to]][axis]) - mesh.uvs[corners[0]][axis];
    };
    const double area = change(1, 0) * change(2, 1) - change(2, 0) * change(1, 1);
    const Vector u = unit((edge(1) * change(2, 1) - edge(2) * change(1, 1)) * area);
    const Vector v = unit((edge(2) * change(1, 0) - edge(1) * change(2, 0)) * area);
    for (const std::uint32_t vertex : corners) {
      alongU[vertex] += u;
      alongV[vertex] += v;
    }
  }
  std::vector<std::array<float, 4>> tangents = mesh.tangents;
  tangents.resize(mesh.positions.size());
  for (std::size_t vertex = 0; vertex < tangents.size(); ++vertex) {
    if (isGiven(tangents[vertex])) continue;
    const Vector normal = unit(vectorOf(mesh.normals[vertex]), kDefaultNormal);
    const Vector tangent = unit(alongU[vertex] - normal * dot(normal, alongU[vertex]), anyPerpendicular(normal));
    const std::array<float, 3> xyz = tangent.floats();
    tangents[vertex] = {xyz[0], xyz[1], xyz[2], dot(cross(normal, tangent), alongV[vertex]) < 0 ? -1.0F : 1.0F};
  }
  return tangents;
}

MeshBounds boundsOf(const Mesh& mesh) {
  const auto forEachPlace = [&](const auto& visit) {
    for (const std::uint32_t vertex : mesh.indices) {
      const Vector place = vectorOf(mesh.positions[vertex]);
      if (std::isfinite(place.x + place.y + place.z)) visit(place);
    }
  };
  constexpr double kFar = std::numeric_limits<double>::max();
  Vector least{kFar, kFar, kFar};
  Vector most = least * -1;
  forEachPlace([&](Vector place) {
    least = {std::min(least.x, place.x), std::min(least.y, place.y), std::min(least.z, place.z)};
    most = {std::max(most.x, place.x), std::max(most.y, place.y), std::max(most.z, place.z)};
  });
  const Vector centre = (least + most) * 0.5;
  double squared = 0;
  forEachPlace([&](Vector place) { squared = std::max(squared, dot(place - centre, place - centre)); });
  return {{centre.x, centre.y, centre.z}, squared > 0 ? std::sqrt(squared) : 1};
}

}  // namespace fragstep
