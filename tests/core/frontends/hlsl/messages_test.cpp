#include "tests/core/frontends/hlsl/hlsl_shader.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

TEST_CASE("a mistake in HLSL gets one message, with its cure", "[hlsl]") {
  CHECK(hlslErrors("return mix(p, p, 1);") == "1: unknown function 'mix'; HLSL calls it 'lerp'");
  CHECK(hlslErrors("vec2 v = p.xy; return v.x;") == "1: unknown type 'vec2'; HLSL calls it 'float2'");
  CHECK_THAT(hlslErrors("return mod(p, 1);"), ContainsSubstring("'x - y * floor(x / y)'"));
  CHECK(hlslErrors("return float4(1);") ==
        "1: 'float4' has 4 components, but is given 1; '(float4)x' fills them all with x");
  CHECK(hlslErrors("return p.xyz;") == "1: the value returned must be 'float4', but this is 'float3'");
  CHECK(hlslErrors("g = 1; return g;", "float g;") ==
        "1: cannot assign to 'g', because a global that is not 'static' is a uniform");
  CHECK_THAT(hlslErrors("float a[n]; return 0;", "const int n = 2;"), ContainsSubstring("unless it is 'static const'"));
  CHECK_THAT(hlslErrors("if (p > 0) return 1; return 0;"), ContainsSubstring("use 'any' or 'all'"));
  CHECK_THAT(hlslErrors("float3x3 m = 0; return p * m;"), ContainsSubstring("'mul(a, b)'"));
  CHECK_THAT(hlslErrors("return f(1);", "float f(float x) { return f(x); }"), ContainsSubstring("recurs"));
  CHECK(hlslErrors("float a = 1\nfloat bright = a;\nreturn brigth;") ==
        "1: expected ';' before 'float'\n3: unknown variable 'brigth'; did you mean 'bright'?");
}

TEST_CASE("what HLSL leaves out is refused by name, where the entry point reaches it", "[hlsl]") {
  struct Refused {
    std::string_view globals;
    std::string_view body;
    std::string_view reason;
  };
  for (const Refused& one : std::initializer_list<Refused>{
           {"RWTexture2D<float> u;", "u[p.xy] = 1;", "'RWTexture2D' cannot be used: writable storage"},
           {"", "uint n; InterlockedAdd(n, 1);", "'InterlockedAdd' cannot be used: atomics"},
           {"struct S { double d; }; S s;", "s.d;", "'double' cannot be used: 64-bit"},
           {"", "float16_t h = 1;", "'float16_t' cannot be used: true 16-bit"},
           {"", "WaveActiveSum(p);", "'WaveActiveSum' cannot be used: wave operations"},
           {"groupshared float g;", "g;", "only pixel and vertex shaders"},
           {"", "Texture2D t = ResourceDescriptorHeap[0];", "descriptor heaps"}}) {
    const std::string globals = fmt::format("{} void f(float4 p) {{ {} }}", one.globals, one.body);
    CAPTURE(globals);
    CHECK(hlslErrors("return 0;", globals).empty());
    CHECK_THAT(hlslErrors("f(p); return 0;", globals), ContainsSubstring(std::string(one.reason)));
  }
  CHECK(hlslErrors("return 0;", "interface I { float f(); };") == "1: interfaces are not supported");
  CHECK(hlslErrors("return 0;", "struct S { uint a : 3; };") == "1: bit fields are not supported");
  CHECK(hlslErrors("return 0;", "struct S { S operator+(S b) { return b; } };") ==
        "1: overloaded operators are not supported");
  CHECK(errorsOf(hlslRequest("[numthreads(1, 1, 1)] void main() {}")) ==
        "1: 'main' is a compute shader, and only pixel and vertex shaders are supported");
}

TEST_CASE("long and deep HLSL within the limits compiles", "[hlsl]") {
  const auto compiles = [](const std::string& body, const std::string& globals = "") {
    return verifiedProgram(hlslRequest(pixelShader("float x = p.x; " + body + " return x;", globals))) != nullptr;
  };
  CHECK(compiles("x = x" + timesOver(1000, " + {0}") + ";"));
  CHECK(compiles(timesOver(1000, "if (x == {0}) x = {1}; else ") + "x = 0;"));
  CHECK(compiles("x = " + timesOver(1000, "x == {0} ? x++ : ") + "0;"));
  CHECK(compiles("x = " + timesOver(500, "(uint)(float3)") + "x;"));
  CHECK(compiles("x = " + timesOver(250, "t[") + "0" + timesOver(250, "].xy") + ";", "Texture2D t;"));
  CHECK(compiles(timesOver(250, "if (x > 0) {{") + timesOver(250, "}}")));
  CHECK(compiles(timesOver(5000, "float v{0} = x;\n")));
}

TEST_CASE("HLSL past a limit gets one error that names it", "[hlsl]") {
  const auto refuses = [](const std::string& errors, std::string_view limit) {
    CAPTURE(errors);
    CHECK(errors.find(limit) != std::string::npos);
    CHECK(errors.find('\n') == std::string::npos);
  };
  const auto ofGlobals = [](const std::string& globals) { return hlslErrors("return 0;", globals); };
  for (const char* opening : {"(", "{{", "for (;;) ", "p[", "sizeof(", "vector<", "struct {{"})
    refuses(hlslErrors(timesOver(2000, opening)), "256 deep");
  for (const char* link : {"p + ", "p = ", "!", "(int)", "p ? p : ", "if (true) ; else "})
    refuses(hlslErrors(timesOver(2000, link) + "p;"), "1024 deep");
  refuses(hlslErrors("float a[] = " + std::string(2000, '{')), "256 deep");
  refuses(ofGlobals(timesOver(2000, "namespace n {{")), "256 deep");
  refuses(ofGlobals("float a[2000000000];"), "65536 numbers");
  refuses(ofGlobals("float a" + timesOver(300, "[1]") + ";"), "256 deep");
  refuses(ofGlobals(timesOver(20, "static float a{0}[60000];")), "524288 numbers");
  refuses(ofGlobals("struct S0 { int x; };" + timesOver(300, "struct S{1} {{ S{0} a; }};")), "256 deep");
  refuses(ofGlobals("struct S0 {};" + timesOver(60, "struct S{1} {{ S{0} a, b; }};")), "65536 numbers");
  refuses(ofGlobals("struct E {}; E a[60000][60000];"), "65536 numbers");
  refuses(ofGlobals("struct E {};" + timesOver(100, "E a{0}[60000];")), "4000000 parts");
  refuses(ofGlobals("struct S0 {};" + timesOver(100, "struct S{1} : S{0} {{}};")), "32 deep");
  refuses(ofGlobals(timesOver(257, "void f(int a[{1}]) {{}}")), "256 overloads");
  refuses(hlslErrors("f(p); return 0;",
                     "template <class T> struct W { T v; }; template <class T> void f(T x) { f((W<T>)0); }"),
          "32 deep");
  refuses(ofGlobals("template <int N> struct S { S<N + 1> inner; }; S<0> s;"), "32 deep");
  refuses(errorsOf(hlslRequest("float4 main(float a[2000] : A) : SV_Target { return 0; }")), "1024 numbers");
  refuses(ofGlobals("#define M0 ;\n" + timesOver(300, "#define M{1} M{0}\n") + "M300"), "256");
}

}  // namespace fragstep::testing
