#include <string>

#include "interpreter/analysis/probe/line_choice.h"
#include "interpreter/analysis/scan/scan.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/systems/users_pass.h"
#include "tests/interpreter/scene/played.h"
#include "tests/interpreter/scene/systems/player_shaders.h"

namespace fragstep {
namespace {

TEST_CASE("Stepping an mpv shader stays in its hooks, and finds a breakpoint", "[debugger][mpv]") {
  const std::string onLuma = "//!HOOK LUMA\n//!BIND HOOKED\n//!DESC ";
  const ScratchFolder folder;
  Scene scene =
      smallScene(mpvHook(onLuma + "First", "HOOKED_texOff(0)") + mpvHook(onLuma + "Second", "vec4(1)"), "a.glsl");
  scene.textures["MAIN"] = {.paths = {writeCountingPicture(folder, "in.exr", {2, 2})}};
  Scene shown = scene;
  CHECK_THAT(showUsersPass(shown).value().message, ContainsSubstring("'Second', and pixels are those of its 2x2"));
  const Player player = playerFor(shown);
  CHECK(player.pass(chooseLine(player, "5", ir::Stage::Fragment).run.pass).name == "First");

  Debugger debugger({.threads = 1});
  debugger.open(scene);
  debugger.selectPixel({3, 1});
  debugger.wait();
  REQUIRE(debugger.session() != nullptr);
  CHECK(debugger.pixel() == Pixel{1, 1});
  CHECK(codePlaceOf(debugger.session()->cursor()).file == "a.glsl");
  CHECK(codePlaceOf(debugger.session()->cursor()).line == 11);
  debugger.breakpoints().replace({{"a.glsl", 5}});
  debugger.resume();
  debugger.wait();
  CHECK(debugger.scene().view.pass == "First");
  CHECK(debugger.session()->cursor().stop().reason == StopReason::Breakpoint);
  CHECK(debugger.session()->inspector().evaluate("HOOKED_pos.x").value.value().text() == "0.75");
}

TEST_CASE("A scan leaves out the hooks that are skipped", "[debugger][mpv]") {
  const auto findings = [](const std::string& when) {
    const Scene scene =
        smallScene(mpvHook("//!HOOK MAIN\n//!BIND HOOKED\n//!WHEN " + when, "vec4(log(-HOOKED_pos.x))"));
    return scanPasses(playerFor(scene), {}, {}).findings;
  };
  CHECK(findings("0").empty());
  CHECK_FALSE(findings("1").empty());
}

}  // namespace
}  // namespace fragstep
