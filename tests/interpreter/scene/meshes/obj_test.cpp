#include <fmt/format.h>

#include <cmath>
#include <string>

#include "core/source/encoding.h"
#include "tests/interpreter/scene/meshes/mesh_checks.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

Mesh objOf(const std::string& text) { return parseMesh(text, "a.obj"); }
std::string objRefusal(const std::string& text) { return meshRefusal(text, "a.obj"); }
std::string objSquare(const std::string& rest) { return "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n" + rest; }

}  // namespace

TEST_CASE("An OBJ keeps the order of its vertices and faces, whatever its groups and materials", "[meshes]") {
  const Mesh mesh =
      objOf(objSquare("mtllib missing.mtl\no b\nusemtl x\nf 4 1 2\ng a\ns 1\nf -4 -3 -2 -1 # quad\nl 1 2\n"));
  CHECK(mesh.positions == std::vector<Float3>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}});
  CHECK(mesh.indices == Indices{3, 0, 1, 0, 1, 2, 0, 2, 3});
  CHECK(mesh.normals == std::vector<Float3>(4, {0, 0, 1}));
  CHECK(mesh.bounds == MeshBounds{{0.5, 0.5, 0}, std::sqrt(0.5)});
}

TEST_CASE("An OBJ position with two coordinates gets a second vertex at the end", "[meshes]") {
  const Mesh mesh = objOf(objSquare("vt 0.25 0.5\nvt 1e-1\nvn 0 2 0\nf 1/1/1 2/1/1 3/1/1\nf 1/2/1 3/1/-1 4//1\n"));
  CHECK(mesh.indices == Indices{0, 1, 2, 4, 2, 3});
  CHECK(mesh.positions.at(4) == mesh.positions[0]);
  CHECK(mesh.uvs == std::vector<std::array<float, 2>>{{0.25, 0.5}, {0.25, 0.5}, {0.25, 0.5}, {0, 0}, {0.1F, 0}});
  CHECK(mesh.normals == std::vector<Float3>(5, {0, 2, 0}));
}

TEST_CASE("An OBJ is the same however it was saved", "[meshes]") {
  const std::string text = "# C:\\Modèles\\\n\tv  0\t0 0 \nv +1. 0 0\nv .0 1E0 0 1\n\nf 1 \\\n 2 \\\n3";
  for (const TextFormat format : {TextFormat{},
                                  {.byteOrderMark = true, .lineEnd = LineEnd::CrLf},
                                  {.lineEnd = LineEnd::Cr},
                                  {TextEncoding::Utf16LittleEndian, true},
                                  {TextEncoding::Windows1252}}) {
    const Mesh mesh = objOf(encodeText(text, format).value());
    CHECK(mesh.positions == std::vector<Float3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    CHECK(mesh.indices == Indices{0, 1, 2});
  }
}

TEST_CASE("An OBJ's colours may be fractions or bytes, and a NaN stays one", "[meshes]") {
  CHECK(objOf("v 0 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").colours ==
        std::vector<Float4>{{1, 0.5, 0, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}});
  CHECK(objOf("v 0 0 0 255 51 0\nv 1 0 0\n").colours == std::vector<Float4>{{1, 0.2F, 0, 1}, {1, 1, 1, 1}});
  const Mesh mesh = objOf("v nan 0 0\nv 2 0 0\nv 4 0 0\nf 1 2 3");
  CHECK(std::isnan(mesh.positions[0][0]));
  CHECK(std::isnan(objOf("v 0 0 0\nvn -1.#IND00 0 -nan(ind)\nf 1//1 1//1 1//1").normals[0][2]));
  CHECK(mesh.bounds == MeshBounds{{3, 0, 0}, 1});
}

TEST_CASE("A concave polygon is covered once, from whichever corner it starts", "[meshes]") {
  const std::string ell = "v 0 0 0\nv 0 2 0\nv 0 2 1\nv 0 1 1\nv 0 1 2\nv 0 0 2\nf";
  for (int first = 0; first < 6; ++first) {
    std::string text = ell;
    for (int corner = 0; corner < 6; ++corner) text += fmt::format(" {}", (first + corner) % 6 + 1);
    const Mesh mesh = objOf(text);
    REQUIRE(mesh.primitives() == 4);
    double area = 0;
    for (std::size_t triangle = 0; triangle < 4; ++triangle) area += std::abs(areaOf(mesh, triangle).x);
    CHECK(area == 3);
  }
}

TEST_CASE("Made normals are smooth over a gentle fold, and flat at a crease", "[meshes]") {
  const auto roof = [](const char* height) {
    return objOf(fmt::format("v 0 0 {0}\nv 0 1 {0}\nv -1 0 0\nv 1 0 0\nf 1 2 3\nf 2 1 4", height));
  };
  CHECK(roof("0.25").positions.size() == 4);
  CHECK(roof("0.25").normals[0] == Float3{0, 0, 1});
  const Mesh steep = roof("2");
  for (std::size_t corner = 0; corner < 6; ++corner) {
    CHECK(steep.normals.at(steep.indices.at(corner)) == unit(areaOf(steep, corner / 3)).floats());
  }
}

TEST_CASE("An OBJ without faces gives lines or points", "[meshes]") {
  CHECK(objOf(objSquare("l 1 2 4\n")).corners == 2);
  CHECK(objOf(objSquare("l 1 2 4\n")).indices == Indices{0, 1, 1, 3});
  CHECK(objOf(objSquare("p 3 1\n")).indices == Indices{2, 0});
  CHECK(objOf(objSquare("")).primitives() == 4);
}

TEST_CASE("A damaged OBJ is refused at its line", "[meshes]") {
  CHECK(objRefusal(objSquare("f 1 2 \\\n3\nf 1 2 9\n")) == "a.obj:7: error: this names vertex 9, but the file has 4");
  CHECK(objRefusal(objSquare("f 1 2 -5")) == "a.obj:5: error: this names vertex -5, but only 4 come before it");
  CHECK(objRefusal(objSquare("f 0 1 2")) == "a.obj:5: error: this names vertex 0, but an OBJ file counts from 1");
  CHECK(objRefusal(objSquare("f 1//1 2//1 3//1")) == "a.obj:5: error: this names normal 1, but the file has 0");
  CHECK(objRefusal(objSquare("f 1 2")) == "a.obj:5: error: a face needs 3 corners, but this has 2");
  CHECK(objRefusal(objSquare("f 1 2 4294967297")) ==
        "a.obj:5: error: expected a corner such as 1, 1/2 or 1/2/3, but found '4294967297'");
  CHECK(objRefusal("v 0,5 0 0") == "a.obj:1: error: expected a number, but found '0,5'");
  CHECK(objRefusal("\nv 0 0") == "a.obj:2: error: a vertex needs 3 numbers, but this has 2");
  CHECK(objRefusal("<html>") == "a.obj: error: this is no OBJ mesh: it has no line that starts with 'v'");
  CHECK(objRefusal("") == "a.obj: error: the file is empty");
  CHECK(meshRefusal("solid", "a.STL") == "a.STL: error: .stl meshes are not read; export it as OBJ, glTF or GLB");
}

}  // namespace fragstep::testing
