#include "ui/documents/dropped_files.h"

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {

TEST_CASE("A drop opens the shader that nothing else names, and then takes its inputs", "[drop]") {
  using Paths = std::vector<std::string>;
  const ScratchFolder folder;
  const std::string picture = folder.write("a.png", "\x89PNG\r\n\x1a\n");
  const std::string include = folder.write("common.glsl", "float one() { return 1.0; }");
  const std::string notes = folder.write("README.md", "See \"water.frag\".");
  const std::string mesh = folder.write("pond.obj", "v 0 0 0");
  const std::string vertex = folder.write("wave.vert", "void main() { gl_Position = vec4(0); }");
  const std::string shader = folder.write("water.frag", "#include \"common.glsl\"\nvoid main() {}");

  CHECK(planDrop({folder.root()}).files == Paths{shader, vertex, mesh, picture});
  CHECK(planDrop({picture, include, notes, shader}).files == Paths{shader, picture});
  CHECK(planDrop({include}).files == Paths{include});

  SECTION("a scene brings all that it needs") {
    const std::string scene = folder.write("pond.scene.json", R"({"shader": "water.frag"})");
    CHECK(planDrop({folder.root()}).files == Paths{scene});
  }
  SECTION("with two that could open, the user chooses") {
    folder.write("more/sky.frag", "void main() {}");
    CHECK(planDrop({folder.root()}).files.empty());
    CHECK(planDrop({folder.root()}).folderToChooseIn == folder.root());
  }
}

}  // namespace fragstep
