#include <vector>

#include "core/ir/build.h"
#include "core/ir/constant.h"
#include "core/ir/printer.h"
#include "tests/core/frontends/glsl/checking.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

namespace {

// The expression's value if it is constant, else its type, else the first message.
std::string watched(ir::Module& module, std::string_view text, const std::vector<ir::VariableId>& visible) {
  Diagnostics diagnostics;
  const std::optional<ir::Expr> expr = compileExpression(module, text, visible, diagnostics);
  if (!expr) return diagnostics.all().at(0).message;
  const auto words = ir::evaluateConstant(*expr, module);
  return words ? ir::printConstant(expr->type, *words) : expr->type.name();
}

}  // namespace

TEST_CASE("a watch sees the visible variables, functions, structs and macros", "[check]") {
  ir::Module module = moduleOf(requestFor(R"(#version 100
    #define TWICE(x) (2 * (x))
    precision mediump float;
    struct Ray { vec3 origin; };
    vec2 p; float unseen;
    Ray shoot(float t) { return Ray(vec3(t)); }
    float missing();
    void main() { const int n = 21; int p; })"));
  const ir::VariableId global = variableNamed(module, "p");
  const auto local = static_cast<ir::VariableId>(module.variables.size() - 1);
  const std::vector visible{global, variableNamed(module, "n"), local};
  CHECK(watched(module, "TWICE(n)", visible) == "42");
  CHECK(watched(module, "p", visible) == "int");
  CHECK(watched(module, "p * 2", {global}) == "vec2");
  CHECK(watched(module, "shoot(1).origin + Ray(vec3(0)).origin", {}) == "vec3");
  CHECK(watched(module, "bitCount(n % 4 << 1)", visible) == "1");
  CHECK(watched(module, "modf(p.x, p.y)", {global}) == "float");
  CHECK(watched(module, "gl_FrontFacing", {}) == "true");
  CHECK(watched(module, "unseen", visible) == "unknown name 'unseen'");
  CHECK(watched(module, "missing()", visible) == "unknown function 'missing'");
  CHECK(watched(module, "p +", visible) == "expected an expression, but the text ends here");
  CHECK(watched(module, "p p", visible) == "expected an operator before 'p'");
  CHECK(watched(module, "", visible) == "expected an expression, but the text ends here");
}

TEST_CASE("a watch on SPIR-V may be written in HLSL", "[check]") {
  ir::Module module{.language = Language::Spirv};
  const ir::Type pair = ir::Type::vector(ir::Scalar::Float, 2);
  const std::vector visible{ir::addVariable(module, {.name = "uv", .type = pair, .storage = ir::Storage::Input}),
                            ir::addVariable(module, {.name = "gone", .type = pair, .optimisedAway = true})};
  CHECK(watched(module, "float3(saturate(frac(uv)), 1)", visible) == "vec3");
  CHECK(watched(module, "lerp(1, 2, 0.5)", visible) == "1.5");
  CHECK_THAT(watched(module, "gone.x", visible), ContainsSubstring("optimised away"));
  module.language = Language::Glsl;
  CHECK_THAT(watched(module, "lerp(1, 2, 0.5)", visible), ContainsSubstring("unknown function 'lerp'"));
}

TEST_CASE("a watch inside an SkSL child sees that child's globals by their own names", "[check]") {
  CompileRequest request = requestFor(
      "uniform shader inner; uniform float2 gain; half4 main(float2 p) { return inner.eval(p); }", Language::Sksl);
  request.resolveChild = [](std::string_view) {
    return SourceFile{.name = "child", .text = "uniform float3 gain; half4 main(float2 q) { return gain.rgb1; }"};
  };
  ir::Module module = moduleOf(request);
  const auto inFrameOf = [&](std::string_view parameter) {
    return std::vector{variableNamed(module, "inner.gain"), variableNamed(module, "gain"),
                       variableNamed(module, parameter)};
  };
  CHECK(watched(module, "gain", inFrameOf("p")) == "vec2");
  CHECK(watched(module, "inner.gain.xxxx", inFrameOf("p")) == "vec4");
  CHECK(watched(module, "gain", inFrameOf("q")) == "vec3");
}

}  // namespace fragstep::testing
