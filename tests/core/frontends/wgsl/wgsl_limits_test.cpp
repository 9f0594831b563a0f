#include <string>

#include "tests/core/frontends/wgsl/checking.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

TEST_CASE("long and deep WGSL within the limits compiles", "[wgsl]") {
  CHECK(errorsOfWgslBody("x = x" + timesOver(1000, " + {0}") + ";").empty());
  CHECK(errorsOfWgslBody(timesOver(1000, "if n == {0} {{}} else ") + "{}").empty());
  CHECK(errorsOfWgslBody("x = " + timesOver(250, "sin(") + "x" + std::string(250, ')') + ";").empty());
  CHECK(errorsOfWgslBody(timesOver(250, "if x > 0 {{") + std::string(250, '}')).empty());
  // Each declaration needs the next, so they are checked in reverse.
  CHECK(errorsOfWgslBody("n = c0;", timesOver(3000, "const c{0} = c{1};") + "const c3000 = 1;").empty());
  CHECK(errorsOfWgslBody("f60();", "fn f0() {}" + timesOver(60, "fn f{1}() {{ f{0}(); f{0}(); }}")).empty());
  CHECK(errorsOfWgslBody("let p0 = &x;" + timesOver(100, "let p{1} = p{0}; *p{1} += 1;")).empty());
}

// The checker counts its work, and would report its limit if either of these took quadratic time.
TEST_CASE("a large WGSL table or call tree costs nothing more at each use", "[wgsl]") {
  CHECK(errorsOfWgslBody(timesOver(1000, "x += table[n];"), "const table = array(" + timesOver(9000, "{0}.0,") + ");")
            .empty());
  CHECK(errorsOfWgslBody(timesOver(3000, "wide(&g);"), "var<private> g: f32;" + timesOver(3000, "fn leaf{0}() {{}}") +
                                                           "fn wide(p: ptr<private, f32>) { *p = 1;" +
                                                           timesOver(3000, "leaf{0}();") + "}")
            .empty());
}

TEST_CASE("WGSL past a limit gets one error that names it", "[wgsl]") {
  const auto refuses = [](const std::string& errors, const std::string& limit) {
    CHECK_THAT(errors, ContainsSubstring("than " + limit) && !ContainsSubstring("\n"));
  };
  refuses(errorsOfWgslBody("x = " + std::string(2000, '(')), "256 deep");
  refuses(errorsOfWgslBody(std::string(2000, '{')), "256 deep");
  refuses(errorsOfWgslBody(timesOver(300, "loop {{ continuing {{")), "256 deep");
  refuses(errorsOfWgslBody(timesOver(300, "switch n {{ default {{")), "256 deep");
  refuses(errorsOfWgslBody("var a: " + timesOver(300, "array<") + "f32" + timesOver(300, ", 1>") + ";"), "256 deep");
  refuses(errorsOfWgslBody("x = " + timesOver(1100, "x + ") + "x;"), "1024 deep");
  refuses(errorsOfWgslBody("n = " + std::string(1100, '~') + "n;"), "1024 deep");
  refuses(errorsOfWgslBody("x" + timesOver(1100, ".x") + " = 1;"), "1024 deep");
  refuses(errorsOfWgslBody(timesOver(1100, "if true {{}} else ") + "{}"), "1024 deep");
  refuses(errorsOfWgslBody("let " + std::string(5000, 'a') + " = 1;"), "4096 bytes");
  refuses(errorsOfWgslBody("var a: array<f32, 9000000000>;"), "65536 numbers");
  refuses(errorsOfWgslBody("_ = array<array<vec4f, 60000>, 60000>();"), "65536 numbers");
  refuses(errorsOfWgslBody("var s: S60;", "alias S0 = f32;" + timesOver(60, "struct S{1} {{ a: S{0}, b: S{0} }}")),
          "65536 numbers");
  refuses(errorsOfWgslBody("", timesOver(9, "@group(0) @binding({0}) var<storage> a{0}: array<f32, 60000>;")),
          "524288 numbers");
  refuses(errorsOfWgslBody("", "alias A0 = f32;" + timesOver(300, "alias A{1} = array<A{0}, 1>;")), "256 deep");
  refuses(errorsOfWgslBody("", "alias S0 = f32;" + timesOver(300, "struct S{1} {{ a: S{0} }}")), "256 deep");
  refuses(errorsOfWgslBody("f300();", "fn f0() {}" + timesOver(300, "fn f{1}() {{ f{0}(); }}")), "255 deep");
}

}  // namespace fragstep::testing
