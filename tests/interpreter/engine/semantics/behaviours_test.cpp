#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <string>

#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {
namespace {

constexpr int kRowLength = 256;

// `x` is the pixel's whole coordinate.
Frame rowUnder(const Behaviours& behaviours, const std::string& body, bool mediump16 = false) {
  return renderShader(withPreamble("void main() { float x = floor(gl_FragCoord.x); " + body + " }"), {kRowLength, 1},
                      {.mediump16 = mediump16, .behaviours = behaviours});
}

TEST_CASE("other rounding gives one of the two floats beside the exact result", "[behaviours]") {
  const std::string body = "float a = (x + 1.) / 4.; color = vec4(a + 0.1, a * 0.1, a / -0.7, sqrt(a));";
  const Frame first = rowUnder({.otherRounding = true, .seed = 1}, body);
  const Frame second = rowUnder({.otherRounding = true, .seed = 2}, body);
  for (int x = 0; x < kRowLength; ++x) {
    const double a = (x + 1) / 4.0;
    const std::array exact{a + double{0.1f}, a * double{0.1f}, a / double{-0.7f}, std::sqrt(a)};
    for (std::size_t i = 0; i < exact.size(); ++i) {
      const auto nearest = static_cast<float>(exact[i]);
      const float beyond = nearest == exact[i] ? nearest : std::nextafter(nearest, exact[i] > nearest ? 1e9f : -1e9f);
      CAPTURE(x, i);
      const float one = first.at({x, 0})[i];
      CHECK((one == nearest || one == beyond));
      CHECK(second.at({x, 0})[i] == (one == nearest ? beyond : nearest));
    }
  }
}

TEST_CASE("other rounding leaves exact results alone", "[behaviours]") {
  const std::string body =
      "float n = mod(x, 20.), third = (x + 1.) / 3.;"
      "color = vec4(x * 3. / 3. + sqrt(x * x), exp2(n) + log2(exp2(n)), pow(3., n - n + 2.) + cos(n - n) + sin(n - n),"
      "             float(pow(third, n - n + 1.) == third && third * 0.5 + third * 0.5 == third));";
  const Frame frame = rowUnder({.otherRounding = true, .seed = GENERATE(1U, 2U, 77U)}, body);
  for (int x = 0; x < kRowLength; ++x)
    CHECK(frame.at({x, 0}) == Colour{static_cast<float>(2 * x), static_cast<float>((1 << x % 20) + x % 20), 10, 1});
}

TEST_CASE("other rounding keeps maths functions within Vulkan's precision table", "[behaviours]") {
  const std::string body = "float a = x / 64. - 2.; color = vec4(sin(a), exp(a), log2(a + 5.), atan(a));";
  const Frame usual = rowUnder({}, body);
  const Frame moved = rowUnder({.otherRounding = true, .seed = GENERATE(1U, 2U, 77U)}, body);
  std::array<int, 4> changes{};
  for (int x = 0; x < kRowLength; ++x) {
    const double a = x / 64.0 - 2;
    const auto ulp = [](double value) { return std::ldexp(1.0, std::ilogb(value) - 23); };
    const std::array exact{std::sin(a), std::exp(a), std::log2(a + 5), std::atan(a)};
    const std::array allowed{0x1p-11, (3 + 2 * std::abs(a)) * ulp(exact[1]), 3 * ulp(exact[2]),
                             a == 0 ? 0 : 4096 * ulp(exact[3])};
    for (std::size_t i = 0; i < exact.size(); ++i) {
      CAPTURE(x, i);
      CHECK(std::abs(moved.at({x, 0})[i] - exact[i]) <= allowed[i]);
      changes[i] += moved.at({x, 0})[i] != usual.at({x, 0})[i] ? 1 : 0;
    }
  }
  for (const int count : changes) CHECK(count > kRowLength / 4);
}

TEST_CASE("a fused multiply-add rounds once, within one expression", "[behaviours]") {
  // 4097 squared is 16785409, which is odd and above 2^24, so its float is 16785408.
  const std::string body =
      "float a = x + 4097., c = 16785408., kept = a * a;"
      "color = vec4(a * a - c, c - a * a, dot(vec2(a, 1), vec2(a, 0)) - c + fma(a, a, -c), kept - c);";
  CHECK(rowUnder({}, body).at({0, 0}) == Colour{0, 0, 0, 0});
  CHECK(rowUnder({.fusedMultiplyAdd = true}, body).at({0, 0}) == Colour{1, -1, 1, 0});
}

TEST_CASE("flushed denormals are zero as operands and as results", "[behaviours]") {
  const std::string body =
      "float small = x + exp2(-100.), denormal = x > 0. ? 0. : uintBitsToFloat(1u);"
      "color = vec4(small * exp2(-30.) * exp2(100.) * exp2(30.), denormal > 0., small * exp2(100.), 0);";
  CHECK(rowUnder({}, body).at({0, 0}) == Colour{1, 1, 1, 0});
  CHECK(rowUnder({.flushedDenormals = true}, body).at({0, 0}) == Colour{0, 0, 1, 0});
}

TEST_CASE("unset variables can start as something other than zero", "[behaviours]") {
  const std::string body =
      "struct S { float f; int i; bool b; }; S many[9]; float set = 0.; S s = many[int(x) % 9];"
      "color = vec4(s.f, s.i, s.b, set);";
  CHECK(rowUnder({}, body).at({3, 0}) == Colour{0, 0, 0, 0});
  CHECK(rowUnder({.unsetNotZero = true}, body).at({3, 0}) == Colour{0.625f, -1, 1, 0});
}

TEST_CASE("min, max and clamp can keep a NaN, at any precision", "[behaviours]") {
  const std::string body =
      "mediump float nan = sqrt(x - 1.);"
      "color = vec4(isnan(min(nan, 1.)), isnan(max(1., nan)), isnan(clamp(nan, 0., 1.)), min(x + 2., 3.));";
  const bool mediump16 = GENERATE(false, true);
  CHECK(rowUnder({}, body, mediump16).at({0, 0}) == Colour{0, 0, 0, 2});
  CHECK(rowUnder({.nanKept = true}, body, mediump16).at({0, 0}) == Colour{1, 1, 1, 2});
}

}  // namespace
}  // namespace fragstep::testing
