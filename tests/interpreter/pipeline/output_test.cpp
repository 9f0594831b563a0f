#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>

#include "tests/support/catch.h"
#include "tests/support/test_draw.h"

namespace fragstep::testing {
namespace {

Draw flatDraw(Colour colour, std::string_view fragment = kPlainFragment) {
  Draw draw = drawOf({2, 2}, fragment);
  feedConstant(draw, "value", colour);
  coverTarget(draw);
  return draw;
}

PixelState drawnOver(const Draw& draw, const Clear& clear) {
  const Targets targets = makeTargets(draw.layout);
  clearTargets(targets, clear);
  renderDraw(draw, targets, {.threads = 1});
  return targets.at({1, 0});
}

}  // namespace

TEST_CASE("each depth function passes what its name says", "[pipeline]") {
  Draw draw = flatDraw({1, 1, 1, 1});
  draw.state.depth.test = true;
  draw.layout.depth = GENERATE(DepthFormat::Unorm16, DepthFormat::Unorm24, DepthFormat::Float32);
  draw.state.stencil.test = GENERATE(false, true);  // The stencil test makes the depth test wait for the shader.
  std::string passed;
  for (int function = 0; function < 8; ++function) {
    draw.state.depth.function = static_cast<Comparison>(function);
    for (const float stored : {0.75F, 0.5F, 0.25F}) {
      const PixelState after = drawnOver(draw, {.depth = stored});
      passed += after.colours[0][0] == 1 ? 'y' : '.';
      CHECK(after.depth == storedAs(*draw.layout.depth, passed.back() == 'y' ? 0.5F : stored));
    }
    passed += ' ';
  }
  CHECK(passed == "... y.. .y. yy. ..y y.y .yy yyy ");
  draw.state.depth.write = false;
  CHECK(drawnOver(draw, {}).depth == 1);
}

TEST_CASE("gl_FragDepth replaces the depth, and a discarded fragment changes nothing", "[pipeline]") {
  const auto after = [](Colour value, const std::string& layout = "") {
    Draw draw = flatDraw(value, layout + R"(in vec4 v; out vec4 color;
      void main() { color = vec4(1); gl_FragDepth = v.x; if (v.y > 0.0) discard; })");
    draw.state.depth.test = true;
    draw.state.stencil = {.test = true, .front = {.onPass = StencilOp::Increment}};
    const PixelState state = drawnOver(draw, {.depth = 0.75F});
    return std::tuple(state.colours[0][0], state.depth, int{state.stencil});
  };
  CHECK(after({0.25, 0}) == std::tuple(1.0F, 0.25F, 1));
  CHECK(after({-3, 0}) == std::tuple(1.0F, 0.0F, 1));
  CHECK(after({0.875, 0}) == std::tuple(0.0F, 0.75F, 0));
  CHECK(after({0.25, 1}) == std::tuple(0.0F, 0.75F, 0));
  CHECK(after({0.25, 1}, "layout(early_fragment_tests) in;") == std::tuple(0.0F, 0.5F, 1));
}

TEST_CASE("the polygon offset grows with the slope and the format's step", "[pipeline]") {
  Draw draw = drawOf({4, 4});
  placeAt(draw, {{0, 0, 0.25, 1}, {4, 0, 0.75, 1}, {0, 4, 0.25, 1}});
  draw.state.depth = {.test = true, .offsetFactor = -2};
  CHECK(drawnOver(draw, {}).depth == 0.25F + (1.5F - 2) / 8);
  draw.state.depth = {.test = true, .offsetUnits = 4};
  CHECK(drawnOver(draw, {}).depth == 0.25F + 1.5F / 8 + 4 * 0x1p-24F);
}

TEST_CASE("stencil operations follow the tests, the masks and the face", "[pipeline]") {
  Draw draw = flatDraw({1, 1, 1, 1});
  draw.state.stencil.test = draw.state.depth.test = true;
  StencilFace& front = draw.state.stencil.front;
  const auto after = [&](std::uint8_t stencil, float depth = 1) {
    return int{drawnOver(draw, {.depth = depth, .stencil = stencil}).stencil};
  };
  using enum StencilOp;
  for (const auto& [op, fromZero, fromFull] :
       {std::tuple(Keep, 0, 255), std::tuple(Zero, 0, 0), std::tuple(Replace, 9, 9), std::tuple(Increment, 1, 255),
        std::tuple(Decrement, 0, 254), std::tuple(Invert, 255, 0), std::tuple(IncrementWrap, 1, 0),
        std::tuple(DecrementWrap, 255, 254)}) {
    front = {.reference = 9, .onPass = op};
    CHECK(after(0) == fromZero);
    CHECK(after(255) == fromFull);
  }
  front = {Comparison::Less, 0x83, 0x0f, 0x7f, Zero, Decrement, Invert};
  CHECK(after(0x04) == 0x7b);
  CHECK(after(0x04, 0) == 0x03);
  CHECK(after(0xf3) == 0x80);
  CHECK(drawnOver(draw, {.stencil = 0xf3}).depth == 1);
  draw.state.frontFace = Winding::Clockwise;
  draw.state.stencil.back.onPass = Increment;
  CHECK(after(0x04) == 0x05);
}

TEST_CASE("every blend factor and equation gives the specification's value", "[pipeline]") {
  constexpr Colour s{0.5, 0.25, 1, 0.75};
  constexpr Colour d{0.125, 1, 0.5, 0.375};
  constexpr Colour k{0.25, 0.5, 0.625, 0.875};
  constexpr Colour second{1, 0.75, 0.25, 0.5};
  Draw draw = flatDraw(s, R"(in vec4 v; layout(location = 0, index = 0) out vec4 a;
    layout(location = 0, index = 1) out vec4 b; void main() { a = v; b = vec4(1, 0.75, 0.25, 0.5); })");
  draw.state.blendConstant = k;
  const auto blended = [&](BlendFunction colour, BlendFunction alpha) {
    draw.state.blend = {true, colour, alpha};
    return drawnOver(draw, {.colour = d}).colours[0];
  };
  for (const std::size_t c : {1, 3}) {
    const std::array factors{0.0F,
                             1.0F,
                             s[c],
                             1 - s[c],
                             s[3],
                             1 - s[3],
                             d[c],
                             1 - d[c],
                             d[3],
                             1 - d[3],
                             k[c],
                             1 - k[c],
                             k[3],
                             1 - k[3],
                             second[c],
                             1 - second[c],
                             second[3],
                             1 - second[3],
                             c == 3 ? 1 : std::min(s[3], 1 - d[3])};
    for (std::size_t index = 0; index < factors.size(); ++index) {
      const auto factor = static_cast<BlendFactor>(index);
      const auto alone = [&](BlendFunction function) {
        return (c == 3 ? blended({}, function) : blended(function, {}))[c];
      };
      CHECK(alone({BlendEquation::Add, factor, BlendFactor::One}) == s[c] * factors[index] + d[c]);
      CHECK(alone({BlendEquation::Subtract, BlendFactor::One, factor}) == s[c] - d[c] * factors[index]);
      CHECK(alone({BlendEquation::ReverseSubtract, factor, factor}) == (d[c] - s[c]) * factors[index]);
    }
  }
  CHECK(blended({BlendEquation::Min}, {BlendEquation::Max}) == Colour{0.125, 0.25, 0.5, 0.75});
  draw.state.blend = {.mask = {false, true, false, true}};
  CHECK(drawnOver(draw, {.colour = d}).colours[0] == Colour{d[0], s[1], d[2], s[3]});
}

TEST_CASE("a fixed-point target clamps before it blends, and one without alpha has an alpha of 1", "[pipeline]") {
  Draw draw = flatDraw({-1, 0.2F, NAN, 2});
  draw.layout.colours = {ColourFormat{Encoding::Unorm8, 3}};
  draw.state.blend = {true, {BlendEquation::Add, BlendFactor::SourceAlpha, BlendFactor::TargetAlpha}};
  CHECK(drawnOver(draw, {.colour = Colour{0.4F, 0.4F, 0.4F, 0}}).colours[0] == Colour{0.4F, 0.6F, 0.4F, 1});
}

TEST_CASE("each format rounds as it stores", "[pipeline]") {
  using enum Encoding;
  CHECK(storedAs({Unorm8}, {0.3F, -1, 7, NAN}) == Colour{76 / 255.0F, 0, 1, 0});
  CHECK(storedAs({Snorm8, 2}, {-0.3F, -9, 1, 0}) == Colour{-38 / 127.0F, -1, 0, 1});
  CHECK(storedAs({Unorm565}, {0.3F, 0.3F, 0.3F, 0}) == Colour{9 / 31.0F, 19 / 63.0F, 9 / 31.0F, 1});
  CHECK(storedAs({Unorm1010102}, {0.3F, 0, 0, 0.3F}) == Colour{307 / 1023.0F, 0, 0, 1 / 3.0F});
  CHECK(storedAs({Float16}, {2049, -2051, 65520, 0x1.8p-24F}) == Colour{2048, -2052, INFINITY, 0x1p-23F});
  CHECK(storedAs({Float111110}, {131.9F, 1e9F, 1e9F, 0}) == Colour{130, 65024, 64512, 1});
  CHECK(storedAs({Float111110}, {0x1.fp-21F, 0x1.fp-20F, 0x1.fp-19F, 0}) == Colour{0, 0x1p-20F, 0x1p-19F, 1});
  CHECK(storedAs({Float111110}, {-1, INFINITY, 66.5, 0}) == Colour{0, INFINITY, 66, 1});
  CHECK(storedAs({Int8}, {-200, 200, 3.9F, NAN}) == Colour{-128, 127, 3, 0});
  CHECK(storedAs(DepthFormat::Unorm16, 0.25F) == 16384 / 65535.0F);
  // A linear 0.5 is 187.5 and a little more in sRGB, and code 188 stands for 0.502886.
  const Colour srgb = storedAs({Srgb8}, {0.5, 0, 2, 0.25});
  CHECK(srgb[0] == Approx(0.502886));
  CHECK(Colour{0, srgb[1], srgb[2], srgb[3]} == Colour{0, 0, 1, 64 / 255.0F});
}

TEST_CASE("outputs go to their locations, and integers stay exact in targets and textures", "[pipeline]") {
  Draw draw = flatDraw({}, R"(layout(location = 2) out uvec2 id; layout(location = 0) out vec4 color;
    layout(location = 3) out int low; void main() { id = uvec2(0xfffffffdu, 16777217u); color = vec4(0.5); low = -70000; })");
  draw.layout.colours = {ColourFormat{Encoding::Float16, 1}, ColourFormat{}, ColourFormat{Encoding::Uint32, 2},
                         ColourFormat{Encoding::Int16, 1}};
  blendByAdding(draw);
  const PixelState after = drawnOver(draw, {.colour = Colour{3, 3, 3, 3}});
  CHECK(after.colours[0] == Colour{3.5, 0, 0, 1});
  CHECK(after.colours[1] == Colour{3, 3, 3, 3});
  CHECK(after.integers[2] == IntegerColour{0xfffffffd, 16777217, 0, 1});
  CHECK(after.colours[3] == Colour{-32768, 0, 0, 1});

  Draw reader = flatDraw({}, R"(uniform usampler2D ids; out vec4 color;
    void main() { color = vec4(texture(ids, vec2(0.5)) & 0xffu); })");
  reader.fragment.bindings = {{0}, {{textureOf(*rendered(draw).colours[2], false)}}};
  CHECK(drawnOver(reader, {}).colours[0] == Colour{0xfd, 1, 0, 1});
}

TEST_CASE("a shadow sampler compares each texel of a depth target, and filters the results", "[pipeline]") {
  DepthTarget depths({2, 1}, DepthFormat::Unorm16);
  depths.depths[0] = 0.2F;
  Draw draw = flatDraw({}, R"(uniform sampler2DShadow map; out vec4 color;
    void main() {
      color = vec4(texture(map, vec3(0.375, 0.5, 0.5)), texture(map, vec3(0.75, 0.5, 3.0)),
                   texture(map, vec3(0.25, 0.5, 0.2)), 0);
    })");
  const auto sampled = [&](Comparison comparison) {
    draw.fragment.bindings = {{0}, {{textureOf(depths), Filter::Linear, Wrap::Clamp, comparison}}};
    return drawnOver(draw, {}).colours[0];
  };
  CHECK(sampled(Comparison::LessOrEqual) == Colour{0.25, 1, 1, 0});
  CHECK(sampled(Comparison::Less) == Colour{0.25, 0, 0, 0});
  CHECK(sampled(Comparison::Greater) == Colour{0.75, 0, 0, 0});
  CHECK(sampled(Comparison::NotEqual) == Colour{1, 0, 0, 0});
}

TEST_CASE("a clear keeps to its scissor and masks", "[pipeline]") {
  const Targets targets = makeTargets({{3, 1}, {ColourFormat{}}, DepthFormat::Float32, true});
  const PixelState before = targets.at({0, 0});
  clearTargets(targets, {Colour{1, 2, 3, 4}, 0.5F, 0xff, Rect{1, 0, 9, 9}, {true, false, true, false}, 0x0f});
  CHECK(targets.at({0, 0}) == before);
  CHECK(targets.at({2, 0}) == PixelState{{Colour{1, 0, 3, 0}}, {IntegerColour{}}, 0.5F, 0x0f});
}

}  // namespace fragstep::testing
