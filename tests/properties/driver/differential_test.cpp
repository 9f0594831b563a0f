#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "interpreter/scene/load.h"
#include "tests/properties/harness/property.h"
#include "tests/support/catch.h"
#include "ui/gl/gl_runner.h"

namespace fragstep::testing {
namespace {

Player playerOfSource(const std::string& source) {
  Scene scene = sceneFromText(source, "random.frag");
  scene.inputs.size = kPropertySize;
  return {scene, compileScene(scene)};
}

Frame renderOnDriver(GlRunner& runner, const std::string& source) {
  const Player player = playerOfSource(source);
  runner.load(player);
  return runner.render(player.chosen());
}

void replaceEach(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

// Mesa 22 can give a lane that has left a loop a value from a later turn. It then disagrees with itself: with
// every lane on that one pixel, so that none parts from the others, it gives our value.
bool driverContradictsItself(GlRunner& runner, std::string source) {
  for (const char* derivative : {"dFdxFine", "dFdyFine", "fwidthFine", "dFdxCoarse", "dFdyCoarse", "fwidthCoarse"}) {
    replaceEach(source, derivative, "");
  }
  const Player player = playerOfSource(source);
  const Frame ours = player.render(player.chosen());
  const Frame theirs = renderOnDriver(runner, source);
  const auto differing = std::ranges::mismatch(ours.colours, theirs.colours).in1;
  if (differing == ours.colours.end()) return false;
  const auto index = differing - ours.colours.begin();
  replaceEach(source, "gl_FragCoord",
              fmt::format("vec4({}.5, {}.5, 0, 1)", index % kPropertySize.width, index / kPropertySize.width));
  return renderOnDriver(runner, source).at({0, 0}) == *differing;
}

}  // namespace

TEST_CASE("programs with defined results give the OpenGL driver's values", "[property][driver]") {
  GlRunner runner;
  INFO(runner.driver());
  checkProperty(Semantics::Exact, 12, [&](const Subject& subject) {
    const std::string difference = differenceOf(renderOnDriver(runner, subject.source), subject.render());
    return difference.empty() || driverContradictsItself(runner, subject.source) ? std::string() : difference;
  });
}

}  // namespace fragstep::testing
