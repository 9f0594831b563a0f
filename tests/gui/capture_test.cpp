#include "tests/gui/desktop.h"
#include "tests/interpreter/scene/capture/made_capture.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

TEST_CASE("a captured draw is stepped with the program's uniform, and its edit goes into a scene",
          "[gui][capture][threads]") {
  made::Capture capture({8, 8});
  const int lit = capture.program(
      "#define SHADER_NAME lit\nuniform float gain;\nfloat idle() {\n  return 0.0;\n}\n"
      "void main() {\n  float twice = 2.0 * gain;\n  colour = vec4(twice);\n}");
  capture.draw(lit)["uniforms"] = Json::parse(R"([{"name": "gain", "values": [0.25]}])");
  capture.draw(capture.program("void main() { if (gl_FragCoord.x < 4.0) discard; colour = vec4(1); }"));
  Desktop desktop;
  desktop.folder().write("a.capture", capture.file());
  desktop.start({"a.capture", "--pixel", "1,1"});
  desktop.awaitTitle("pixel 1,1");
  desktop.press({"F10"});
  CHECK_THAT(desktop.report(), ContainsSubstring("twice = 0.5"));
  desktop.press({"ctrl+2"});
  desktop.type("twice = 7.0; ");
  desktop.press({"ctrl+s", "Return"});
  CHECK_THAT(desktop.awaitFile("a.scene.json"), ContainsSubstring("twice = 7.0; colour = vec4(twice);"));
}

}  // namespace
}  // namespace fragstep
