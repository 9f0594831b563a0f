#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {

TEST_CASE("the side effects of an l-value happen once", "[semantics]") {
  CHECK(colourOf(R"(struct S { mat3 m; };
    void main() {
      S a[2] = S[](S(mat3(1)), S(mat3(2)));
      int i = 1, j = 0;
      a[i--].m[j++].zx += vec2(10, 20);
      color = vec4(a[1].m[0], i * 10 + j);
    })") == Colour{22, 0, 10, 1});
}

TEST_CASE("an index into a swizzle picks the swizzled component", "[semantics]") {
  const Frame frame = renderShader(withPreamble(R"(void main() {
      color = vec4(1, 2, 3, 4);
      color.wzx[int(gl_FragCoord.x)] *= 10.0;
    })"),
                                   {3, 1});
  CHECK(frame.at({0, 0}) == Colour{1, 2, 3, 40});
  CHECK(frame.at({1, 0}) == Colour{1, 2, 30, 4});
  CHECK(frame.at({2, 0}) == Colour{10, 2, 3, 4});
}

TEST_CASE("each call sees the long array that it was given, constant or not", "[semantics]") {
  const Frame frame = renderShader(withPreamble(R"(const int squares[6] = int[](0, 1, 4, 9, 16, 25);
    int at(int a[6], int i) { return a[i]; }
    int passedOn(inout int a[6], int i) { return at(a, at(squares, i) - 2); }
    int doubled(int a[6], int i) { if (i > 1) a[i] *= 2; return at(a, i); }
    void main() {
      int x = int(gl_FragCoord.x);
      int own[6] = int[](x, x, x + 10, x, x, x);
      int sum = 0;
      for (int turn = 0; turn < 2; ++turn) sum += x > turn ? at(squares, x) : at(own, x + 2);
      int copy[6] = squares;
      color = vec4(sum, passedOn(own, x), passedOn(copy, x) + copy[x], doubled(squares, x));
    })"),
                                   {3, 1});
  CHECK(frame.at({0, 0}) == Colour{10 + 10, 0, 0, 0});
  CHECK(frame.at({1, 0}) == Colour{1 + 1, 1, 0 + 1, 1});
  CHECK(frame.at({2, 0}) == Colour{4 + 4, 12, 4 + 4, 8});
}

TEST_CASE("each lane indexes a long array for itself, and out of range clamps", "[semantics]") {
  const Frame frame = renderShader(withPreamble(R"(const int squares[6] = int[](0, 1, 4, 9, 16, 25);
    void main() {
      int i = int(gl_FragCoord.x) - 1;
      int marks[6];
      marks[i] = 7;
      color = vec4(squares[i], marks[0], marks[2], marks[5]);
    })"),
                                   {9, 1});
  CHECK(frame.at({0, 0}) == Colour{0, 7, 0, 0});
  CHECK(frame.at({3, 0}) == Colour{4, 0, 7, 0});
  CHECK(frame.at({8, 0}) == Colour{25, 0, 0, 7});
}

TEST_CASE("a temporary can be indexed", "[semantics]") {
  CHECK(colourOf(R"(void main() {
      int i = int(gl_FragCoord.x) + 1;
      color = vec4((mat2(1, 2, 3, 4) * 2.0)[i].yx, mat2(mat3(5, 6, 0, 7, 8, 0, 0, 0, 9))[i]);
    })") == Colour{8, 6, 7, 8});
}

TEST_CASE("a store reads all of its value before it writes", "[semantics]") {
  CHECK(colourOf("void main() { color = vec4(1, 2, 3, 4); color.xyz = color.zxy; }") == Colour{3, 1, 2, 4});
}

TEST_CASE("increments give the old or the new value, and operands run left to right", "[semantics]") {
  CHECK(colourOf("void main() { int i = 1; color = vec4(i++, i, ++i, i + (i = 10)); }") == Colour{1, 2, 3, 13});
}

}  // namespace fragstep::testing
