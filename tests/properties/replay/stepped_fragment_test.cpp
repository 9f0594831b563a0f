#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <random>
#include <string>

#include "interpreter/analysis/history/fragment_corners.h"
#include "tests/support/catch.h"
#include "tests/support/drawn_scene.h"

namespace fragstep::testing {
namespace {

constexpr Size kSteppedDrawSize{13, 9};
constexpr int kSteppedDrawVertices = 18;

// Triangles in perspective, of which some cross the near plane, with derivatives, a discard and all kinds of varying.
Scene sceneOfRandomTriangles(std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto number = [&](float least, float most) {
    return least + (most - least) * static_cast<float>(random() % 4096) / 4096;
  };
  std::string places;
  for (int vertex = 0; vertex < kSteppedDrawVertices; ++vertex) {
    const std::array place{number(-2, 2), number(-2, 2), number(-1.5F, 1), number(0.3F, 2)};
    places += fmt::format("{}vec4({}, {}, {}, {})", vertex > 0 ? ", " : "", place[0], place[1], place[2], place[3]);
  }
  Scene scene = analysedScene(R"(#version 330
    in vec2 wave; noperspective in float plain; flat in int id; out vec4 colour;
    void main() {
      colour = vec4(sin(wave.x * 7.0), dFdx(wave.y) + fwidth(plain), gl_FragCoord.z / gl_FragCoord.w, gl_FrontFacing ? id : -id);
      if (fract(plain * 3.0) < 0.1) discard;
    })",
                              kSteppedDrawSize);
  drawVertices(scene, 0, "#version 330\nconst vec4 places[] = vec4[](" + places + R"();
    out vec2 wave; noperspective out float plain; flat out int id;
    void main() {
      gl_Position = places[gl_VertexID] + 0.3 * float(gl_InstanceID);
      wave = cos(gl_Position.xy); plain = exp(gl_Position.z); id = gl_VertexID;
    })",
               kSteppedDrawVertices)
      .instances = 2;
  return scene;
}

std::array<ir::Word, 4> bitsOfColour(const Colour& colour) { return std::bit_cast<std::array<ir::Word, 4>>(colour); }

}  // namespace

TEST_CASE("a stepped fragment and its stepped corners have the picture's bits", "[property][draws]") {
  const std::uint32_t seed = GENERATE(1, 2, 3);
  const Player player = playerOfScene(sceneOfRandomTriangles(seed));
  const Frame frame = player.render(player.chosen(), {{.threads = 2}});
  int stepped = 0;
  for (std::size_t index = seed; index < kSteppedDrawSize.pixels(); index += 2) {
    const Pixel pixel = kSteppedDrawSize.pixelAt(index);
    INFO("seed " << seed << ", pixel " << pixel.x << "," << pixel.y);
    const PixelHistory history = historyOfPixel(player, player.chosen(), pixel, {});
    CHECK(bitsOfColour(history.last.colour.value()) == bitsOfColour(frame.at(pixel)));
    if (!history.visible()) continue;
    const auto trace = tracePixel(player, pixel, {}).trace;
    CHECK(bitsOfColour(trace->lanes[trace->lane()].colour) == bitsOfColour(frame.at(pixel)));

    const FragmentCorners corners = cornersOfFragment(player, player.chosen(), trace->invocation, {}).value();
    const std::size_t corner = index % 3;
    const auto vertex = traceInvocation(player, corners.vertexAt(corner), {}).trace;
    const TraceOutput& position = *std::ranges::find(vertex->outputs, "gl_Position", &TraceOutput::name);
    CHECK(std::ranges::equal(vertex->wordsOf(position, vertex->lane()),
                             bitsOfColour(corners.info.primitive.corners[corner].clip)));
    ++stepped;
  }
  CHECK(stepped >= 5);
}

}  // namespace fragstep::testing
