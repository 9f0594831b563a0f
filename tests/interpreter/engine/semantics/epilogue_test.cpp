#include "interpreter/pipeline/render_frame.h"
#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {

TEST_CASE("the output is collected however each lane leaves", "[semantics]") {
  const bool inlining = GENERATE(false, true);
  const Frame frame =
      renderShader(withPreamble(R"(void check(int x) { for (int i = 0; i < 3; ++i) { if (x == 1) { discard; } } }
    void main() {
      int x = int(gl_FragCoord.x);
      color = vec4(1);
      while (true) { if (x == 0) return; break; }
      check(x);
      color = vec4(2);
    })"),
                   {3, 1}, {.optimisations = {.inlining = inlining}});
  CHECK(frame.colours == std::vector<Colour>{{1, 1, 1, 1}, {0, 0, 0, 0}, {2, 2, 2, 2}});
  CHECK(frame.discarded == std::vector<unsigned char>{0, 1, 0});
}

TEST_CASE("the epilogue runs when every lane discards inside a call", "[semantics]") {
  struct Ending : TileObserver {
    LaneMask discarded;
    void endTile(LaneMask lanes) override { discarded = lanes; }
  } ending;
  const bool inlining = GENERATE(false, true);
  const Executable executable(programOf(withPreamble("void f() { discard; } void main() { f(); while (true) {} }")),
                              {.optimisations = {.inlining = inlining}});
  CHECK(runQuad(executable, {}, {}, {}).discarded == std::array{true, true, true, true});
  Frame frame({2, 2});
  renderFrame(executable, {}, {}, frame, {.makeObserver = [&] { return &ending; }});
  CHECK(ending.discarded.count() == kQuadLanes);
}

}  // namespace fragstep::testing
