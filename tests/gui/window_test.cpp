#include <string>
#include <string_view>
#include <vector>

#include "tests/gui/desktop.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

constexpr std::string_view kSumShader = R"(float twice(float value) {
  return value * 2.0;
}
void mainImage(out vec4 colour, in vec2 coord) {
  float sum = coord.x;
  for (int i = 0; i < 20; i++) {
    sum += twice(float(i));
  }
  colour = vec4(sum, coord.y, 0.0, 1.0);
}
)";

void startOnSum(Desktop& desktop, std::vector<std::string> more = {"--pixel", "1,1"}) {
  desktop.folder().write("sum.frag", kSumShader);
  more.insert(more.begin(), {"sum.frag", "--size", "3x3"});
  desktop.start(more);
}

// The whole text where `part` is missing, so that a failure shows it.
std::string found(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos ? part : text;
}
#define CHECK_HAS(text, part) CHECK(found(text, part) == (part))

void enter(Desktop& desktop, const std::string& key, const std::string& text) {
  desktop.press({key, "ctrl+a"});
  desktop.type(text);
  desktop.press({"Return"});
}

TEST_CASE("a clicked pixel is stepped and exported, and the trace opens by itself", "[gui]") {
  Desktop desktop;
  startOnSum(desktop, {});
  desktop.click(desktop.findPicture({0xFFFF00, 0xFF8000}).pointOf(2, 0));
  desktop.press({"F10", "F10", "F11"});
  std::string report = desktop.report();
  CHECK_HAS(report, "Pixel 2,0,");
  CHECK_HAS(report, "Call stack\n  twice, line 2\n  mainImage, line 7\nParameters\n  value = 0\n");

  enter(desktop, "ctrl+e", "out.json");
  CHECK_HAS(desktop.awaitFile("out.json"), "fragstep-trace");
  enter(desktop, "ctrl+alt+e", "skia.json");
  CHECK_HAS(desktop.awaitFile("skia.json"), "20220209");
  CHECK(desktop.quit() == 0);

  std::filesystem::remove(desktop.folder().path("sum.frag"));
  desktop.start({"out.json"});
  desktop.press({"F5"});
  // 2.5 + 2 * (0 + 1 + ... + 19)
  CHECK_HAS(desktop.report(), "Finished with the colour (382.5, 0.5, 0, 1)");
  enter(desktop, "ctrl+o", "skia.json");
  desktop.awaitTitle("skia.json");
  desktop.press({"F10"});
  CHECK_HAS(desktop.report(), "sum = 2.5\n");
}

TEST_CASE("stepping back undoes stepping, however fast the keys come", "[gui][threads]") {
  Desktop desktop;
  startOnSum(desktop);
  const std::string start = desktop.report();
  CHECK_HAS(start, "Paused in mainImage, line 5");
  desktop.press(std::vector<std::string>(30, "F11"));
  CHECK_HAS(desktop.report(), "step 31 of");
  desktop.press(std::vector<std::string>(29, "ctrl+shift+F11"));
  CHECK_HAS(desktop.report(), "step 2 of");
  desktop.press({"shift+F10"});
  CHECK(desktop.report() == start);

  desktop.press({"F5"});
  desktop.awaitTitle("end");
  desktop.press({"shift+F5"});
  CHECK(desktop.report() == start);
  desktop.drag({100, 660}, {1270, 660});  // Along the timeline.
  desktop.press({"F10"});
  desktop.awaitTitle("end");
}

TEST_CASE("breakpoints, watches and the place in the code last from pixel to pixel and in a scene", "[gui]") {
  Desktop desktop;
  startOnSum(desktop);
  desktop.press({"F10", "F10", "F9", "F5", "F5", "F5"});
  enter(desktop, "ctrl+w", "twice(sum) + 1.0");
  // The fourth hit, with 1.5 + 0 + 2 + 4 summed.
  std::string report = desktop.report();
  CHECK_HAS(report, "At a breakpoint in mainImage, line 7");
  CHECK_HAS(report, "i = 3\n");
  CHECK_HAS(report, "twice(sum) + 1.0 = 16\n");

  desktop.press({"Escape", "Right", "Up", "shift+F5"});
  report = desktop.report();
  CHECK_HAS(report, "Pixel 2,2,");
  CHECK_HAS(report, "i = 2\n");
  CHECK_HAS(report, "twice(sum) + 1.0 = 10\n");

  enter(desktop, "ctrl+shift+s", "sum.scene.json");
  desktop.awaitFile("sum.scene.json");
  CHECK(desktop.quit() == 0);
  desktop.start({"sum.scene.json"});
  desktop.press({"F5"});
  report = desktop.report();
  CHECK_HAS(report, "At a breakpoint in mainImage, line 7");
  CHECK_HAS(report, "twice(sum) + 1.0 = 6\n");
}

TEST_CASE("edits here and in another editor trace the pixel again", "[gui][threads]") {
  Desktop desktop;
  startOnSum(desktop);
  desktop.press({"F10"});
  desktop.awaitTitle("line 6");
  std::string changed = "// A new first line.\n" + std::string(kSumShader);
  changed.replace(changed.find("= coord.x"), 9, "= coord.x * 4.0");
  desktop.folder().write("sum.frag", changed);
  desktop.awaitTitle("line 7");
  CHECK_HAS(desktop.report(), "sum = 6\n");

  desktop.click({800, 400});  // In the source.
  desktop.press({"ctrl+Home", "Down", "Down", "End", "Left"});
  desktop.type(" *");
  desktop.awaitTitle("errors");
  CHECK_HAS(desktop.report(), "sum = 6\n");
  desktop.type(" 0.5");
  desktop.press({"F5"});
  CHECK_HAS(desktop.report(), "Finished with the colour (196, 1.5, 0, 1)");

  CHECK(desktop.quit() == 0);
  desktop.start({"sum.frag", "--size", "3x3"});
  desktop.awaitTitle("sum.frag*");
  desktop.press({"ctrl+s"});
  desktop.await("the save",
                [&] { return desktop.folder().read("sum.frag").find("value * 2.0 * 0.5;") != std::string::npos; });
}

TEST_CASE("a pasted shader plays, and pausing gives a later time to debug", "[gui][threads]") {
  Desktop desktop;
  startOnSum(desktop, {});
  desktop.setClipboard("void mainImage(out vec4 c, vec2 p) {\n  c = vec4(iTime > 0.0);\n}\n");
  desktop.press({"ctrl+shift+v"});
  desktop.await("the pasted shader", [&] { return desktop.title().find("sum.frag") == std::string::npos; });
  desktop.press({"F11", "F5"});
  CHECK_HAS(desktop.report(), "Finished with the colour (0, 0, 0, 0)");
  desktop.await("a later time", [&] {
    desktop.press({"space"});
    desktop.awaitTitle("playing");
    // Asking for the values pauses.
    return desktop.report().find("Finished with the colour (1, 1, 1, 1)") != std::string::npos;
  });
}

TEST_CASE("the picture is on the screen the right way up, at any text size, and outlasts a broken edit", "[gui]") {
  Desktop desktop;
  desktop.folder().write("rows.frag", "void mainImage(out vec4 c, vec2 p) { c = vec4(p.y > 2.0, p.x < 1.0, 0.2, 1); }");
  desktop.start({"rows.frag", "--size", "3x3"});
  const auto checkPicture = [&] {
    const ScreenPicture picture = desktop.findPicture({0xFF0033, 0x000033});
    CHECK(desktop.colourOf(picture, 1, 2) == 0xFF0033);
    CHECK(desktop.colourOf(picture, 0, 0) == 0x00FF33);
    return picture;
  };
  const ScreenPicture usual = checkPicture();

  desktop.folder().write("rows.frag", "void mainImage(out vec4 c, vec2 p) { c = ; }");
  desktop.awaitTitle("errors");
  desktop.press({"ctrl+equal"});
  desktop.await("larger bars above the picture",
                [&] { return desktop.findPicture({0xFF0033, 0x000033}).top > usual.top; });
  checkPicture();
}

TEST_CASE("a breakpoint takes a condition and a hit count, and the picture is exported", "[gui]") {
  Desktop desktop;
  startOnSum(desktop);
  desktop.press({"F10", "F10", "shift+F9"});
  desktop.type("i > 10");
  desktop.press({"Tab"});
  desktop.type("%3");
  desktop.press({"Return", "F5"});
  CHECK_HAS(desktop.report(), "i = 13\n");
  desktop.press({"F5", "F5", "shift+F5"});
  CHECK_HAS(desktop.report(), "i = 16\n");
  enter(desktop, "ctrl+shift+e", "sum.npy");
  CHECK_HAS(desktop.awaitFile("sum.npy"), "(3, 3, 4)");
}

TEST_CASE("the window keeps to the budget of steps that it was given", "[gui]") {
  Desktop desktop;
  desktop.folder().write("loop.frag", "void mainImage(out vec4 c, vec2 p) {\n  while (p.x > 0.0) c += 1.0;\n}\n");
  desktop.start({"loop.frag", "--size", "3x3", "--pixel", "1,1", "--max-steps", "5000"});
  desktop.press({"F5"});
  CHECK_HAS(desktop.report(), "loop.frag:2:3: this is still running after the limit of 5000 steps");
}

TEST_CASE("an SkSL child is stepped into, and bound to another file", "[gui]") {
  Desktop desktop;
  desktop.folder().write("parent.sksl", "uniform shader child;\nhalf4 main(float2 p) {\n  return child.eval(p);\n}\n");
  desktop.folder().write("red.sksl", "half4 main(float2 p) {\n  return half4(1, 0, 0, 1);\n}\n");
  desktop.folder().write("blue.sksl", "half4 main(float2 p) {\n  return half4(0, 0, 1, 1);\n}\n");
  desktop.start({"parent.sksl", "--size", "3x3", "--pixel", "1,1", "--texture", "child=red.sksl"});
  desktop.press({"F11"});
  CHECK_HAS(desktop.report(), "Call stack\n  main, red.sksl:2\n  main, parent.sksl:3\n");
  const ScreenPicture picture = desktop.findPicture({0xFF0000});
  desktop.command("textures");
  desktop.press({"Return"});
  enter(desktop, "End", "blue.sksl");
  desktop.await("the new child", [&] { return desktop.colourOf(picture, 0, 1) == 0xFF; });
}

TEST_CASE("keys, the theme, splitters and dragged tabs are remembered", "[gui]") {
  Desktop desktop;
  desktop.folder().write("home/fragstep/settings.json", R"({"version": 1, "panes": {"state": 0.5}})");
  startOnSum(desktop);
  desktop.press({"F1"});
  desktop.type("step over");
  desktop.press({"Return", "n", "Escape", "F10", "n"});
  CHECK_HAS(desktop.report(), "Paused in mainImage, line 6");
  desktop.drag({640, 300}, {800, 300});  // The splitter.
  desktop.drag({840, 48}, {300, 660});   // The first tab at the right, to the bottom.
  desktop.press({"ctrl+shift+l"});
  CHECK(desktop.quit() == 0);
  const std::string settings = desktop.settings();
  CHECK_HAS(settings, R"("step-over":"N")");
  CHECK_HAS(settings, R"("state":0.62)");
  CHECK_HAS(settings, R"("bottom":"Variables")");
  CHECK_HAS(settings, "\"light\"");
  CHECK_HAS(settings, "sum.frag");
  startOnSum(desktop);
  desktop.press({"n", "n"});
  CHECK_HAS(desktop.report(), "Paused in mainImage, line 7");
}

}  // namespace
}  // namespace fragstep
