#include <map>
#include <string>

#include "core/system/read_file.h"
#include "tests/fuzz/targets/mutate.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/interpreter/scene/meshes/made_gltf.h"
#include "tests/interpreter/scene/pictures/made_files.h"
#include "tests/interpreter/scene/spirv/spirv_tools.h"
#include "tests/support/catch.h"

// A short, seeded run of each fuzz target.
namespace fragstep::fuzz {
namespace {

std::string projectFile(const std::string& path) {
  return readFile(FRAGSTEP_SOURCE_DIR "/" + path, limits::kSourceBytes, "a sample");
}

void checkMutantsOf(const std::string& original, decltype(shader) target, decltype(mutateText) mutate) {
  REQUIRE(target(original) == Reach::Ran);
  std::map<Reach, int> reached;
  for (unsigned seed = 1; seed <= 40; ++seed) {
    std::minstd_rand random(seed * 7919);
    const std::string mutant = mutate(original, random);
    CAPTURE(seed, mutant);
    CHECK_NOTHROW(++reached[target(mutant)]);
  }
  CHECK(reached[Reach::Ran] > 0);
  CHECK(reached[Reach::Refused] + reached[Reach::Read] > 0);
}

}  // namespace

TEST_CASE("A damaged shader is refused, or runs as its trace does", "[fuzz]") {
  checkMutantsOf(projectFile("samples/rainbow.frag"), shader, mutateText);
  checkMutantsOf(projectFile("samples/glass.sksl"), shader, mutateText);
}

TEST_CASE("A damaged SPIR-V module is refused, or runs as its trace does", "[fuzz]") {
  checkMutantsOf(vulkanModule(R"(
    float twice(float x) { return 2.0 * x; }
    void main() { for (int i = 0; i < 3; ++i) if (gl_FragCoord.x > i) color[i] = twice(gl_FragCoord.y); })"),
                 spirv, mutateModule);
}

TEST_CASE("A damaged scene is refused, or can be saved again", "[fuzz]") {
  checkMutantsOf(projectFile("tests/formats/scene-1.json"), scene, mutateText);
  checkMutantsOf(projectFile("tests/formats/scene-2.json"), scene, mutateText);
}

TEST_CASE("A damaged trace is refused, or can be stepped and saved again", "[fuzz]") {
  checkMutantsOf(projectFile("tests/formats/trace-v1.json"), trace, mutateText);
  checkMutantsOf(projectFile("tests/formats/trace-v1-vertex.json"), trace, mutateText);
  checkMutantsOf(projectFile("tests/formats/trace-skia-20220209.json"), trace, mutateText);
}

TEST_CASE("A damaged picture is refused, or has the size that its header declares", "[fuzz]") {
  for (const std::string name : {"rgb.png", "rgb.jpg", "rle.bmp", "rle-palette.tga", "animated.gif", "turned.webp",
                                 "palette.tif", "dwaa.exr", "rgb.dds"}) {
    checkMutantsOf(projectFile("tests/interpreter/scene/pictures/cells/" + name), picture, mutateByte);
  }
  checkMutantsOf(made::Ktx{.width = 4, .height = 4}.version2(145, {"0123456789abcdef"}), picture, mutateByte);
}

TEST_CASE("A damaged mesh is refused, or names only vertices that it has", "[fuzz]") {
  checkMutantsOf("v 0 0 0\nv 2 0 0 1 0 0\nv 1 1 0\nv 1 3 0\nvt 0 1\nvn 0 0 1\nf 1/1 2/1/1 -2 4//1\n", mesh, mutateByte);
  checkMutantsOf(made::squareGlb(made::kSquareMesh), mesh, mutateByte);
}

#ifdef FRAGSTEP_FUZZ_DOCUMENTS
TEST_CASE("A damaged session or recovery file is refused, or its inputs can be restored", "[fuzz]") {
  checkMutantsOf(projectFile("tests/formats/session-v1.json"), session, mutateText);
  checkMutantsOf(projectFile("tests/formats/recovery-v2.json"), recovery, mutateText);
}
#endif

}  // namespace fragstep::fuzz
