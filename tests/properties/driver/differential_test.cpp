#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "interpreter/scene/load.h"
#include "tests/properties/harness/property.h"
#include "tests/support/catch.h"
#include "ui/gl/gl_runner.h"

namespace fragstep::testing {

namespace {

Frame renderOnDriver(GlRunner& runner, const std::string& source) {
  Scene scene = sceneFromText(source, "random.frag");
  scene.size = kPropertySize;
  const Player player(scene, compileScene(scene));
  runner.load(player);
  return runner.render(player.chosen());
}

// With every lane on the one pixel, so that none parts from its neighbours.
Colour renderAlone(GlRunner& runner, std::string source, Pixel pixel) {
  const std::string_view name = "gl_FragCoord";
  for (std::size_t at = source.find(name); at != std::string::npos; at = source.find(name)) {
    source.replace(at, name.size(), fmt::format("vec4({}.5, {}.5, 0, 1)", pixel.x, pixel.y));
  }
  return renderOnDriver(runner, source).at({0, 0});
}

}  // namespace

TEST_CASE("programs with defined results give the OpenGL driver's values", "[property][driver]") {
  GlRunner runner;
  INFO(runner.driver());
  checkProperty(Semantics::Exact, 12, [&](const Subject& subject) {
    const Frame ours = subject.render();
    const Frame theirs = renderOnDriver(runner, subject.source);
    const auto differing = std::ranges::mismatch(ours.colours, theirs.colours).in1;
    if (differing == ours.colours.end()) return std::string();
    // Mesa 22 can give a lane that has left a loop a value from a later turn, so it is asked again.
    const auto index = static_cast<int>(differing - ours.colours.begin());
    const Pixel pixel{index % kPropertySize.width, index / kPropertySize.width};
    return renderAlone(runner, subject.source, pixel) == *differing ? std::string() : differenceOf(theirs, ours);
  });
}

}  // namespace fragstep::testing
