#include "interpreter/scene/samples/samples.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/scene/load.h"
#include "interpreter/scene/player.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

Frame renderSampleText(const Sample& sample, std::string text) {
  Scene scene = sceneFromText(std::move(text), std::string(sample.fileName));
  scene.inputs.size = {64, 36};
  const Player player(scene, compileScene(scene));
  CAPTURE(player.compiled()->messages());
  CHECK(player.compiled()->messages().empty());
  return player.render(player.chosen());
}

template <class Test>
std::ptrdiff_t countPixels(const Frame& frame, Test test) {
  return std::ranges::count_if(frame.colours, test);
}

}  // namespace

TEST_CASE("samples are found by name or by file name", "[samples]") {
  CHECK(findSample("orbs") == samples().data());
  CHECK(findSample("silk.sksl") == findSample("silk"));
  CHECK(findSample("silk")->description() == "Folded silk, as an animated background in SkSL.");
  CHECK(findSample("nothing") == nullptr);
}

TEST_CASE("every sample compiles cleanly and paints a picture; only the planet has NaN", "[samples]") {
  for (const Sample& sample : samples()) {
    CAPTURE(sample.name);
    const Frame frame = renderSampleText(sample, std::string(sample.text));
    std::set<float> greens;
    for (const Colour& colour : frame.colours) greens.insert(std::isnan(colour[1]) ? 0 : colour[1]);
    CHECK(greens.size() > frame.colours.size() / 4);
    CHECK((countPixels(frame, [](const Colour& colour) { return std::isnan(colour[0]); }) > 0) ==
          (sample.name == "planet"));
  }
}

TEST_CASE("the README's fix gives the rainbow its green", "[samples]") {
  const Sample& rainbow = *findSample("rainbow");
  const auto isBrightGreen = [](const Colour& colour) {
    return colour[1] > 0.9F && colour[0] < 0.4F && colour[2] < 0.5F;
  };
  std::string text(rainbow.text);
  CHECK(countPixels(renderSampleText(rainbow, text), isBrightGreen) == 0);

  const std::string bug = "float(band / BANDS)";
  text.replace(text.find(bug), bug.size(), "float(band) / float(BANDS)");
  CHECK(countPixels(renderSampleText(rainbow, text), isBrightGreen) > 0);
}

}  // namespace fragstep
