#include "tests/gui/desktop.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

TEST_CASE("a lone shader goes on a mesh, and keys lead to a vertex and back", "[gui][meshes][threads]") {
  Desktop desktop;
  desktop.folder().write("flat.frag", "varying vec3 vNormal;\nvoid main() { gl_FragColor = vec4(vNormal, 1.0); }");
  desktop.folder().write("flat.vert",
                         "attribute vec3 aPos;\nvarying vec3 vNormal;\n"
                         "void main() {\n  vNormal = aPos;\n  gl_Position = vec4(aPos, 1.0);\n}");
  desktop.start({"flat.frag", "--size", "8x8", "--pixel", "6,1"});
  desktop.awaitTitle("pixel 6,1");
  desktop.command("put the shader on a mesh");
  // The quad's first triangle is its lower right half, whose second corner is vertex 1.
  desktop.awaitTitle("pixel 6,1, primitive 0");
  desktop.press({"alt+2"});
  desktop.awaitTitle("vertex 1 - main");
  CHECK_THAT(desktop.report(), ContainsSubstring("aPos = (1, -1, 0)"));
  desktop.press({"alt+b"});
  desktop.awaitTitle("pixel 6,1, primitive 0");
}

}  // namespace
}  // namespace fragstep
