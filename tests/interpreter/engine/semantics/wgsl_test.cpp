#include <fmt/format.h>

#include <bit>
#include <memory>
#include <string>
#include <vector>

#include "interpreter/pipeline/render_frame.h"
#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

// The expected values follow from the WGSL specification.
namespace fragstep::testing {
namespace {

// `one` and `zero` are an f32 and an i32 that are known only as the shader runs.
Colour wgslColour(const std::string& body, const std::string& globals = "", const Bindings& bindings = {}) {
  const std::string text = "enable f16; " + globals +
                           "\n@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {\n"
                           "let one = at.x * 2; let zero = i32(at.x);\n" +
                           body + "}";
  Frame frame({1, 1});
  renderFrame(Executable(programOf(text, Language::Wgsl)), bindings, {.threads = 1}, frame);
  return frame.at({0, 0});
}

Colour wgslValues(const std::string& four, const std::string& globals = "", const Bindings& bindings = {}) {
  return wgslColour("return vec4f(vec4(" + four + "));", globals, bindings);
}

}  // namespace

TEST_CASE("WGSL defines integer division, shifts, conversions and indices", "[wgsl]") {
  CHECK(wgslValues("7 / zero, 7 % zero, (zero - 7) / 2, (zero - 7) % 2") == Colour{7, 0, -3, -1});
  CHECK(wgslValues("least / (zero - 1), least % (zero - 1), i32(7u / u32(zero)), -least",
                   "const least = i32(-2147483648);") == Colour{-0x1p31F, 0, 7, -0x1p31F});
  CHECK(wgslValues("1 << u32(zero + 33), -8 >> u32(zero + 34), i32(u32(-one)), i32(one * 1e20) - 2147483520") ==
        Colour{2, -2, 0, 0});
  CHECK(wgslValues("-3.5 * one % 3, round(2.5 * one), fract(-0.25 * one), sign(-one)") == Colour{-0.5, 2, 0.75, -1});
  CHECK(wgslColour("var a = array(1.0, 2, 3); a[zero + 9] = 5; return vec4(a[0], a[2], a[zero - 1], at[zero + 7]);") ==
        Colour{1, 5, 5, 1});
  CHECK(wgslValues("data[5], f32(arrayLength(&data)), 0, 0", "@group(0) @binding(0) var<storage> data: array<f32>;",
                   {{std::bit_cast<ir::Word>(4.0F)}}) == Colour{4, 1, 0, 0});
}

TEST_CASE("WGSL's abstract numbers have 64 bits", "[wgsl]") {
  CHECK(wgslValues("(1e10 + 1) - 1e10, (1e10f + 1) - 1e10, (1 << 40) >> 38, 7 / 2 * 1.5") == Colour{1, 0, 4, 4.5});
  CHECK(wgslValues("1e300 / 1e299, 0x1.8p1, 5--2, table[zero + 1].y", "const table = array(vec2(1), vec2(2, 0.5));") ==
        Colour{10, 3, 7, 0.5});
}

TEST_CASE("a WGSL built-in gives the same for abstract constants as when it runs", "[wgsl]") {
  // A, B and C are vectors, and K is a scalar.
  for (const char* call : {"abs(A)",
                           "acos(A)",
                           "acosh(C)",
                           "asin(A)",
                           "asinh(A)",
                           "atan(A)",
                           "atan2(A, B)",
                           "atanh(A)",
                           "ceil(B)",
                           "clamp(B, A, C)",
                           "cos(B)",
                           "cosh(B)",
                           "cross(A, B)",
                           "degrees(A)",
                           "determinant(mat3x3(A, B, C))",
                           "distance(A, B)",
                           "dot(A, B)",
                           "exp(A)",
                           "exp2(A)",
                           "faceForward(A, B, C)",
                           "floor(B)",
                           "fma(A, B, C)",
                           "fract(B)",
                           "frexp(B).fract",
                           "frexp(B).exp",
                           "inverseSqrt(C)",
                           "ldexp(A, vec3(1, -2, 3))",
                           "length(B)",
                           "log(C)",
                           "log2(C)",
                           "max(A, B)",
                           "min(A, B)",
                           "mix(A, B, K)",
                           "modf(B).fract",
                           "modf(B).whole",
                           "normalize(B)",
                           "pow(C, A)",
                           "radians(B)",
                           "reflect(A, B)",
                           "refract(A, B, K)",
                           "refract(A, A, K * 9)",
                           "round(B)",
                           "saturate(B)",
                           "select(A, B, A < B)",
                           "sign(B)",
                           "sin(B)",
                           "sinh(B)",
                           "smoothstep(A, C, B)",
                           "sqrt(C)",
                           "step(A, B)",
                           "tan(B)",
                           "tanh(B)",
                           "transpose(mat3x3(A, B, C)) * A",
                           "trunc(B)",
                           "B % A"}) {
    CAPTURE(call);
    const Colour difference = wgslColour(
        fmt::format("const folded = vec3f(vec3({0})); let A = A; let B = B; let C = C; let K = K;"
                    "return vec4(abs(vec3f(vec3({0})) - folded) / (1 + abs(folded)), 0);",
                    call),
        "const A = vec3(0.3, -0.6, 0.2); const B = vec3(-2.5, 1.25, 0.7); const C = vec3(1.5, 3, 2); const K = 0.4;");
    for (const float part : difference) CHECK(part < 1e-6F);
  }
}

TEST_CASE("f16 has 16 bits after every operation", "[wgsl]") {
  // From 2048 the halves are 2 apart, and a tie goes to the even one.
  CHECK(wgslColour("var h = f16(one) * 2048; let sum = h + 1 + 1; h += 3; return vec4f(vec4(sum, h, f16(one * 2049), "
                   "2048h + 1 + 1));") == Colour{2048, 2052, 2048, 2048});
  CHECK(wgslValues("f16(one) / 3, (mat2x2h(1, 0, 1, 0) * vec2(2048, f16(one))).x, 0.1h, f16(zero + 4097)") ==
        Colour{1365.0F / 4096, 2048, 1638.0F / 16384, 4096});
  CHECK(wgslValues("bitcast<u32>(vec2(f16(one), 0)), u32(bitcast<vec2h>(zero + 0x40000000).y), 0, 0") ==
        Colour{0x3C00, 2, 0, 0});
}

TEST_CASE("a WGSL pointer leads to the place that it was made from", "[wgsl]") {
  const std::string functions = R"(
    var<private> g = 1.0;
    fn bump(p: ptr<function, f32>) -> f32 { *p += 1; return *p; }
    fn twice(p: ptr<function, array<f32, 2>>) { bump(&p[1]); bump(&(*p)[1]); }
    fn sum(p: ptr<function, f32>, k: f32) -> f32 { return *p + k; }
    fn grow() -> f32 { g *= 10; return g; })";
  CHECK(wgslColour("var a = array(1.0, 2); var i = zero; let p = &a[i]; i = 1; *p = 5; twice(&a);"
                   "return vec4(a[0], a[1], *p, 0);",
                   functions) == Colour{5, 4, 5, 0});
  CHECK(wgslColour("var x = one; let p = &g; return vec4(x + bump(&x), sum(&x, bump(&x)), *p + grow(), *p);",
                   functions) == Colour{3, 6, 11, 10});
  CHECK(wgslColour("g += grow(); return vec4(g);", functions) == Colour{11, 11, 11, 11});
}

TEST_CASE("WGSL's loops and switches", "[wgsl]") {
  CHECK(wgslColour(R"(var i = zero; var odd = 0; var turns = 0;
    loop {
      let next = i + 1;
      switch i % 2 { case 0 { continue; } case 5, default { break; } }
      let total = &odd;
      *total += i;
      continuing { i = next; odd += 100; turns++; break if i == 5; }
    }
    return vec4f(vec4(i, odd, turns, 0));)") == Colour{5, 504, 5, 0});
  // A variable's life begins at its declaration, so it is zero again in each turn.
  CHECK(wgslColour("var sum = 0.0; for (var i = zero; i < 3; i++) { var fresh: f32; fresh += 1; sum += fresh; }"
                   "return vec4(sum);") == Colour{3, 3, 3, 3});
}

TEST_CASE("WGSL assigns to swizzles, and wgpu's letters name a matrix's columns", "[wgsl]") {
  CHECK(wgslColour("var v = vec4(one, 2, 3, 4); v.yx = v.xy; v.zw *= 2; v.wz[zero] += 1; return v;") ==
        Colour{2, 1, 6, 9});
  CHECK(wgslColour("var m = mat2x2(one, 2, 3, 4); m.x = m.y * 2; return vec4(m.x, mat2x2(1, 2, 3, 4).y);") ==
        Colour{6, 8, 3, 4});
}

TEST_CASE("smoothstep of no width keeps its direction in WGSL, as on drivers", "[wgsl]") {
  CHECK(wgslColour("let w = one - 1; return vec4(smoothstep(w, 0, -1), smoothstep(w, 0, 1), smoothstep(0, w, -1), "
                   "smoothstep(0, w, 1));") == Colour{1, 0, 0, 1});
}

TEST_CASE("WGSL's texture functions take their arguments in WGSL's order", "[wgsl]") {
  // Two layers of 2x1 texels, whose reds are 0.1, 0.2, 0.3 and 0.4.
  const auto texture = std::make_shared<const Texture>(
      ir::Dimension::Two, TextureLevel{2, 1, 2, {{0.1F, 1, 0, 1}, {0.2F, 2, 0, 1}, {0.3F, 3, 0, 1}, {0.4F, 4, 0, 1}}},
      false);
  const auto sampled = [&](const std::string& type, const std::string& four) {
    return wgslValues(four,
                      "@group(0) @binding(0) var t: " + type +
                          "; @group(0) @binding(1) var s: sampler; @group(0) @binding(2) var c: sampler_comparison;"
                          "const left = vec2(0.25, 0.5); const right = vec2(1, 0);",
                      {{0}, {{texture, Filter::Nearest}}});
  };
  CHECK(sampled("texture_2d_array<f32>",
                "textureSample(t, s, left, 1, right).y, textureSampleLevel(t, s, left, 0u, 0, right).y,"
                "textureSampleGrad(t, s, left, 1, vec2f(), vec2f()).y, textureLoad(t, vec2u(1, 0), 1, 0).y") ==
        Colour{4, 2, 3, 4});
  CHECK(sampled("texture_2d_array<f32>", "textureDimensions(t), textureNumLayers(t), textureNumLevels(t)") ==
        Colour{2, 1, 2, 1});
  CHECK(sampled("texture_2d_array<f32>", "textureGather(1, t, s, vec2(0.5), 1)") == Colour{3, 4, 4, 3});
  CHECK(sampled("texture_depth_2d_array",
                "textureSampleCompareLevel(t, c, left, 1, 0.35), textureSampleCompareLevel(t, c, left, 1, 0.35, right),"
                "textureSampleCompare(t, c, left, 0, 0.15, right), textureSampleLevel(t, s, left, 1, 0)") ==
        Colour{0, 1, 1, 0.3F});
}

}  // namespace fragstep::testing
