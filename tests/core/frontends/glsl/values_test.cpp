#include <memory>

#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {

namespace {

Colour colourAfter(const std::string& statements) { return colourOf("void main() { " + statements + " }"); }

// Every sampler reads this 2x2 picture, whose texels are 1 2 (bottom row) and 3 4, a tenth each in red.
Colour sampledColour(const std::string& text) {
  TextureLevel level{.width = 2, .height = 2};
  for (const float red : {0.1f, 0.2f, 0.3f, 0.4f}) level.texels.push_back({red, 0, 0, 1});
  const TextureBinding binding{std::make_shared<Texture>(ir::Dimension::Two, level, false), Filter::Nearest};
  return renderShader(withPreamble(text), {2, 2}, {}, {.textures = {binding}}).at({0, 0});
}

}  // namespace

TEST_CASE("constructors convert, spread, drop and resize", "[check]") {
  CHECK(colourAfter("color = vec4(ivec2(vec3(1.9, -1.9, 7)), bvec2(0.5, 0));") == Colour{1, -1, 1, 0});
  CHECK(colourAfter("color = vec4(mat2(3));") == Colour{3, 0, 0, 3});
  CHECK(colourAfter("mat3 m = mat3(mat2(1, 2, 3, 4)); color = vec4(m[1], m[2].z);") == Colour{3, 4, 0, 1});
  CHECK(colourAfter("color = vec4(mat2(mat3(1, 2, 3, 4, 5, 6, 7, 8, 9)));") == Colour{1, 2, 4, 5});
  CHECK(colourAfter("int i = 0; mat2 m = mat2(++i); vec2 v = vec2(++i); color = vec4(m[1].y, v, i);") ==
        Colour{1, 2, 2, 2});
  CHECK(colourAfter(
            "float a[][2] = {{1, 2}, {3, 4}, {5, 6}}; color = vec4(a[2][0], a[0][1], a.length(), a[0].length());") ==
        Colour{5, 2, 3, 2});
}

TEST_CASE("literals are read in every base and at the ends of their range", "[check]") {
  CHECK(colourAfter("color = vec4(010, 0x1F, int(0xFFFFFFFF), 1e-60);") == Colour{8, 31, -1, 0});
  CHECK(colourAfter("color = vec4(isinf(1e39), isinf(1e99999999999), .5e1f, 3.);") == Colour{1, 1, 5, 3});
}

TEST_CASE("isnan and isinf see what arithmetic makes, in constants too", "[check]") {
  CHECK(colourAfter("float z = gl_FragCoord.x - 0.5; vec2 v = vec2(z, 1) / z; color = vec4(isnan(v), isinf(v));") ==
        Colour{1, 0, 0, 1});
  CHECK(colourAfter("const float n = uintBitsToFloat(0x7FC00000u); float a[isnan(n) ? 2 : 1];"
                    "color = vec4(a.length(), n == n, n != n, n < 0.0);") == Colour{2, 0, 1, 0});
}

TEST_CASE("the derivative of a constant is the constant zero", "[check]") {
  CHECK(colourAfter("const float d = fwidth(3.0); float a[int(d) + 2]; color = vec4(d, a.length(), 0, 1);") ==
        Colour{0, 2, 0, 1});
}

TEST_CASE("a built-in's out argument is stored once, through any l-value", "[check]") {
  CHECK(colourAfter("float a[2]; int i = 0; float f = modf(-2.25, a[++i]); color = vec4(f, a[0], a[1], i);") ==
        Colour{-0.25f, 0, -2, 1});
  CHECK(colourAfter("float e; float m = frexp(12.0, e); uvec2 p; umulExtended(0x80000001u, 4u, p.x, p.y); color = "
                    "vec4(m, e, p);") == Colour{0.75f, 4, 2, 4});
}

TEST_CASE("the overload with the fewest conversions wins, and the user's before a built-in", "[check]") {
  CHECK(colourOf("float f(float a, float b) { return 1.0; } float f(int a, float b) { return 2.0; }"
                 "float floor(float x) { return 7.0; } float abs(float x) { return 9.0; }"
                 "void main() { color = vec4(f(1, 1), f(1.0, 1), floor(0.5), abs(-3)); }") == Colour{2, 1, 7, 3});
}

TEST_CASE("logical operators stop early, and a loop's test may declare", "[check]") {
  CHECK(colourAfter("int a = 0, b = 0; false && ++a > 0; true || ++a > 0; true && ++b > 0; true ^^ ++b > 0;"
                    "int n = 0; while (bool more = n < 3) n++; int m = 0; do { m++; continue; } while (m < 4);"
                    "color = vec4(a, b, n, m);") == Colour{0, 2, 3, 4});
}

TEST_CASE("gl_FragCoord follows its layout", "[check]") {
  CHECK(colourAfter("color = gl_FragCoord;") == Colour{0.5f, 0.5f, 0.5f, 1});
  CHECK(colourOf("layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;"
                 "void main() { color = vec4(gl_FragCoord.xy, dFdy(gl_FragCoord.y), gl_FrontFacing); }") ==
        Colour{0, 0, -1, 1});
}

TEST_CASE("projective, shadow and gathering accesses read the right texels", "[check]") {
  CHECK(
      sampledColour("uniform sampler2D s; void main() { int n = 0; color = vec4(textureProj(s, vec3(3, 1, 4 + n++)).r,"
                    "textureProj(s, vec4(1, 3, 9, 4)).r, textureOffset(s, vec2(0.25), ivec2(1), 0.0).r, n); }") ==
      Colour{0.2f, 0.3f, 0.4f, 1});
  CHECK(sampledColour("uniform sampler2DShadow s; void main() { color = vec4(texture(s, vec3(0.75, 0.75, 0.35)),"
                      "texture(s, vec3(0.25, 0.25, 0.35)), textureProj(s, vec4(3, 3, 1.4, 4)), shadow2D(s, vec3(0.75, "
                      "0.75, 0.5)).r); }") == Colour{1, 0, 1, 0});
  CHECK(sampledColour("uniform sampler2D s; void main() { color = textureGatherOffsets(s, vec2(0.5),"
                      "ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1))); }") ==
        Colour{0.1f, 0.2f, 0.3f, 0.4f});
}

}  // namespace fragstep::testing
