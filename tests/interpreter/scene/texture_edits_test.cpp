#include "interpreter/scene/texture_edits.h"

#include <string>
#include <vector>

#include "tests/interpreter/scene/played.h"

namespace fragstep {
namespace {

TEST_CASE("pictures with no named sampler fill the unbound samplers in turn", "[textures]") {
  const ScratchFolder folder;
  Scene scene = smallScene(R"(uniform sampler2D unused, a, b;
    void main() { gl_FragColor = vec4(texture2D(a, vec2(0)).r, texture2D(b, vec2(0)).r, 0, 1); })");
  const std::vector<SamplerInfo> samplers = playerFor(scene).samplers(0);
  for (const int red : {5, 7}) {
    const SamplerInfo* sampler = samplerAwaitingPicture(scene, 0, samplers);
    REQUIRE(sampler != nullptr);
    bindPicture(scene, 0, *sampler, writeCountingPicture(folder, std::to_string(red) + ".exr", {1, 1}, red));
  }
  CHECK(playedColour(scene) == Colour{5, 7, 0, 1});
  CHECK(samplerAwaitingPicture(scene, 0, samplers) == nullptr);
  CHECK(samplerAwaitingPicture(scene, 0, {&samplers[2], 1}) == &samplers[2]);
}

}  // namespace
}  // namespace fragstep
