#include "tests/core/frontends/glsl/checking.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

TEST_CASE("a compile reports each mistake once, in the order of the text", "[check]") {
  CHECK(errorsIn("300 es", R"(out vec4 color; void main() {
    float gain = 1;
    vec3 tint = vec3(gain) + ;
    float level = gian * 2.0 + gian;
    color = vec4(tint, level)
    color.q = color.xg;
  })") ==
        "3: the value of 'gain' must be 'float', but this is 'int'; write '1.0'\n"
        "4: expected an expression before ';'\n"
        "5: unknown name 'gian'; did you mean 'gain'?\n"
        "6: expected ';' before 'color'\n"
        "7: a swizzle cannot mix letters from 'xyzw' and 'rgba'");
}

TEST_CASE("one syntax error gives one message", "[check]") {
  const std::string text =
      GENERATE(as<std::string>{}, "float f(float x) { return x\n}\nvoid main() { f(1.0); }",
               "float f(float x) { if (x > 0.0) { return x; return 0.0; }\nvoid main() { f(1.0); }",
               "float f(float x y) { return x; }\nvoid main() { f(1.0); }",
               "struct S { float a; }\nvoid main() { S s; s.a = 1.0; }",
               "void main() { float x = 0.0; for (int i = 0; i < 3 i++) { x += 1.0; } x = 2.0; }",
               "void main() { float x = 0.0; if (x > 0.0 { x = 1.0; } else { x = 2.0; } }",
               "void main() { float x = 0.0; } x = 1.0; x = 2.0; }", "void main() { float x = 1.0 @ 2.0; x = x; }",
               "void main() { float x = sin(1.0; x = x; }", "void main() {");
  const std::string errors = errorsIn("330", text);
  CAPTURE(text, errors);
  CHECK(!errors.empty());
  CHECK(errors.find('\n') == std::string::npos);
}

TEST_CASE("a misspelt function, type or member gets a suggestion", "[check]") {
  CHECK_THAT(errorsIn("330", "float x = smoothstpe(0.0, 1.0, 0.5);"), ContainsSubstring("did you mean 'smoothstep'?"));
  CHECK_THAT(errorsIn("330", "flaot x; float y = x;"), ContainsSubstring("did you mean 'float'?"));
  CHECK(errorsIn("330", "struct Ray { vec3 origin; } r; vec3 o = r.orign;") ==
        "2: 'Ray' has no member 'orign'; did you mean 'origin'?");
}

TEST_CASE("a call that does not fit says what would", "[check]") {
  CHECK(errorsIn("300 es", "void f(vec2 p, float t) {} void main() { f(vec2(0), 2); }") ==
        "2: argument 2 of 'f' must be 'float', but this is 'int'; write '2.0'");
  CHECK(errorsIn("330", "uniform sampler2D s; void main() { texture(s, vec3(0)); }") ==
        "2: 'texture' cannot take (sampler2D, vec3); it takes (sampler2D, vec2)");
  CHECK_THAT(errorsIn("330", "void main() { 1.0 % 2.0; }"), ContainsSubstring("use 'mod'"));
}

TEST_CASE("recursion is an error at the call, even where it never runs", "[check]") {
  CHECK(errorsIn("300 es", "void f() {\nf(); }") == "3: recursion is not allowed: f -> f");
  CHECK(errorsIn("100", "void g();\nvoid f() { g(); }\nvoid g() { f(); }\nvoid main() { f(); }") ==
        "4: recursion is not allowed: f -> g -> f");
  CHECK(errorsIn("330", "void main() { return; main(); }") == "2: recursion is not allowed: main -> main");
  CHECK(errorsIn("330", "float f(int x) { return 1.0; } float f(float x) { return f(1); }").empty());
}

TEST_CASE("a function that can run must be defined", "[check]") {
  CHECK(errorsIn("330", "void f();\nvoid main() { f(); }") == "3: 'void f()' is declared but never defined");
  CHECK(errorsIn("330", "float f(); void g() { f(); } void main() {}").empty());
  CHECK(errorsIn("330", "void f(); void main() { if (1 > 2) f(); else if (true) ; else f(); return; f(); }").empty());
}

TEST_CASE("what is left out is refused by name", "[check]") {
  const auto [text, name] = GENERATE(table<std::string, std::string>({
      {"double d;", "doubles are not supported"},
      {"float f = float(1.0lf);", "doubles are not supported"},
      {"uniform image2D picture;", "images are not supported"},
      {"layout(rgba8, binding = 0) uniform image2D picture;", "images are not supported"},
      {"uniform atomic_uint count;", "atomics are not supported"},
      {"buffer Data { float x[]; };", "storage buffers are not supported"},
      {"layout(location = 1, component = 2) out vec2 rest;", "'component' are not supported"},
      {"subroutine void Kind();", "subroutines are not supported"},
      {"uniform sampler2DMS s;", "multisample textures are not supported"},
      {"void main() { gl_Position = vec4(0); }", "'gl_Position' is only for vertex shaders"},
  }));
  const std::string errors = errorsIn("450", text);
  CHECK_THAT(errors, ContainsSubstring(name));
  CHECK(errors.find('\n') == std::string::npos);
}

TEST_CASE("a format is checked against its arguments", "[check]") {
  const auto errors = [](std::string_view call) {
    return errorsIn("300 es", fmt::format("void main() {{ {}; }}", call));
  };
  CHECK(errors(R"(printf("%5.2f %v3f %d%% %x", 1.0, vec3(0), 2, 3u))").empty());
  CHECK(errors(R"(assert(true); assert(1 < 2, "order"); debugPrintfEXT("here"))").empty());
  CHECK(errors(R"(printf("%f", vec3(0)))") == "2: '%f' cannot print 'vec3'; use '%v3f'");
  CHECK(errors(R"(printf("%f %f", 1.0))") == "2: the format has 2 conversions, but is given 1 value");
  CHECK_THAT(errors(R"(printf("%s", 1))"), ContainsSubstring("'%s' is not a conversion"));
  CHECK(errors("assert(1)") == "2: a condition must be 'bool', but this is 'int'");
  CHECK(errorsIn("300 es", "void assert(int x) {} void main() { assert(1); }").empty());
}

TEST_CASE("a fault that shows in a host's wrapper is told in the user's terms", "[check]") {
  CHECK(errorsOf(hostedRequest("void other() {}")) ==
        "1: the shader must define 'mainImage(vec4, vec2)', which its host calls");
  CHECK(errorsOf(hostedRequest("\nvoid mainImage(out vec3 c, vec2 p) {}")) ==
        "2: the host calls 'mainImage' with (vec4, vec2), which does not fit this declaration");
  CHECK(errorsOf(hostedRequest("\nvoid mainImage(out vec4 c, vec2 p) {\n")) == "2: this '{' has no '}' to close it");
}

TEST_CASE("a file without an entry point compiles with a warning", "[check]") {
  CompileRequest request = requestFor("float f() { return 1.0; }");
  const CompileResult result = compile(request);
  CHECK(result.ok());
  CHECK(result.module.entry == ir::kNone);
  CHECK(result.diagnostics.all().size() == 1);
  request.entry = "paint";
  CHECK(errorsOf(request) == "1: there is no function 'paint' to be the entry point");
}

}  // namespace fragstep::testing
