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

struct AnalysisDesktop : Desktop {
  void open(const std::string& pixel) {
    folder().write("nan.frag", kHiddenNanShader);
    start({"nan.frag", "--size", "3x3", "--pixel", pixel});
    awaitTitle("line 2");
    picture = findPicture({0x00FF00, 0x000000});
  }
  void awaitColour(int x, int y, unsigned colour) {
    await("a colour on the picture", [&] { return colourOf(picture, x, y) == colour; });
  }

  ScreenPicture picture;
};

TEST_CASE_METHOD(AnalysisDesktop, "a problem leads to its pixel, line and hit, and is marked on the picture",
                 "[gui][analysis][threads]") {
  open("2,1");
  press({"alt+s"});
  awaitTitle("pixel 0,0 - mainImage, line 4");
  CHECK_THAT(report(), ContainsSubstring("i = 2"));

  click(picture.pointOf(0, 1));
  press({"F5"});
  awaitTitle("pixel 0,1 - end");
  await("the overlay", [&] { return colourOf(picture, 0, 2) >> 16 > 0x40; });
  press({"ctrl+6", "End", "Return"});
  awaitTitle("pixel 0,1 - mainImage, line 4");
}

TEST_CASE_METHOD(AnalysisDesktop, "the picture flips to what another GPU may draw, and back", "[gui][behaviours]") {
  folder().write("unset.frag",
                 "void mainImage(out vec4 colour, in vec2 coord) {\n"
                 "  float glow;\n"
                 "  colour = vec4(0.0, coord.y > 1.0 ? glow : 1.0, 0.0, 1.0);\n}\n");
  start({"unset.frag", "--size", "3x3", "--pixel", "0,0"});
  awaitTitle("line");
  picture = findPicture({0x00FF00, 0x000000});
  press({"alt+g"});
  await("the amber mark", [&] { return colourOf(picture, 1, 2) >> 16 > 0x80; });
  press({"alt+g"});
  awaitColour(1, 2, 0x009F00);  // An unset float is then 0.625.
  press({"alt+g"});
  awaitColour(1, 2, 0x000000);
}

TEST_CASE_METHOD(AnalysisDesktop, "a kind of problem that is muted is saved with the settings", "[gui][analysis]") {
  open("2,1");
  press({"alt+s"});
  awaitTitle("pixel 0,0 - mainImage, line 4");
  press({"ctrl+6", "End", "Menu", "Return"});
  report();
  CHECK(quit() == 0);
  CHECK_THAT(settings(), ContainsSubstring("\"domain\""));
}

TEST_CASE_METHOD(AnalysisDesktop, "a hidden NaN is followed to its origin, and a row of the tree to its step",
                 "[gui][analysis]") {
  open("0,1");
  press({"alt+n"});
  awaitTitle("line 4");
  CHECK_THAT(report(), ContainsSubstring("i = 2"));
  press({"ctrl+6", "Down", "Return"});
  awaitTitle("line 8");
}

TEST_CASE_METHOD(AnalysisDesktop, "a probe covers the picture, and a click on it goes to the last hit",
                 "[gui][analysis][threads]") {
  open("2,2");
  press({"ctrl+2", "ctrl+Home", "Down", "Down", "Down", "alt+p"});
  type("sum");
  press({"Return"});
  awaitColour(0, 0, 0xFF00FF);
  click(picture.pointOf(1, 0));
  awaitTitle("pixel 1,0 - mainImage, line 4");
  CHECK_THAT(report(), ContainsSubstring("i = 2"));
}

TEST_CASE_METHOD(AnalysisDesktop, "diff goes to the branch that parts two pixels, and profile to the costliest line",
                 "[gui][analysis]") {
  open("1,1");
  press({"alt+d"});
  report();
  click(picture.pointOf(1, 2));
  awaitTitle("pixel 1,2 - mainImage, line 6");
  press({"alt+h"});
  awaitTitle("line 4");
  CHECK_THAT(report(), ContainsSubstring("i = 0"));
}

TEST_CASE_METHOD(AnalysisDesktop, "compare shows no difference where the driver agrees", "[gui][analysis]") {
  open("2,2");
  awaitColour(1, 0, 0x00FF00);
  press({"alt+c"});
  awaitColour(1, 0, 0x000000);
}

}  // namespace
}  // namespace fragstep
