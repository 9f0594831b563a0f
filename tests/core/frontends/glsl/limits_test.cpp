#include "tests/core/frontends/glsl/checking.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

namespace {

std::string errorsOfBody(const std::string& body) { return errorsOf("float x; void main() { " + body + " }"); }

}  // namespace

TEST_CASE("long and deep text within the limits compiles", "[check]") {
  CHECK(errorsOfBody("x = x" + timesOver(1000, " + {0}") + ";").empty());
  CHECK(errorsOfBody(timesOver(1000, "if (x == {0}) x = {1}; else ") + "x = 0;").empty());
  CHECK(errorsOfBody("x = " + timesOver(1000, "x == {0} ? {1} : ") + "0;").empty());
  CHECK(errorsOfBody("x = " + timesOver(250, "sin(") + "x" + timesOver(250, ")") + ";").empty());
  CHECK(errorsOfBody(timesOver(250, "if (x > 0) {{") + timesOver(250, "}}")).empty());
  CHECK(errorsOfBody(timesOver(20'000, "float v{0} = x;\n")).empty());
  CHECK(
      errorsOf("void f0() {}" + timesOver(60, "void f{1}() {{ f{0}(); f{0}(); }}") + "void main() { f60(); }").empty());
}

TEST_CASE("text past a limit gets one error that names it", "[check]") {
  const auto refuses = [](const std::string& errors, std::string_view limit) {
    CAPTURE(errors);
    CHECK(errors.find(fmt::format("more than {}", limit)) != std::string::npos);
    CHECK(errors.find('\n') == std::string::npos);
  };
  refuses(errorsOfBody("x = " + std::string(200'000, '(')), "256 deep");
  refuses(errorsOfBody(std::string(2000, '{')), "256 deep");
  refuses(errorsOfBody("float a[] = " + std::string(2000, '{')), "256 deep");
  refuses(errorsOfBody(timesOver(2000, "for (;;) ")), "256 deep");
  refuses(errorsOfBody(timesOver(2000, "x[")), "256 deep");
  refuses(errorsOfBody(timesOver(2000, "x + ") + "x;"), "1024 deep");
  refuses(errorsOfBody(timesOver(2000, "x = ") + "x;"), "1024 deep");
  refuses(errorsOfBody(std::string(2000, '!') + "x;"), "1024 deep");
  refuses(errorsOfBody("x" + timesOver(2000, ".x") + ";"), "1024 deep");
  refuses(errorsOfBody(timesOver(2000, "if (x > 0) ; else ") + ";"), "1024 deep");
  refuses(errorsOfBody("float a[2000000000];"), "65536 numbers");
  refuses(errorsOfBody(timesOver(20, "float a{0}[60000];")), "524288 numbers");
  refuses(errorsOf("struct S0 { int x; };" + timesOver(60, "struct S{1} {{ S{0} a, b; }};")), "65536 numbers");
  refuses(errorsOf("struct S0 { int x; };" + timesOver(300, "struct S{1} {{ S{0} a; }};")), "256 deep");
  refuses(errorsOf("void f0() {}" + timesOver(2000, "void f{1}() {{ f{0}(); }}") + "void main() { f2000(); }"),
          "256 deep");
  refuses(errorsOf(timesOver(257, "void f(int a[{1}]) {{}}")), "256 overloads");
}

TEST_CASE("SkSL keeps to Skia's own limits and reserved names", "[check][sksl]") {
  const auto structs = [](int depth) {
    return errorsOf("struct S0 { int x; };" + timesOver(depth - 1, "struct S{1} {{ S{0} a; }};"), Language::Sksl);
  };
  CHECK(structs(8).empty());
  CHECK(structs(9).find("more than 8 deep") != std::string::npos);
  const auto calls = [](int depth) {
    return errorsOf("void f0() {}" + timesOver(depth - 1, "void f{1}() {{ f{0}(); }}"), Language::Sksl);
  };
  CHECK(calls(50).empty());
  CHECK(calls(51).find("more than 50 deep") != std::string::npos);
  for (const char* text : {"float packed;", "float sampler2D;", "struct S { int x; }; S;"}) {
    CHECK(errorsOf(text, Language::Sksl).starts_with("1: "));
  }
}

TEST_CASE("a shader cut short anywhere is refused or sound", "[check]") {
  const std::string text = R"(#version 450
    layout(location = 0) out vec4 c; uniform B { mat2 m; } b; struct S { float f[2]; };
    float f(inout S s, const in int i) { switch (i) { case 0: return s.f[i]++; default: break; } return 0.5; }
    void main() { S s = {{1, 2}}; for (int i = 0; i < 2; ++i) do c.x += i > 0 ? f(s, i) : b.m[0].y; while (false); })";
  REQUIRE(errorsOf(text).empty());
  for (std::size_t length = 0; length < text.size(); ++length) {
    const std::string cut = text.substr(0, length);
    CAPTURE(cut);
    const bool unfinished = cut.find("main") != std::string::npos;
    CHECK((!errorsOf(cut).empty() || !unfinished));
  }
}

}  // namespace fragstep::testing
