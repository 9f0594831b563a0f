#include "interpreter/scene/samples/samples.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "interpreter/scene/load.h"
#include "interpreter/scene/player.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

Frame renderSample(const Sample& sample, const Overlay& overlay = {}) {
  Scene scene = loadScene("sample:" + std::string(sample.name));
  scene.inputs.size = {64, 36};
  const Player player(scene, compileScene(scene, overlay));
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

TEST_CASE("every sample compiles cleanly and paints a picture; only two have NaN", "[samples]") {
  for (const Sample& sample : samples()) {
    CAPTURE(sample.name);
    const Frame frame = renderSample(sample);
    std::set<float> greens;
    for (const Colour& colour : frame.colours) greens.insert(std::isnan(colour[1]) ? 0 : colour[1]);
    CHECK(greens.size() > frame.colours.size() / (sample.fileName.ends_with(".json") ? 16 : 4));
    CHECK((countPixels(frame, [](const Colour& colour) { return std::isnan(colour[0]); }) > 0) ==
          (sample.name == "planet" || sample.name == "lantern"));
  }
}

TEST_CASE("the README's fix gives the rainbow its green", "[samples]") {
  const Sample& rainbow = *findSample("rainbow");
  const auto isBrightGreen = [](const Colour& colour) {
    return colour[1] > 0.9F && colour[0] < 0.4F && colour[2] < 0.5F;
  };
  std::string text(rainbow.text);
  CHECK(countPixels(renderSample(rainbow, {{"rainbow.frag", text}}), isBrightGreen) == 0);

  const std::string bug = "float(band / BANDS)";
  text.replace(text.find(bug), bug.size(), "float(band) / float(BANDS)");
  CHECK(countPixels(renderSample(rainbow, {{"rainbow.frag", text}}), isBrightGreen) > 0);
}

TEST_CASE("the lantern's NaN comes from its vertex shader", "[samples]") {
  std::string text(textOfSampleFile("lantern.vert"));
  const std::string bug = "normalize(point.xz)";
  text.replace(text.find(bug), bug.size(), "point.xz");
  const Frame frame = renderSample(*findSample("lantern"), {{"lantern.vert", text}});
  CHECK(countPixels(frame, [](const Colour& colour) { return std::isnan(colour[0]); }) == 0);
}

}  // namespace fragstep
