#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include "interpreter/scene/meshes/surface.h"
#include "tests/interpreter/scene/meshes/mesh_checks.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

TEST_CASE("The quad is two counter-clockwise triangles from -1 to 1", "[meshes]") {
  const Mesh quad = *loadMesh("quad");
  CHECK(quad.positions == std::vector<Float3>{{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}});
  CHECK(quad.uvs == std::vector<std::array<float, 2>>{{0, 0}, {1, 0}, {0, 1}, {1, 1}});
  REQUIRE(quad.primitives() == 2);
  CHECK(areaOf(quad, 0).z == 2);
  CHECK(areaOf(quad, 1).z == 2);
  CHECK(quad.inClipSpace);
}

TEST_CASE("A built-in shape has its volume, faces outwards, and has tangents along u", "[meshes]") {
  constexpr double kPi = std::numbers::pi;
  for (const auto& [name, volume] : {std::pair<std::string, double>{"plane", 0},
                                     {"cube", 8},
                                     {"sphere", 4 * kPi / 3},
                                     {"torus", 2 * kPi * kPi * 0.7 * 0.09}}) {
    CAPTURE(name);
    Mesh mesh = *loadMesh(name);
    const std::vector<Float4> given = std::exchange(mesh.tangents, {});
    const std::vector<Float4> made = tangentsOf(mesh);
    double sum = 0;
    int misfits = 0;
    for (std::size_t triangle = 0; triangle < mesh.primitives(); ++triangle) {
      const std::uint32_t vertex = mesh.indices[3 * triangle];
      sum += dot(areaOf(mesh, triangle), space::vectorOf(mesh.positions[vertex])) / 3;
      misfits += dot(unit(areaOf(mesh, triangle)), space::vectorOf(mesh.normals[vertex])) < 0.95;
      misfits += dot(space::vectorOf(given[vertex]), space::vectorOf(made[vertex])) < 0.95 || made[vertex][3] != 1;
    }
    CHECK(misfits == 0);
    CHECK(std::abs(sum - volume) <= 0.02 * volume);
  }
}

TEST_CASE("A misspelt shape gets the list of shapes", "[meshes]") {
  CHECK(
      refusalOf([] { loadMesh("spere"); }) ==
      "error: the mesh 'spere' is neither a file nor one of quad, plane, cube, sphere, torus; did you mean 'sphere'?");
}

TEST_CASE("A mirrored texture gives tangents of the other hand, and no texture any across the normal", "[meshes]") {
  const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  CHECK(tangentsOf(parseMesh(corners + "vt 1 0\nvt 0 0\nvt 1 1\nf 1/1 2/2 3/3", "a.obj"))[0] == Float4{-1, 0, 0, -1});
  CHECK(tangentsOf(parseMesh(corners + "f 1 2 3", "a.obj"))[0] == Float4{1, 0, 0, 1});
}

}  // namespace fragstep::testing
