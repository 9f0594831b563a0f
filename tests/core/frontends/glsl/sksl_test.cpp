#include <bit>
#include <map>
#include <memory>

#include "core/bytecode/bytecode.h"
#include "interpreter/engine/machine/run.h"
#include "interpreter/pipeline/run_pixel.h"
#include "tests/core/frontends/glsl/checking.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

namespace {

using ChildFiles = std::map<std::string, std::string, std::less<>>;

CompileRequest effectRequest(std::string_view text, const ChildFiles& children = {}) {
  CompileRequest request = requestFor(text, Language::Sksl);
  request.resolveChild = [children](std::string_view name) -> std::optional<SourceFile> {
    const auto child = children.find(name);
    if (child == children.end()) return std::nullopt;
    return SourceFile{.name = child->first, .text = child->second};
  };
  return request;
}

// The colour of pixel (1, 0), with each uniform at its default.
Colour effectColour(std::string_view text, const ChildFiles& children = {}, Bindings bindings = {}) {
  const auto module = std::make_shared<const ir::Module>(moduleOf(effectRequest(text, children)));
  const auto program = bytecode::generate(module);
  for (const ir::Variable& variable : module->variables) {
    if (variable.storage != ir::Storage::Uniform) continue;
    const std::size_t end = bindings.uniforms.size() + variable.type.slots();
    bindings.uniforms.insert(bindings.uniforms.end(), variable.knownValue.begin(), variable.knownValue.end());
    bindings.uniforms.resize(end);
  }
  return runPixel(Executable(program), bindings, {}, {2, 2}, {1, 0}).colours[laneOf({1, 0})];
}

Colour effectReturning(std::string_view expression) {
  return effectColour(fmt::format("half4 main(float2 p) {{ return {}; }}", expression));
}

}  // namespace

TEST_CASE("SkSL has its own types, swizzles, literals and intrinsics", "[check][sksl]") {
  CHECK(effectReturning("p.yx01") == Colour{0.5f, 1.5f, 0, 1});
  CHECK(effectReturning("p.x.1x0x") == Colour{1, 1.5f, 0, 1.5f});
  CHECK(effectReturning("half4(1, 2, 3, 4).BRTL") == Colour{4, 3, 2, 1});
  CHECK(effectReturning("half4(1 / 2, p.x * 2, max(1, 2) + 0.5, -4294967295)") == Colour{0, 3, 2.5f, -4294967296.0f});
  CHECK(effectReturning("float4(float2x2(half4(1, 2, 3, 4)) * 2)") == Colour{2, 4, 6, 8});
  CHECK(effectReturning("saturate(unpremul(half4(0.25, 1, -1, 0.5)))") == Colour{0.5f, 1, 0, 0.5f});
  CHECK(effectColour("int f(half x) { return 1; } int f(float x) { return 2; }"
                     "half4 main(float2 p) { half h = 0; return half4(f(h), f(p.x), f(h * 2), f(h * p.x)); }") ==
        Colour{1, 2, 1, 2});
}

TEST_CASE("a call inside its own argument keeps the outer arguments", "[check][sksl]") {
  CHECK(effectColour("noinline float f(float a, float b) { return a - b; }"
                     "half4 main(float2 p) { return half4(f(10, f(p.x, p.y)), f(f(8, 1), f(4, 2)), 0, 1); }") ==
        Colour{9, 5, 0, 1});
}

TEST_CASE("SkSL refuses what Skia does", "[check][sksl]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"void f(int i) { float x = i; }", "convert it with 'float(...)'"},
      {"float x = 1.0f;", "the suffix 'f' is not part of SkSL"},
      {"float2 v = float2(float4(1));", "'float2' needs 2 components"},
      {"int f(bool b) { if (b) return 1; }", "can end without returning"},
      {"int f(int i) { switch (i) { case 0: break; default: return 1; } }", "can end without returning"},
      {"void f(out float x) {}", "never assigns"},
      {"float x = 1 / (2 - 2);", "division by zero"},
      {"void f() { if (true) int x; }", "needs braces"},
      {"void f() { discard; }", "'discard' is not part of SkSL"},
      {"uniform bool b;", "cannot be a bool"},
      {"uniform float u; float g = u;", "must be a constant expression"},
      {"layout(color) uniform float2 c;", "three or four floats"},
      {"highp half h;", "cannot have a precision"},
      {"uniform shader s; void f() { s.eval(half4(0)); }", "takes (float2)"},
      {"uniform shader s; void f(shader t) {}", "a parameter cannot be 'shader'"},
      {"void main() {}", "must be 'half4 main(float2 xy)'"},
      {"void g(); void f() { g(); } void g() { f(); }", "recursion is not allowed"},
      {"void g(); void f() { g(); } void g() { f(); void f() {}", "recursion is not allowed"},
  }));
  CHECK_THAT(errorsOf(text, Language::Sksl), ContainsSubstring(message));
}

TEST_CASE("the strict switch refuses what is beyond ES 2", "[check][sksl]") {
  const auto errors = [](std::string_view body, bool strict) {
    CompileRequest request = effectRequest(fmt::format("uniform int n; void f() {{ float a[4]; {} }}", body));
    request.strictEs2 = strict;
    return errorsOf(request);
  };
  const std::string body =
      GENERATE(as<std::string>{}, "while (n > 0) {}", "n % 2;", "n << 1;", "uint u;", "float2x3 m;", "float[2](1, 2);",
               "a = a;", "a[n];", "round(1.5);", "for (int i = 0; i < n; i++) {}", "for (int i = 0; i < 4; i *= 2) {}",
               "for (int i = 0; i < 4; i--) {}", "for (int i = 0; i < 4; i++) { i++; }",
               "switch (n) { default: break; case 0: break; }");
  CAPTURE(body);
  CHECK(errors(body, false).empty());
  CHECK_THAT(errors(body, true), ContainsSubstring("ES 2 level"));
  CHECK(errors("for (int i = 0; i < 2; i++) a[i * 2 + 1] = 1; for (float t = 1; t > 0; t -= 0.25) {}", true).empty());
}

TEST_CASE("colour filters and blenders take their colours from uniforms", "[check][sksl]") {
  CHECK(effectColour("half4 main(half4 c) { return c.bgra; }") == Colour{0.25f, 0.5f, 1, 1});
  CHECK(effectColour("half4 main(half4 s, half4 d) { return half4(s.ra, d.ra); }") == Colour{0.5f, 0.5f, 0.25f, 1});
  const ir::Module module =
      moduleOf(effectRequest("layout(color) uniform half4 tint; half4 main(half4 c) { return c; }"));
  CHECK(module.variables[variableNamed(module, "inputColor")].storage == ir::Storage::Uniform);
  CHECK(module.variables[variableNamed(module, "tint")].colour);
  CHECK(module.origin == ir::Origin::TopLeft);
}

TEST_CASE("a child is a picture, another effect, or Skia's default", "[check][sksl]") {
  const TextureLevel level{.width = 2, .height = 1, .texels = {{1, 0, 0, 1}, {0, 1, 0, 1}}};
  const TextureBinding picture{std::make_shared<Texture>(ir::Dimension::Two, level, false), Filter::Linear,
                               Wrap::Clamp};
  const std::string parent = "uniform shader s; half4 main(float2 p) { return s.eval(p - 0.25); }";
  CHECK(effectColour(parent, {}, {.textures = {picture}}) == Colour{0.25f, 0.75f, 0, 1});
  CHECK(effectColour(parent, {{"s", "uniform colorFilter f; half4 main(float2 p) { return f.eval(p.xy01); }"},
                              {"s.f", "half4 main(half4 c) { return c * 2; }"}}) == Colour{2.5f, 0.5f, 0, 2});
  CHECK(effectColour("uniform colorFilter f; uniform blender b;"
                     "half4 main(float2 p) { return b.eval(f.eval(half4(0.5, 0, 0, 0.5)), half4(0, 1, 0, 1)); }") ==
        Colour{0.5f, 0.5f, 0, 1});
  CHECK(errorsOf(effectRequest(parent, {{"s", "half4 main(half4 c) { return c; }"}})) ==
        "1: 's' is a 'shader', but 's' has no 'main' of that kind");
}

TEST_CASE("each eval starts with the child's globals afresh", "[check][sksl]") {
  CHECK(effectColour("uniform shader s; half4 main(float2 p) { return s.eval(p) + s.eval(p); }",
                     {{"s", "float n = 1; half4 main(float2 p) { return half4(++n); }"}}) == Colour{4, 4, 4, 4});
}

}  // namespace fragstep::testing
