#include <fmt/format.h>

#include <filesystem>
#include <string>

#include "tests/interpreter/scene/meshes/made_gltf.h"
#include "tests/interpreter/scene/meshes/mesh_checks.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace fragstep::testing {
namespace {

Mesh glbOf(const std::string& bytes) { return parseMesh(bytes, "a.glb"); }
std::string glbRefusal(const std::string& bytes) { return meshRefusal(bytes, "a.glb"); }
std::string squareAtNodes(const std::string& nodes) {
  return made::squareGlb(std::string(made::kSquareMesh) + ", " + nodes);
}

std::string squareInModes(std::initializer_list<int> modes) {
  std::string parts;
  for (const int mode : modes) parts += fmt::format(R"(,{{"attributes": {{"POSITION": 0}}, "mode": {}}})", mode);
  return made::squareGlb(R"("meshes": [{"primitives": [)" + parts.substr(1) + "]}]");
}

std::string squareWithBuffer(const std::string& uri) {
  return made::gltfJson(made::kSquareAccessors + fmt::format(R"("images": [{{"uri": "missing.png"}}], {},
    "buffers": [{{"byteLength": 96, "uri": "{}"}}, {{"byteLength": 4, "uri": "unused.bin"}}])",
                                                             made::kSquareMesh, uri));
}

}  // namespace

TEST_CASE("A glTF's strips, fans and loops become separate primitives", "[meshes]") {
  CHECK(glbOf(squareInModes({0})).indices == Indices{0, 1, 2, 3});
  CHECK(glbOf(squareInModes({2})).indices == Indices{0, 1, 1, 2, 2, 3, 3, 0});
  CHECK(glbOf(squareInModes({3})).indices == Indices{0, 1, 1, 2, 2, 3});
  CHECK(glbOf(squareInModes({5})).indices == Indices{0, 1, 2, 2, 1, 3});
  // The fan's second triangle faces the other way, so its flat normal needs copies of two vertices.
  const Mesh fan = glbOf(squareInModes({6}));
  CHECK(fan.indices == Indices{0, 1, 2, 4, 5, 3});
  CHECK(fan.normals.at(4) == Float3{0, 0, -1});

  const Mesh mixed = glbOf(squareInModes({1, 4, 4}));
  CHECK(mixed.indices == Indices{0, 1, 2, 0, 1, 2});
  CHECK(mixed.notes.at(0).message == "its lines are left out, as a draw has one kind of primitive");
}

TEST_CASE("A glTF's parts go where the default scene's nodes put them", "[meshes]") {
  const Mesh mesh = glbOf(squareAtNodes(R"("scene": 1, "scenes": [{"nodes": [3]}, {"nodes": [0, 2]}], "nodes": [
    {"matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1], "children": [1]},
    {"mesh": 0, "translation": [0, 0, 5], "rotation": [0.5, 0.5, 0.5, 0.5], "scale": [2, 3, 4]},
    {"mesh": 0, "scale": [-1, 1, 1]}, {"mesh": 0}])"));
  REQUIRE(mesh.primitives() == 4);
  // The rotation takes x to y, y to z and z to x.
  CHECK(mesh.positions[3] == Float3{10, 2, 8});
  CHECK(mesh.normals[3] == Float3{1, 0, 0});
  CHECK(areaOf(mesh, 0).x == 3);
  // The mirror image still faces +z.
  CHECK(mesh.positions[7] == Float3{-1, 1, 0});
  CHECK(mesh.normals[7] == Float3{0, 0, 1});
  CHECK(areaOf(mesh, 2).z == 0.5);
}

TEST_CASE("A glTF's accessors may be strided, normalised and sparse", "[meshes]") {
  using made::packed;
  const std::string vertex = packed<std::int16_t>({32767, -32768, 0}) + packed<std::uint8_t>({255, 51, 0, 0, 0, 0});
  const Mesh mesh =
      glbOf(made::glb(R"(
    "bufferViews": [{"buffer": 0, "byteLength": 36, "byteStride": 12}, {"buffer": 0, "byteOffset": 36, "byteLength": 12}],
    "accessors": [
      {"bufferView": 0, "componentType": 5122, "normalized": true, "type": "VEC3", "count": 3},
      {"bufferView": 0, "byteOffset": 6, "componentType": 5121, "normalized": true, "type": "VEC3", "count": 3},
      {"componentType": 5126, "type": "VEC2", "count": 3, "sparse": {"count": 1,
        "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 1, "byteOffset": 4}}},
      {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 3}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1, "TEXCOORD_0": 2}, "indices": 3}]}])",
                      vertex + vertex + vertex + packed<std::uint8_t>({2, 0, 1, 0}) + packed<float>({0.5, 0.25})));
  CHECK(mesh.positions == std::vector<Float3>(3, {1, -1, 0}));
  CHECK(mesh.colours == std::vector<Float4>(3, {1, 0.2F, 0, 1}));
  CHECK(mesh.uvs == std::vector<std::array<float, 2>>{{0, 0}, {0, 0}, {0.5, 0.25}});
  CHECK(mesh.indices == Indices{2, 0, 1});
}

TEST_CASE("A glTF's buffer may be a data URI", "[meshes]") {
  const Mesh mesh = parseMesh("\xEF\xBB\xBF\r\n" + made::gltfJson(R"(
    "buffers": [{"byteLength": 3, "uri": "data:;base64,AQID"}], "bufferViews": [{"buffer": 0, "byteLength": 3}],
    "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 1}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}]}])"),
                              "a.gltf");
  CHECK(mesh.positions == std::vector<Float3>{{1, 2, 3}});
}

TEST_CASE("A glTF reads only the buffers that it needs, and only from its own folder", "[meshes]") {
  const ScratchFolder folder;
  const std::string inside = folder.write("model/data/ä b.bin", made::squareBytes());
  const std::string outside = folder.write("private.bin", made::squareBytes());
  std::vector<std::string> uris{"../private.bin", outside};
  if (!kOnWindows) std::filesystem::create_symlink(outside, folder.path("model/" + uris.emplace_back("link.bin")));
  const std::string path = folder.write("model/a.gltf", squareWithBuffer("data/%C3%A4%20b.bin"));
  CHECK(loadMesh(path)->files == std::vector{path, inside});
  for (const std::string& uri : uris) {
    CHECK(meshRefusal(squareWithBuffer(uri), path) ==
          fmt::format("{}: error: the buffer '{}' lies outside the mesh's folder, so it is not read", path, uri));
  }
  CHECK(meshRefusal(squareWithBuffer("a.bin"), path) ==
        path + ": error: its buffer 'a.bin' is missing; a .gltf needs its .bin file beside it");
}

TEST_CASE("A damaged, compressed or oversized glTF is refused", "[meshes]") {
  const auto reason = [](const std::string& bytes) {
    return glbRefusal(bytes).substr(std::string("a.glb: error: ").size());
  };
  const auto withAccessor = [](const std::string& members) {
    return made::glb(R"("bufferViews": [{"buffer": 0, "byteLength": 96}], "meshes": [{"primitives": [{"attributes":
      {"POSITION": 0}}]}], "accessors": [{"componentType": 5126, "type": "VEC3", )" +
                         members + "}]",
                     made::squareBytes());
  };
  CHECK(reason(squareInModes({4}).substr(0, 300)) == "the GLB file is cut short");
  CHECK(reason(withAccessor(R"("bufferView": 0, "count": 9)")) == "accessor 0 reaches past the end of buffer view 0");
  CHECK(reason(withAccessor(R"("bufferView": 1, "count": 3)")) == "buffer view 1 is named, but the file has 1");
  CHECK(reason(withAccessor(R"("count": 2000000000)")) == "the mesh has more than the limit of 10000000 vertices");
  CHECK(reason(withAccessor(R"("bufferView": 0, "byteOffset": -4, "count": 3)")) ==
        "/accessors/0/byteOffset must be a whole number from 0 to 2147483647");
  CHECK(reason(squareAtNodes(R"("scenes": [{"nodes": [0]}], "nodes": [{"children": [0]}])")) ==
        "node 0 is inside itself, or has two parents");
  CHECK(reason(squareAtNodes(R"("nodes": [{"mesh": 0, "scale": [1, 1]}])")) ==
        "/nodes/0/scale must be a list of 3 numbers");
  CHECK(reason(squareAtNodes(R"("nodes": [{}])")) == "the file's scene has nothing to draw");
  CHECK(reason(squareAtNodes(R"("extensionsRequired": ["KHR_draco_mesh_compression"])")) ==
        "the mesh is compressed with Draco (KHR_draco_mesh_compression), which is not read; export it without "
        "compression");
  CHECK(meshRefusal("{\n\"asset\": }", "a.gltf").starts_with("a.gltf:2:10: error: "));
}

}  // namespace fragstep::testing
