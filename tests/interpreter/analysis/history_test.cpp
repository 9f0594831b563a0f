#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "interpreter/analysis/history/fragment_corners.h"
#include "interpreter/analysis/history/invocation_choice.h"
#include "interpreter/analysis/history/vertex_table.h"
#include "tests/support/catch.h"
#include "tests/support/drawn_scene.h"

namespace fragstep::testing {
namespace {

PixelHistory historyAt(const Player& player, Pixel pixel = {3, 1}) {
  return historyOfPixel(player, player.chosen(), pixel, {});
}

std::string fatesOf(const PixelHistory& history) {
  std::string fates;
  for (const LandedFragment& fragment : history.fragments) {
    fates += std::to_string(fragment.invocation.draw) + "." + std::to_string(fragment.invocation.primitive) + " " +
             std::string(nameOf(fragment.fate)) + "; ";
  }
  return fates;
}

EmptyReason firstReasonOf(Scene scene) {
  const Player player = playerOfScene(std::move(scene));
  return whyEmpty(player, historyAt(player), {}).at(0);
}

}  // namespace

TEST_CASE("a pixel's history lists each fragment with the pixel before and after", "[history]") {
  const PixelHistory history = historyAt(playerOfScene(layersScene()));
  REQUIRE(fatesOf(history) == "0.0 written; 0.1 written; 0.2 depth; ");
  CHECK(history.visible() == 1);
  const auto stored = [](float depth) { return storedAs(DepthFormat::Unorm24, depth); };
  CHECK(history.fragments[0].before == PixelValue{Colour{}, 1.0F});
  CHECK(history.fragments[1].before == PixelValue{Colour{0.75F, 2, 0, 0.5F}, stored(0.75F)});
  CHECK(history.fragments[2].colour == Colour{0.75F, 8, 0, 0.5F});
  CHECK(history.fragments[2].depth == stored(0.5F));
  CHECK(history.last == PixelValue{Colour{0.75F, 5, 0, 0.5F}, stored(0.25F)});
}

TEST_CASE("a history takes in every draw on the target, and a full-screen draw too", "[history]") {
  Scene scene = layersScene();
  scene.code.passes.insert(
      scene.code.passes.begin(),
      {.name = "Sky", .source = {.name = "sky.frag", .text = "void main() { gl_FragColor = vec4(0.25); }"}});
  const Player player = playerOfScene(scene);
  const PixelHistory history = historyAt(player);
  REQUIRE(fatesOf(history) == "0.0 written; 1.0 written; 1.1 written; 1.2 depth; ");
  CHECK(history.fragments[1].before.colour == Colour{0.25F, 0.25F, 0.25F, 0.25F});
  const auto chosen = [&](InvocationChoice choice) {
    choice.pixel = {3, 1};
    return chooseInvocation(player, player.chosen(), choice, {}).invocation;
  };
  CHECK(chosen({}) == Invocation::ofFragment(1, {3, 1}, 1));
  CHECK(chosen({.draw = 0}) == Invocation::ofFragment(0, {3, 1}));
  CHECK(chosen({.fragment = 3, .corner = 1}) == Invocation::ofVertex(1, 7));
  CHECK_THROWS_WITH(chosen({.fragment = 4}), "there is no fragment 4: pixel 3,1 has 4, counted from 0");
  CHECK_THROWS_WITH(chosen({.fragment = 0, .corner = 0}), "this draw covers the whole picture, and has no vertices");
  CHECK_THROWS_WITH(chosen({.vertex = 9}), "the draw does not use vertex 9; its vertices run from 0 to 8");
}

TEST_CASE("a full-screen shader has one fragment for each pixel", "[history]") {
  const Player player = playerOfScene(sceneOfMain("if (x > 2.) discard; color = vec4(x, y, 0, 1);"));
  CHECK(historyAt(player, {2, 1}).last.colour == Colour{2, 1, 0, 1});
  CHECK(fatesOf(historyAt(player)) == "0.0 discarded; ");
  CHECK(whyEmpty(player, historyAt(player), {}).at(0).text == "its fragment was discarded by the shader");
}

TEST_CASE("an empty pixel has a reason", "[history]") {
  const auto [change, reason] = GENERATE(table<std::string, std::string>({
      {"gl_Position.w = -1.0;", "behind-camera"},
      {"gl_Position.z = 2.0;", "clipped"},
      {"gl_Position.y = 0.0;", "no-area"},
      {"gl_Position.x = sqrt(place.x);", "nan"},
      {"gl_Position.xy *= 0.2;", "uncovered"},
      {"gl_Position.z = 1.0;", "depth"},
  }));
  CHECK(nameOf(firstReasonOf(layersScene(change)).kind) == reason);
}

TEST_CASE("the reason for an empty pixel names what to look at", "[history]") {
  const EmptyReason far = firstReasonOf(layersScene("gl_Position.z = 2.0;"));
  CHECK(far.text == "all 3 triangles are clipped: vertex 0 is at (-1, -1, 2, 1), beyond the far plane");
  CHECK(firstReasonOf(layersScene("if (gl_VertexID % 3 == 1) gl_Position.x = sqrt(place.y);")).example ==
        Invocation::ofVertex(0, 1));
  Scene culled = layersScene();
  editDrawInputs(culled, 0).state.cull = Cull::Front;
  CHECK(firstReasonOf(culled).text == "3 fragments were culled: primitive 2 shows its front");
}

TEST_CASE("a fragment knows its corners, their weights and their varyings", "[history]") {
  const Player player = playerOfScene(layersScene());
  const FragmentCorners corners = cornersOfFragment(player, {}, Invocation::ofFragment(0, {3, 1}, 1), {}).value();
  CHECK(corners.info.weights == std::array{0.6875F, 0.21875F, 0.09375F});
  CHECK(corners.vertexAt(2) == Invocation::ofVertex(0, 5));
  REQUIRE(corners.varyings.size() == 2);
  CHECK(corners.varyings[0].value.text() == "-0.25");
  CHECK(corners.varyings[0].atCorners[1].text() == "6");
  CHECK(corners.heaviest(corners.varyings[0].interpolation) == 0);
  CHECK(corners.heaviest(corners.varyings[1].interpolation) == 2);
}

TEST_CASE("the table of vertices comes in pages, one instance after another", "[history]") {
  Scene scene = layersScene("lifted += float(gl_InstanceID);");
  editDrawInputs(scene, 0).instances = 2;
  const VertexPage page = pageOfVertices(playerOfScene(scene), {}, 8, 3, {});
  CHECK(page.total == 18);
  REQUIRE(page.rows.size() == 3);
  CHECK(page.rows[2].vertex == Invocation::ofVertex(0, 1, 1));
  const auto column = std::ranges::find(page.columns, "lifted", &VertexPage::Column::name) - page.columns.begin();
  CHECK(page.cell(page.rows[2], static_cast<std::size_t>(column)).text() == "7");
}

}  // namespace fragstep::testing
