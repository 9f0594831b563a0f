#include <cmath>
#include <limits>

#include "tests/support/catch.h"
#include "ui/toolkit/widgets/viewport.h"
#include "ui/views/picture/shading.h"

namespace fragstep {
namespace {

TEST_CASE("the viewport names pixels as the shader does", "[picture-view]") {
  Viewport viewport;
  viewport.place({{100, 50}, {500, 350}}, {4, 2}, ir::Origin::BottomLeft);
  CHECK(viewport.zoom() == 100);
  CHECK(viewport.pixelAt({100, 100}) == Pixel{0, 1});
  CHECK(viewport.pixelAt({499, 299}) == Pixel{3, 0});
  CHECK_FALSE(viewport.pixelAt({300, 99}));
  viewport.place({{100, 50}, {500, 350}}, {4, 2}, ir::Origin::TopLeft);
  CHECK(viewport.pixelAt({100, 100}) == Pixel{0, 0});
  CHECK(viewport.rectOf({3, 1}).Min.y == 200);
}

TEST_CASE("zooming keeps the pixel under the pointer, and a pixel out of sight is brought in", "[picture-view]") {
  Viewport viewport;
  viewport.place({{0, 0}, {640, 360}}, {64, 36}, ir::Origin::BottomLeft);
  viewport.zoomTo(80, {205, 105});
  CHECK(viewport.pixelAt({205, 105}) == Pixel{20, 25});
  viewport.reveal({60, 2});
  CHECK(viewport.area().Contains(viewport.rectOf({60, 2})));
}

TEST_CASE("shading marks and counts NaN, infinite and discarded pixels", "[picture-view]") {
  Frame frame({4, 1});
  const float infinity = std::numeric_limits<float>::infinity();
  frame.colours = {{1, 0, 0.2F, std::nanf("")}, {infinity, std::nanf(""), 0, 1}, {0, -infinity, 0, 1}, {}};
  frame.discarded[3] = 1;
  const ShadedFrame shaded = shade(frame, {});
  CHECK(shaded.pixels == std::vector<ImU32>{IM_COL32(255, 0, 51, 255), kNanMark, kInfiniteMark, kDiscardedMark});
  CHECK((shaded.nan == 1 && shaded.infinite == 1 && shaded.discarded == 1));
  CHECK(shaded.firstNan == Pixel{1, 0});
  CHECK(shade(frame, {.channel = 3}).firstNan == Pixel{0, 0});
}

TEST_CASE("a fitted range stretches one channel from black to white", "[picture-view]") {
  Frame frame({4, 1});
  frame.colours = {{9, -2, 0, 1}, {9, 0, 0, 1}, {9, 8, 0, 1}, {9, std::numeric_limits<float>::infinity(), 0, 1}};
  Shading shading{.channel = 1, .marks = false};
  fitRange(frame, shading);
  CHECK(shade(frame, shading).pixels ==
        std::vector<ImU32>{IM_COL32_BLACK, IM_COL32(51, 51, 51, 255), IM_COL32_WHITE, IM_COL32_WHITE});
}

}  // namespace
}  // namespace fragstep
