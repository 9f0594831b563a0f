#include <string>

#include "interpreter/scene/load.h"
#include "tests/properties/harness/property.h"
#include "tests/support/catch.h"
#include "ui/gl/gl_runner.h"

namespace fragstep::testing {

TEST_CASE("programs with defined results give the OpenGL driver's values", "[property][driver]") {
  GlRunner runner;
  INFO(runner.driver());
  checkProperty(Semantics::Exact, 12, [&](const Subject& subject) {
    Scene scene = sceneFromText(subject.source, "random.frag");
    scene.size = kPropertySize;
    const Player player(scene, compileScene(scene));
    runner.load(player);
    return differenceOf(runner.render(player.chosen()), subject.render());
  });
}

}  // namespace fragstep::testing
