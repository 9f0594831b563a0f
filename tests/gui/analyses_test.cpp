#include <string>
#include <string_view>

#include "tests/gui/desktop.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

// Column 0 makes a NaN in its third turn, and the clamp hides it.
constexpr std::string_view kHiddenNanShader = R"(void mainImage(out vec4 colour, in vec2 coord) {
  float sum = 0.0;
  for (int i = 0; i < 3; i++) {
    sum += sqrt(coord.x + 1.0 - float(i));
  }
  if (coord.y > 2.0)
    sum = 0.0;
  colour = vec4(0.0, clamp(sum, 0.0, 1.0), 0.0, 1.0);
}
)";

// Places in the usual layout, with a picture of 3x3.
struct ScreenPoint {
  int x = 0;
  int y = 0;
};
constexpr ScreenPoint kFirstListRow{500, 591};
constexpr ScreenPoint kLineFour{800, 130};
constexpr ScreenPoint screenPointOf(int x, int y) { return {106 + 68 * x, 246 - 68 * y}; }

struct AnalysisDesktop : Desktop {
  void open(const std::string& pixel) {
    folder().write("nan.frag", kHiddenNanShader);
    start({"nan.frag", "--size", "3x3", "--pixel", pixel});
    awaitTitle("line 2");
  }
  void clickAt(ScreenPoint point) { click(point.x, point.y); }
  void awaitColour(ScreenPoint point, unsigned colour) {
    await("a colour on the picture", [&] { return colourAt(point.x, point.y) == colour; });
  }
};

TEST_CASE_METHOD(AnalysisDesktop, "a problem leads to its pixel, line and hit, and is marked on the picture",
                 "[gui][analysis]") {
  open("2,1");
  press({"alt+s"});
  awaitTitle("pixel 0,0 - mainImage, line 4");
  CHECK_THAT(report(), ContainsSubstring("i = 2"));

  clickAt(screenPointOf(0, 1));
  press({"F5"});
  awaitTitle("pixel 0,1 - end");
  await("the overlay", [&] { return colourAt(screenPointOf(0, 2).x, screenPointOf(0, 2).y) >> 16 > 0x40; });
  clickAt(kFirstListRow);
  awaitTitle("pixel 0,1 - mainImage, line 4");
}

TEST_CASE_METHOD(AnalysisDesktop, "a kind of problem that is muted is saved with the settings", "[gui][analysis]") {
  open("2,1");
  press({"alt+s"});
  awaitTitle("pixel 0,0 - mainImage, line 4");
  click(kFirstListRow.x, kFirstListRow.y, Button::Right);
  report();
  click(kFirstListRow.x + 40, kFirstListRow.y + 15);
  report();
  CHECK(quit() == 0);
  CHECK_THAT(folder().read("home/fragstep/settings.json"), ContainsSubstring("\"domain\""));
}

TEST_CASE_METHOD(AnalysisDesktop, "a hidden NaN is followed to its origin, and a row of the tree to its step",
                 "[gui][analysis]") {
  open("0,1");
  press({"alt+n"});
  awaitTitle("line 4");
  CHECK_THAT(report(), ContainsSubstring("i = 2"));
  clickAt(kFirstListRow);
  awaitTitle("line 8");
}

TEST_CASE_METHOD(AnalysisDesktop, "a probe covers the picture, and a click on it goes to the last hit",
                 "[gui][analysis]") {
  open("2,2");
  clickAt(kLineFour);
  press({"alt+p"});
  type("sum");
  press({"Return"});
  awaitColour(screenPointOf(0, 0), 0xFF00FF);
  clickAt(screenPointOf(1, 0));
  awaitTitle("pixel 1,0 - mainImage, line 4");
  CHECK_THAT(report(), ContainsSubstring("i = 2"));
}

TEST_CASE_METHOD(AnalysisDesktop, "diff goes to the branch that parts two pixels, and profile to the costliest line",
                 "[gui][analysis]") {
  open("1,1");
  press({"alt+d"});
  report();
  clickAt(screenPointOf(1, 2));
  awaitTitle("pixel 1,2 - mainImage, line 6");
  press({"alt+h"});
  awaitTitle("line 4");
  CHECK_THAT(report(), ContainsSubstring("i = 0"));
}

TEST_CASE_METHOD(AnalysisDesktop, "compare shows no difference where the driver agrees", "[gui][analysis]") {
  open("2,2");
  awaitColour(screenPointOf(1, 0), 0x00FF00);
  press({"alt+c"});
  awaitColour(screenPointOf(1, 0), 0x000000);
}

}  // namespace
}  // namespace fragstep
