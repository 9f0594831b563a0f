#include "interpreter/debugger/picture_renderer.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "interpreter/scene/load.h"
#include "tests/interpreter/scene/capture/made_capture.h"
#include "tests/interpreter/scene/played.h"

namespace fragstep {

TEST_CASE("a first picture comes coarse, at its full size, before it comes exact", "[debugger]") {
  Scene scene = loadScene(GENERATE("sample:rainbow", "sample:shadows"));
  scene.inputs.size = {160, 96};
  const auto player = std::make_shared<const Player>(playerFor(scene));
  std::vector<RenderedPicture> shown;
  PictureRenderer renderer([&] { shown.push_back(renderer.latest()); });
  renderer.request(player, player->chosen(), {});
  renderer.wait();

  REQUIRE(shown.front().progress == 0);
  const Frame expected = player->render(player->chosen());
  REQUIRE(shown.back().exact);
  CHECK(shown.back().frame->colours == expected.colours);
  // A slow machine gets a coarser one before it.
  const RenderedPicture& coarse =
      *std::find_if(shown.rbegin(), shown.rend(), [](const RenderedPicture& picture) { return picture.progress == 0; });
  REQUIRE(coarse.frame != nullptr);
  CHECK(!coarse.exact);
  REQUIRE(coarse.frame->size == expected.size);
  CHECK(coarse.frame->colours != expected.colours);
  double distance = 0;
  for (std::size_t at = 0; at < expected.colours.size(); ++at)
    distance += std::abs(coarse.frame->colours[at][1] - expected.colours[at][1]);
  CHECK(distance / static_cast<double>(expected.colours.size()) < 0.1);
}

TEST_CASE("a captured frame comes coarse too, and its exact picture keeps nothing of that", "[debugger]") {
  made::Capture capture({128, 128});
  const int ramp = capture.texture("ramp", made::Capture::kRgba32f, {128, 128});
  capture.draw(capture.program("void main() { colour = floor(gl_FragCoord.xyxy); }"), {ramp, 0, 0});
  // The texel three to the right is one that a preview does not draw.
  capture.draw(
      capture.program("uniform sampler2D ramp; void main() {"
                      "  colour = texelFetch(ramp, min(ivec2(gl_FragCoord) + ivec2(3, 0), 127), 0); }"))["textures"] =
      Json::array({made::Capture::binding(ramp)});
  const auto player = std::make_shared<const Player>(capture.player());
  std::vector<RenderedPicture> shown;
  PictureRenderer renderer([&] { shown.push_back(renderer.latest()); });
  renderer.request(player, player->chosen(), {});
  renderer.wait();

  CHECK(!shown.front().exact);
  CHECK(shown.front().frame->at({21, 42}) == Colour{16, 40, 16, 40});  // The corner of its block of 8x8.
  REQUIRE(shown.back().exact);
  CHECK(shown.back().frame->at({21, 42}) == Colour{24, 42, 24, 42});
}

}  // namespace fragstep
