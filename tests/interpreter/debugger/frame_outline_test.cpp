#include "interpreter/debugger/frame_outline.h"

#include <algorithm>

#include "interpreter/scene/load.h"
#include "tests/interpreter/scene/capture/made_capture.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

TEST_CASE("draws in a row on one target are a group, and a return to a target starts another", "[capture]") {
  made::Capture capture;
  const int glow = capture.texture("glow", made::Capture::kRgba32f, {4, 2});
  const int program = capture.program("void main() { colour = vec4(1); }");
  for (const int target : {glow, glow, 0, glow}) capture.draw(program, {target, 0, 0});
  const std::vector<DrawGroup> groups = groupsOfDraws(capture.player());
  REQUIRE(groups.size() == 3);
  CHECK(groups[0].title == "glow · 4x2 rgba32f");
  CHECK(groups[0].count == 2);
  CHECK(groups[1].title == "screen · 2x2 rgba32f");
  CHECK(groups[1].first == 2);
  CHECK(groups[2].title == groups[0].title);
  CHECK(groups[2].first == 3);
}

// The last draw of tests/app/capture/pages/features.html is three instances of a square, blended under a stencil.
TEST_CASE("a captured draw's state and mesh are put in words", "[capture]") {
  const Scene scene = loadScene(FRAGSTEP_SOURCE_DIR "/tests/formats/capture-v1.capture");
  const Player player(scene, compileScene(scene));
  const std::size_t last = scene.code.passes.size() - 1;
  const std::vector<DrawFact> state = stateFactsOf(player, last);
  CHECK(std::ranges::count(state, DrawFact{"blend", "premultiplied"}) == 1);
  CHECK(std::ranges::count(state, DrawFact{"depth test", "off"}) == 1);
  CHECK(std::ranges::count(state, "stencil", &DrawFact::name) == 1);
  CHECK(meshFactsOf(player, last) ==
        std::vector<DrawFact>{{"triangle-strip", "2 triangles × 3 instances, from 4 vertices"},
                              {"corner", "vec2, per vertex"}});
}

}  // namespace
}  // namespace fragstep
