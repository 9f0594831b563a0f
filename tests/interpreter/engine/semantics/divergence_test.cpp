#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {

TEST_CASE("a lane keeps the values with which it left a loop", "[semantics]") {
  const Frame frame = renderShader(withPreamble(R"(void main() {
      int x = int(gl_FragCoord.x), i = 0, a = 0, b = 1, evens = 0;
      for (; i < x; ++i) { int t = a; a = b; b = t; if (i % 2 == 1) continue; ++evens; }
      color = vec4(i, a, b, evens);
    })"),
                                   {40, 1});
  for (int x = 0; x < 40; ++x) {
    const auto odd = static_cast<float>(x % 2);
    CHECK(frame.at({x, 0}) == Colour{static_cast<float>(x), odd, 1 - odd, (static_cast<float>(x) + odd) / 2});
  }
}

TEST_CASE("continue and return leave a switch inside a loop", "[semantics]") {
  const Frame frame = renderShader(withPreamble(R"(int f(int x) {
      int sum = 0;
      for (int i = 0; i < 4; ++i) {
        switch (x + i) { case 0: continue; default: sum += 1; case 1: sum += 10; break; case 4: return -sum; }
        sum += 100;
      }
      return sum;
    }
    void main() { color = vec4(f(int(gl_FragCoord.x))); })"),
                                   {6, 1});
  CHECK(frame.at({0, 0})[0] == 110 + 111 + 111);
  CHECK(frame.at({2, 0})[0] == -222);
  CHECK(frame.at({5, 0})[0] == 444);
}

TEST_CASE("a derivative with a lane masked off takes the quad's other pair, or is zero", "[semantics]") {
  const Frame frame = renderShader(withPreamble(R"(void main() {
      vec2 p = floor(gl_FragCoord.xy);
      float h = p.x * (1.0 + 2.0 * p.y);
      color.x = dFdx(h);
      color.y = dFdxCoarse(h);
      if (p != vec2(1, 0)) color.z = dFdx(h);
      if (p.x == 0.0) color.w = dFdx(h);
    })"),
                                   {2, 2});
  CHECK(frame.at({0, 0}) == Colour{1, 1, 3, 0});
  CHECK(frame.at({0, 1}) == Colour{3, 1, 3, 0});
}

TEST_CASE("lanes beyond an odd edge still serve derivatives", "[semantics]") {
  const Frame frame =
      renderShader(withPreamble("void main() { color = vec4(fwidth(gl_FragCoord.xy), 0, 0); }"), {17, 9});
  CHECK(frame.at({16, 8}) == Colour{1, 1, 0, 0});
}

}  // namespace fragstep::testing
