#include <string>

#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {
namespace {

// Calls that stay calls take another path through the interpreter than inlined ones.
Colour colourWithCalls(const std::string& text) {
  const Colour called = renderShader(withPreamble(text), {2, 2}, {.optimisations = {.inlining = false}}).at({0, 0});
  CHECK(called == colourOf(text));
  return called;
}

}  // namespace

TEST_CASE("an argument survives a later argument's call of the same function", "[semantics]") {
  CHECK(colourWithCalls(R"(float f(float a, float b) { return a * 10.0 + b; }
    void main() { color = vec4(f(1.0, f(2.0, 3.0)), f(f(1.0, 2.0), f(3.0, 4.0)), 0, 0); })") == Colour{33, 154, 0, 0});
}

TEST_CASE("a parameter is a copy, even of a global that the callee changes", "[semantics]") {
  CHECK(colourWithCalls(R"(float g = 1.0;
    float f(float seen, inout float kept) { g = 5.0; kept += 1.0; return seen; }
    void main() { float r = f(g, g); color = vec4(r, g, 0, 0); })") == Colour{1, 2, 0, 0});
}

TEST_CASE("out arguments are fixed before the call and copied back left to right", "[semantics]") {
  CHECK(colourWithCalls(R"(int i = 0;
    void f(out float a, out float b) { i = 2; b = 2.0; a = 1.0; }
    void main() { vec3 v = vec3(0); f(v[i], v[i]); color = vec4(v, i); })") == Colour{2, 0, 0, 2});
}

TEST_CASE("out parameters, locals and results start at zero in every call", "[semantics]") {
  CHECK(colourWithCalls(R"(float f(out float o, bool give) { float n; n += 1.0; o += n; if (give) return 9.0; }
    void main() { float a = 5.0, b = 5.0; color.x = f(a, true); color.y = f(b, false); color.zw = vec2(a, b); })") ==
        Colour{9, 0, 1, 1});
}

TEST_CASE("only the chosen side of ?:, && and || runs", "[semantics]") {
  CHECK(colourWithCalls(R"(int calls = 0;
    bool count(int by) { calls += by; return true; }
    void main() {
      bool left = gl_FragCoord.x < 1.0;
      left || count(1); left && count(10); left ? count(100) : count(1000);
      color = vec4(calls);
    })")[0] == 110);
}

}  // namespace fragstep::testing
