#include <string>
#include <string_view>

#include "tests/gui/desktop.h"
#include "tests/support/catch.h"

// Nothing here touches the mouse.
namespace fragstep {
namespace {

// Column 0 takes the root of -0.5 when i is 2.
constexpr std::string_view kRootShader = R"(float root(float value) {
  return sqrt(value);
}
void mainImage(out vec4 colour, in vec2 coord) {
  float sum = 0.0;
  for (int i = 0; i < 3; i++) {
    sum += root(coord.x + 1.0 - float(i));
  }
  colour = vec4(sum > 0.0);
}
)";

TEST_CASE("a bug is found and mended by keys alone", "[gui][keyboard]") {
  Desktop desktop;
  desktop.folder().write("root.frag", kRootShader);
  desktop.folder().write("other.frag", "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }");
  desktop.start({"other.frag"});

  // The File menu's second row is Open, and the dialog completes the name.
  desktop.press({"alt+f", "Down", "Return"});
  desktop.type("ro");
  desktop.press({"Tab", "Return"});
  desktop.awaitTitle("root.frag");
  desktop.command("pixel by its");
  desktop.type("16,17");
  desktop.press({"Return"});
  desktop.awaitTitle("pixel 16,17");
  desktop.press({"shift+Left"});
  desktop.awaitTitle("pixel 0,17");

  desktop.press({"ctrl+2", "ctrl+Home", "Down", "shift+F9"});
  desktop.type("value < 0.0");
  desktop.press({"Return", "Escape", "F5", "ctrl+w"});
  for (const char* watch : {"value * 4.0", "value + 3.0"}) {
    desktop.type(watch);
    desktop.press({"Return"});
  }
  const std::string report = desktop.report();
  CHECK_THAT(report, ContainsSubstring("At a breakpoint in root, line 2"));
  CHECK_THAT(report, ContainsSubstring("value * 4.0 = -2\n  value + 3.0 = 2.5\n"));

  // The second row of the call stack is the caller.
  desktop.command("call stack");
  desktop.press({"Down", "Return"});
  CHECK_THAT(desktop.report(), ContainsSubstring("i = 2\n"));

  // With the ring gone, the arrows move the pixel again.
  desktop.press({"Escape", "Up"});
  desktop.awaitTitle("pixel 0,18");

  desktop.press({"ctrl+2", "ctrl+Home", "Down", "End", "Left", "Left"});
  desktop.type(" + 1.0");
  desktop.press({"ctrl+s"});
  desktop.await("the save",
                [&] { return desktop.folder().read("root.frag").find("(value + 1.0)") != std::string::npos; });
  desktop.command("remove all breakpoints");
  desktop.press({"F5"});
  CHECK_THAT(desktop.report(), ContainsSubstring("Finished with the colour (1, 1, 1, 1)"));
}

TEST_CASE("keys move, close and maximise tabs, and the layout is remembered and reset", "[gui][keyboard]") {
  Desktop desktop;
  desktop.folder().write("blue.frag", "void mainImage(out vec4 c, vec2 p) { c = vec4(0, 0, 1, 1); }");
  const auto start = [&] { desktop.start({"blue.frag", "--size", "3x3", "--pixel", "1,1"}); };
  const auto awaitPicture = [&](const std::string& what, const auto& fits) {
    desktop.await(what, [&] { return fits(desktop.findPicture({0x0000FF})); });
  };
  start();
  const ScreenPicture usual = desktop.findPicture({0x0000FF});
  desktop.press({"ctrl+1", "ctrl+m"});
  awaitPicture("the maximised picture", [&](ScreenPicture picture) { return picture.side > usual.side * 3 / 2; });
  desktop.press({"Escape"});
  awaitPicture("the restored picture", [&](ScreenPicture picture) { return picture == usual; });

  desktop.press({"ctrl+shift+3", "ctrl+4", "ctrl+F4"});
  const auto isAtTheRight = [](ScreenPicture picture) { return picture.left > 640; };
  awaitPicture("the moved picture", isAtTheRight);
  CHECK(desktop.quit() == 0);
  CHECK_THAT(desktop.settings(), ContainsSubstring(R"("closed_tabs":["Watches"])"));
  start();
  awaitPicture("the remembered layout", isAtTheRight);
  desktop.command("reset the layout");
  awaitPicture("the usual layout", [&](ScreenPicture picture) { return picture == usual; });
}

}  // namespace
}  // namespace fragstep
