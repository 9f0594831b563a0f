#include <nlohmann/json.hpp>
#include <vector>

#include "interpreter/scene/load.h"
#include "tests/support/catch.h"
#include "ui/documents/scene_settings.h"
#include "ui/views/panels/varying_rows.h"
#include "ui/views/textures/texture_slice.h"

namespace fragstep {
namespace {

TEST_CASE("a varying that is a constant is edited as numbers", "[values-view]") {
  const ir::Type vec3 = ir::Type::vector(ir::Scalar::Float, 3);
  CHECK(constantOf("vec3(1, -0.5, 2e-3)", vec3) == std::vector{1.0, -0.5, 0.002});
  CHECK(constantOf("1.0", vec3) == std::vector{1.0, 1.0, 1.0});
  for (const char* text : {"vec3(uv, 0.0)", "vec3(1, 2)", "vec3(1) * vec3(2)", "1 + 2", "", "inf", "vec3(1,)"})
    CHECK_FALSE(constantOf(text, vec3));
}

TEST_CASE("varyings, the entry point and include folders are remembered, set and unset", "[values-view]") {
  const Scene plain = sceneFromText("void main() {}", "a.frag");
  Scene edited = plain;
  edited.code.options.includeFolders.emplace_back("/shaders/é");
  edited.code.options.varyings["vUv"] = "uv * 2.0";
  edited.code.options.entry = "start";
  for (const auto& [from, to] : {std::pair{plain, edited}, {edited, plain}}) {
    const Json stored = settingsToJson(changesBetween(settingsOf(from), settingsOf(to)));
    Scene scene = from;
    applySettings(settingsFromJson(JsonNode::parse(compactJson(stored), "stored")), scene);
    CHECK(scene.code.options == to.code.options);
  }
}

TEST_CASE("a texture's slice gives its own texels, regions and range", "[values-view]") {
  TextureLevel level{.width = 5, .height = 2, .depth = 2};
  for (int index = 0; index < 20; ++index) level.texels.push_back({static_cast<float>(index), 12, 12, 1});
  const TextureSlice slice{std::make_shared<const Texture>(ir::Dimension::Two, level, false), 0, 1};
  CHECK(slice.valueAt({3, 1}).text() == "(18, 12, 12, 1)");
  const Frame region = slice.region({0, 1}, {128, 128}, 2);
  REQUIRE(region.size == Size{3, 1});
  CHECK(region.colours[2][0] == 19);
  const Shading fitted = slice.withFittedRange({}, {});
  CHECK(std::pair(fitted.black, fitted.white) == std::pair(10.0F, 19.0F));
}

}  // namespace
}  // namespace fragstep
