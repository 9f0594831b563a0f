#include <algorithm>

#include "tests/core/frontends/glsl/checking.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

TEST_CASE("each rule depends on the version", "[check]") {
  const auto [text, accepts, refuses] = GENERATE(table<std::string, std::string, std::string>({
      {"float x = 1;", "120", "110"},
      {"float x = 1;", "460", "320 es"},
      {"uint x = 1;", "400", "330"},
      {"float x = 1.0f;", "300 es", "100"},
      {"uint x;", "300 es", "100"},
      {"float uint;", "120", "130"},
      {"float sample;", "330", "400"},
      {"int x = 7 % 2;", "300 es", "100"},
      {"int x = ~1;", "130", "120"},
      {"void f() { switch (1) { default: break; } }", "300 es", "100"},
      {"float a[2] = float[](1.0, 2.0);", "300 es", "100"},
      {"void f() { float a[2], b[2]; a = b; }", "300 es", "100"},
      {"float a[2][2];", "310 es", "300 es"},
      {"float a[];", "330", "300 es"},
      {"vec2 v = {1.0, 2.0};", "420", "320 es"},
      {"vec2 v = (1.0).xx;", "420", "300 es"},
      {"int n = vec2(0).length();", "310 es", "300 es"},
      {"mat2x3 m;", "300 es", "100"},
      {"mat2 m = mat2(mat3(1.0));", "100", "110"},
      {"uniform float u = 1.0;", "120", "300 es"},
      {"uniform float u; float g = u;", "330", "300 es"},
      {"void f(float x) { const float y = x; }", "420", "320 es"},
      {"const int n = (1, 2);", "100", "300 es"},
      {"varying vec2 uv;", "100", "300 es"},
      {"in vec2 uv;", "300 es", "100"},
      {"void main() { gl_FragColor = vec4(1); }", "100", "300 es"},
      {"void main() { gl_FragDepth = 0.0; }", "300 es", "100"},
      {"uniform sampler2D s; void f() { texture2D(s, vec2(0)); }", "100", "300 es"},
      {"uniform sampler2D s; void f() { texture(s, vec2(0)); }", "300 es", "100"},
      {"uniform sampler2D s; void f() { textureGather(s, vec2(0)); }", "310 es", "300 es"},
      {"uniform sampler3D s;", "330", "300 es"},
      {"void f() { dFdx(1.0); }", "110", "100"},
      {"void f() { dFdxCoarse(1.0); }", "450", "440"},
      {"bool b = isnan(1.0);", "300 es", "100"},
      {"float sin(float x) { return x; }", "330", "300 es"},
      {"void f(int x) { int x; }", "100", "300 es"},
      {"void f() { for (int i = 0; i < 1; i++) { int i; } }", "100", "300 es"},
      {"struct A { struct B { int x; } b; };", "110", "300 es"},
      {"uniform Block { float x; };", "140", "130"},
      {"in Block { float x; } inputs;", "150", "300 es"},
      {"struct S { float x; }; in S s;", "150", "140"},
      {"void f(highp in float x) {}", "420", "330"},
      {"void f(out float x[2]) {}", "120", "110"},
      {"void f(float) {}", "300 es", "330"},
      {"void f() { switch (1) { case 0: } }", "450", "300 es"},
      {"const float x = abs(-1.0);", "120", "110"},
      {"float lowp;", "110", "100"},
      {"float packed;", "140", "130"},
      {"float iimage2D;", "120", "130"},
      {"float a[(1, 2)];", "100", "120"},
      {"lowp float f(); float f() { return 1.0; }", "330", "300 es"},
      {"void f(float a, float b) {} void f(float a, int b) {} void g() { f(1, 1); }", "400", "330"},
      {"in vec2 v; void f() { interpolateAtCentroid(v.x); }", "440", "400"},
      {"out vec4 c[2][2]; void main() { c[1][1] = vec4(1); }", "430", "310 es"},
  }));
  CAPTURE(text, accepts, refuses);
  CHECK(errorsIn(accepts, text).empty());
  CHECK(errorsIn(refuses, text).starts_with("2: "));
  CHECK(errorsOf(text).empty());
}

TEST_CASE("no version allows these", "[check]") {
  const std::string text = GENERATE(
      as<std::string>{}, "in int n;", "in bool b;", "out mat2 m;", "sampler2D s;", "void v;", "float gl_Mine;",
      "uniform sampler2D s, t; void f() { s = t; }",
      "uniform sampler2D s; void f(ivec2 o) { textureOffset(s, vec2(0), o); }",
      "uniform samplerCube s; void f() { texelFetch(s, ivec3(0), 0); }", "void f() { vec2 v; v.xx = v; }",
      "void f() { vec2 v; v[2] = 0.0; }", "void f() { int i; i += 1.0; }", "void f() { vec2 v; v *= mat3x2(1); }",
      "void f() { continue; }", "const float c = noise1(1.0);",
      "out vec4 c; void main() { c = vec4(0); gl_FragColor = c; }", "void main() { gl_FragData[8] = vec4(0); }",
      "layout(locaton = 0) out vec4 c;", "highp mediump float x;", "mediump bool b;");
  CAPTURE(text);
  CHECK(errorsIn("450", text).starts_with("2: "));
}

TEST_CASE("a qualifier must suit what it is written on", "[check]") {
  const auto [wrong, right] = GENERATE(table<std::string, std::string>({
      {"struct S { int n[2]; }; in S s;", "struct S { int n[2]; }; flat in S s;"},
      {"in B { float x; uint n; };", "in B { float x; flat uint n; };"},
      {"flat out vec4 c;", "flat in vec4 c;"},
      {"smooth varying float x;", "centroid varying float x;"},
      {"sample centroid in float x;", "sample in float x;"},
      {"uniform B { sample float x; };", "in B { sample float x; };"},
      {"invariant uniform float x;", "invariant out float x;"},
      {"layout(std140) uniform vec4 x;", "layout(std140) uniform;"},
      {"uniform B { layout(std140) mat2 m; };", "uniform B { layout(row_major) mat2 m; };"},
      {"uniform B { sampler2D s; };", "struct B { sampler2D s; };"},
      {"uniform B { float x; }; float B;", "uniform B { float x; } B;"},
      {"layout(index = 1) out vec4 c;", "layout(location = 0, index = 1) out vec4 c;"},
      {"layout(origin_upper_left) in vec4 p;", "layout(origin_upper_left) in vec4 gl_FragCoord;"},
      {"vec4 p = gl_FragCoord; in vec4 gl_FragCoord;", "in vec4 gl_FragCoord; vec4 p = gl_FragCoord;"},
      {"in vec4 gl_FragCoord; layout(pixel_center_integer) in vec4 gl_FragCoord;",
       "in vec4 gl_FragCoord; in vec4 gl_FragCoord;"},
      {"uniform float gl_ClipDistance[2];", "in float gl_ClipDistance[2];"},
      {"float x; void f() { precise x; }", "void f() { float x; precise x; }"},
      {"highp struct S { float x; };", "struct S { highp float x; };"},
      {"uniform float u; void f() { interpolateAtSample(u, 0); }",
       "in float u[2]; void f() { interpolateAtSample(u[1], 0); }"},
  }));
  CAPTURE(wrong, right);
  CHECK(errorsIn("450", wrong).starts_with("2: "));
  CHECK(errorsIn("450", right).empty());
}

TEST_CASE("the compatibility profile has its macro and matrices", "[check]") {
  const std::string text = "\n#if GL_compatibility_profile\nmat4 m = gl_TextureMatrixInverse[1];\n#endif\nmat4 n = m;";
  CHECK(errorsIn("150 compatibility", text).empty());
  CHECK(errorsIn("150 core", text).starts_with("6: "));
}

TEST_CASE("an extension brings its feature to an older version", "[check]") {
  CHECK(errorsIn("100", "void f() { fwidth(1.0); }") == "2: 'fwidth' needs GLSL ES 3.00, but this is GLSL ES 1.00");
  CHECK(errorsIn("100\n#extension GL_OES_standard_derivatives : enable", "void f() { fwidth(1.0); }").empty());
  CHECK(errorsIn("330\n#extension GL_ARB_arrays_of_arrays : require", "float a[2][3];").empty());
  CHECK(errorsIn("310 es\n#extension GL_EXT_shader_implicit_conversions : enable", "float x = 1;").empty());
}

TEST_CASE("ES needs a precision for floats, and says so once", "[check]") {
  CHECK(errorsOf("#version 100\nvec2 a;\nfloat b;") ==
        "2: 'vec2' has no precision; put 'precision mediump float;' at the top, or give it one");
  CHECK(errorsOf("#version 100\nint i; lowp float f; uniform sampler2D s;").empty());
  CHECK(errorsOf("#version 100\nvoid f() { precision lowp float; float a; }\nfloat b;").starts_with("3: "));
}

TEST_CASE("text without a version is read leniently", "[check]") {
  CHECK(errorsOf(R"(
    uniform sampler2D texture;
    uniform float time;
    varying vec2 uv;
    in vec4 tint;
    out vec4 finalColor;
    float phase = time * 2;
    const float wave = sin(time);
    float round(float x) { return floor(x + 0.5f); }
    float length(float x, float y) { return length(vec2(x, y)); }
    void main() {
      float sample = 1, flat = 2, half = 0.5, input = gl_TexCoord[1].x;
      finalColor = texture2D(texture, uv) * texture(texture, uv) * round(sample + flat * half + input) * gl_Color;
    })")
            .empty());
}

TEST_CASE("a host accepts habits of WebGL 1 and lets the shader replace its names", "[check]") {
  const ir::Module module = moduleOf(hostedRequest(R"(
    uniform float iTime;
    float start = iTime;
    float result = 1.0;
    float round(float x) { return floor(x + 0.5); }
    void mainImage(out vec4 c, vec2 p) { float sample = round(start); c = vec4(sample * result); })"));
  CHECK(std::ranges::count(module.variables, "iTime", &ir::Variable::name) == 1);
  CHECK(errorsOf(hostedRequest("void mainImage(out vec4 c, vec2 p) { float x = 1; }")).starts_with("1: "));
}

TEST_CASE("the body of a loop cannot declare the names of the loop's head again", "[check]") {
  const std::string head =
      GENERATE(as<std::string>{}, "while (bool b = false)", "for (int b = 0; b < 1; b++)", "for (; bool b = false;)");
  const auto errors = [&](std::string_view version, std::string_view body) {
    return errorsIn(version, fmt::format("void main() {{ {} {} }}", head, body));
  };
  for (const std::string_view version : {"100", "130", "300 es", "460"}) {
    CAPTURE(head, version);
    CHECK(errors(version, "float b = 1.0;").starts_with("2: 'b' is already declared"));
    CHECK(errors(version, "{ float b = 1.0; }").empty() == (version == "100"));
    CHECK(errors(version, "{ { float b = 1.0; } }").empty());
    CHECK(errors(version, "if (true) float b = 1.0;").empty());
    CHECK(errors(version, "float c = 1.0; float b = 1.0, c = 2.0;").empty());
  }
}

TEST_CASE("the body of a do loop is a scope, and SkSL's for loop has a single scope", "[check]") {
  CHECK(errorsIn("330", "void main() { int i = 0; do float i = 1.0; while (i > 0); }").empty());
  CHECK(errorsOf("half4 main(float2 p) { for (int i = 0; i < 2; i++) { int i = 1; } return half4(1); }", Language::Sksl)
            .starts_with("1: 'i' is already declared"));
}

}  // namespace fragstep::testing
