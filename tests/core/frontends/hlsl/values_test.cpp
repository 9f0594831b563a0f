#include <limits>
#include <numbers>

#include "tests/core/frontends/hlsl/hlsl_shader.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

TEST_CASE("HLSL converts, spreads and truncates", "[hlsl]") {
  CHECK(hlslColour("int i = -2.75; uint u = -1.5; bool b = 0.25; return float4(i, u, b, true + true);") ==
        Colour{-2, 0, 1, 2});
  CHECK(hlslColour("float2 a = float4(1, 2, 3, 4); return float4(a * float3(5, 6, 7), (float2)9);") ==
        Colour{5, 12, 9, 9});
  CHECK(hlslColour("int i = 7; i *= 0.5; return float4(i, 7 / 2, 7 / 2.0, -7 % 4);") == Colour{3, 3, 3.5, -3});
  CHECK(hlslColour("uint u = 1; int i = -1; return float4(i < u, -8 >> u, 1 << 33, 0xFFFFFFFF >> 31);") ==
        Colour{0, -4, 2, 1});
  CHECK(hlslColour("return float4(1.xx, 0.5.x, 2.0f.r) + (3).xxxx;") == Colour{4, 4, 3.5, 5});
  CHECK(hlslColour("return float4(-1.#INF, 010, 1e1h, .5f);") ==
        Colour{-std::numeric_limits<float>::infinity(), 8, 10, 0.5});
}

TEST_CASE("HLSL's matrices go by row, and * is not their product", "[hlsl]") {
  const std::string_view globals = "static float2x2 q = {1, 2, 3, 4}; static float2x3 m = {1, 2, 3, 4, 5, 6};";
  CHECK(hlslColour("return (float4)(q * q);", globals) == Colour{1, 4, 9, 16});
  CHECK(hlslColour("return (float4)mul(q, q);", globals) == Colour{7, 10, 15, 22});
  CHECK(hlslColour("return float4(mul(m, float3(1, 0, 2)), mul(float2(1, 2), m).yz);", globals) ==
        Colour{7, 16, 12, 15});
  CHECK(hlslColour("return float4(m._m10_m02, m._12, m[1][2]);", globals) == Colour{4, 3, 2, 6});
  CHECK(hlslColour("m._m00_m11 = float2(8, 9); m[(int)p.x].y = 7; return (float4)(float2x2)m;", globals) ==
        Colour{8, 7, 4, 9});
  CHECK(hlslColour("return float4(transpose(m)[2], determinant(q), any(m > 5));", globals) == Colour{3, 6, -2, 1});
  CHECK(hlslColour("int2x2 a = {1, 2, 3, 4}; return float4(mul(a, int2(1, 1)), mul(int1x2(2, 1), a));") ==
        Colour{3, 7, 5, 8});
}

TEST_CASE("HLSL flattens initialisers and casts", "[hlsl]") {
  const std::string_view globals = "struct S { int i; float2 v; bool b; };";
  CHECK(hlslColour("S s = {float2(1.5, 2.5), {3, 4}}; return float4(s.i, s.v, s.b);", globals) == Colour{1, 2.5, 3, 1});
  CHECK(hlslColour("return (float4)(S)(p.x + 2);", globals) == Colour{2, 2.5, 2.5, 1});
  CHECK(hlslColour("float2 a[] = {1, 2, 3, float3(4, 5, 6)}; return float4(a[1], a[2].y, a.Length);") ==
        Colour{3, 4, 6, 3});
  CHECK(hlslColour("int a[5] = {1, 2, 3, 4, 5}; float2 b[2] = (float2[2])a; return float4(b[1], b[0]);") ==
        Colour{3, 4, 1, 2});
}

TEST_CASE("HLSL evaluates both sides, unless it is HLSL 2021", "[hlsl]") {
  CompileRequest request = hlslRequest(
      pixelShader("int a = 0, b = 0, c = 0, i = 7; false && ++a; true ? ++b : ++c; for (int i = 0; i < 3; i++) {}"
                  "return float4(a, b, c, i);"));
  CHECK(colourFor(request) == Colour{1, 1, 1, 3});
  request.hlsl2021 = true;
  CHECK(colourFor(request) == Colour{0, 1, 0, 7});

  request = hlslRequest(pixelShader("return select(p > 0.75, twice(1), twice(1.25));",
                                    "template <typename T> T twice(T x) { return x + x; }"));
  for (const bool rules2021 : {false, true}) {
    request.hlsl2021 = rules2021;
    CHECK(colourFor(request) == Colour{2.5, 2.5, 2.5, 2});
  }
  request.files[0].text = pixelShader("return p > 0 ? 1 : 2;");
  CHECK_THAT(errorsOf(request), ContainsSubstring("use 'select'"));
}

TEST_CASE("HLSL's functions take defaults, overloads and out arguments of other types", "[hlsl]") {
  CHECK(hlslColour("return float4(f(1), f(1, 5), f(1.5), f(float2(1, 2)));",
                   "int f(int a, int b = 2) { return a + b; } float f(float a) { return -a; }"
                   "float f(float2 v) { return v.y; }") == Colour{3, 6, -1.5, 2});
  CHECK(hlslColour("int4 v = 1; int i = 0; halve(v[i++]); give(v.zw); return v + i;",
                   "void halve(inout float x) { x /= 2; } void give(out float2 v) { v = 7.5; }") == Colour{1, 2, 8, 8});
  CHECK(hlslColour("return float4(next(5), next(9), next(9), total);",
                   "static int total; int next(int first) { static int n = first; total += n; return n++; }") ==
        Colour{5, 6, 7, 18});
}

TEST_CASE("HLSL has namespaces, methods, bases, enums and templates", "[hlsl]") {
  CHECK(hlslColour("using namespace a::b; return float4(a::f(), a::b::x, x2, ::x);",
                   "static float x = 1; namespace a { static float x = 2; float f() { return x; }"
                   "namespace b { static float x = 3, x2 = x * 2; } }") == Colour{2, 3, 6, 1});
  CHECK(hlslColour("D d = {1, 2}; d.grow(); D both[2] = {d, d}; both[1].grow();"
                   "return float4(d.sum(), both[0].n, both[1].n, B::ten());",
                   "struct B { float n; void grow() { n *= 3; } static float ten() { return 10; } };"
                   "struct D : B { float m; float sum(); }; float D::sum() { return n + this.m; }") ==
        Colour{5, 3, 9, 10});
  CHECK(hlslColour("Pair<int, 2> q = {1.5, 2.5}; return float4(q.last(), B, Mode::C, count(float3(0, 0, 0)));",
                   "enum { A = 4, B }; enum class Mode { C = 1 << 3 };"
                   "template <class T, int N> struct Pair { T at[N]; T last() { return at[N - 1]; } };"
                   "template <class T, int N> int count(vector<T, N> v) { return N; }") == Colour{2, 5, 8, 3});
  CHECK(hlslColour("Frame copy = Frame; return copy.gain;",
                   "struct Frame { float gain; }; static Frame Frame = {3};") == Colour{3, 3, 3, 3});
}

TEST_CASE("HLSL's statements jump as C's do", "[hlsl]") {
  CHECK(hlslColour("float4 r = 0; for (int i = 0; i < 4; i++) switch (i) {"
                   "case 0: case 1: r.x++; break; case 2: continue; default: r.y = i; }"
                   "do r.z++; while (r.z < 3); [unroll(2)] while (true) r.w++; return r;") == Colour{2, 3, 3, 2});
  CHECK(hlslColour("switch ((int)p.x) { case 1: float t; t = 1; return t; default: t = 2; return t; }") ==
        Colour{2, 2, 2, 2});
  CHECK(hlslColour("clip(float2(1, p.x - 1)); return 1;") == Colour{});
  CHECK(hlslColour("clip(0); return 1;") == Colour{1, 1, 1, 1});
  // A discarded neighbour runs on, so that the derivative exists.
  CHECK(hlslColour("if (p.x > 1) discard; float x = p.x * 3; return ddx_fine(x);") == Colour{3, 3, 3, 3});
  CHECK(hlslColour("float x = ddx(p.x); while (true) { if (p.x > 1) discard; if (p.x < 1) return x; }") ==
        Colour{1, 1, 1, 1});
}

TEST_CASE("HLSL's preprocessor is C's", "[hlsl]") {
  const std::string_view macros =
      "#define CALL(f, ...) f(__VA_ARGS__)\n#define QUOTED(x) #x\nfloat one() { return 1; }\n"
      "#if __HLSL_VERSION > 2020 ? 1 / 0 : (0 ? 0 : 1)\n#define N 4\n#endif\n";
  CHECK(hlslColour("return CALL(float4, CALL(one), CALL(max, 2, -2), 3, N);", macros) == Colour{1, 2, 3, 4});
  const ir::Module module = moduleOf(hlslRequest(pixelShader(R"(assert(false, QUOTED(N + "b")); return 0;)", macros)));
  CHECK(module.functions.at(1).body.at(0).body.at(1).value.value_or(ir::Expr()).text == R"(N + "b")");
  CHECK_THAT(errorsOf("#define F(...) 1\nvoid main() {}"), ContainsSubstring("name of a macro parameter"));
}

TEST_CASE("HLSL's intrinsics are not GLSL's", "[hlsl]") {
  constexpr float kPi = std::numbers::pi_v<float>;
  CHECK(hlslColour("return float4(fmod(-3.5, 3), -3.5 % 3, frac(-0.25), round(2.5));") == Colour{-0.5, -0.5, 0.75, 2});
  CHECK(hlslColour("float zero = -(p.x - 0.5); return float4(atan2(zero, -1), atan2(-0.0, -1), sign(-0.5) / 2,"
                   "ldexp(3, 2));") == Colour{kPi, kPi, 0, 12});
  CHECK(hlslColour("float s, c, whole, e; sincos(0, s, c); float f = modf(-2.5, whole), m = frexp(8, e);"
                   "return float4(s + c, f + 10 * whole, m, e);") == Colour{1, -20.5, 0.5, 4});
  CHECK(hlslColour("return lit(0.5, 0.25, 2) + lit(-1, 1, 1);") == Colour{2, 0.5, 0.0625, 2});
  CHECK(hlslColour("return float4(countbits(7u), firstbithigh(40u), asuint(1.0) >> 23, f16tof32(f32tof16(1.5)));") ==
        Colour{3, 5, 127, 1.5});
  CHECK(hlslColour("return float4(saturate(sqrt(-p.x)), lerp(2, 4, 0.25), dot(int2(1, 2), 3), mad(2, 3, 4));") ==
        Colour{0, 2.5, 9, 10});
}

}  // namespace fragstep::testing
