#include <fmt/format.h>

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

// The driver's colour with every lane on one pixel, so that no lane parts from the others.
Colour colourWithoutDivergence(GlRunner& runner, std::string source, Pixel pixel) {
  replaceEach(source, "gl_FragCoord", fmt::format("vec4({}.5, {}.5, 0, 1)", pixel.x, pixel.y));
  return renderOnDriver(runner, source).at({0, 0});
}

// Mesa 22 can give a lane that has left a loop a value from a later turn. A pixel that differs is excused only if the
// driver contradicts itself there, and gives our colour once the lanes stay together. Derivatives would change with
// the lanes, so a program that needs an excuse is compared without them. Returns the first pixel with no excuse.
std::string unexcusedDifference(GlRunner& runner, std::string source, const std::string& differenceWithDerivatives) {
  for (const char* derivative : {"dFdxFine", "dFdyFine", "fwidthFine", "dFdxCoarse", "dFdyCoarse", "fwidthCoarse"}) {
    replaceEach(source, derivative, "");
  }
  const Player player = playerOfSource(source);
  const Frame ours = player.render(player.chosen());
  const Frame theirs = renderOnDriver(runner, source);
  if (differenceOf(theirs, ours).empty()) return differenceWithDerivatives;
  for (std::size_t index = 0; index < ours.colours.size(); ++index) {
    if (differenceOf(theirs.colours[index], ours.colours[index]).empty()) continue;
    const Pixel pixel = kPropertySize.pixelAt(index);
    const std::string difference = differenceOf(colourWithoutDivergence(runner, source, pixel), ours.colours[index]);
    if (!difference.empty()) return fmt::format("pixel {},{} without derivatives: {}", pixel.x, pixel.y, difference);
  }
  return {};
}

}  // namespace

TEST_CASE("programs with defined results give the OpenGL driver's values", "[property][driver]") {
  GlRunner runner;
  INFO(runner.driver());
  checkProperty(Semantics::Exact, 12, [&](const Subject& subject) {
    const std::string difference = differenceOf(renderOnDriver(runner, subject.source), subject.render());
    return difference.empty() ? difference : unexcusedDifference(runner, subject.source, difference);
  });
}

}  // namespace fragstep::testing
