#include <algorithm>
#include <bit>

#include "tests/core/frontends/glsl/checking.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

namespace {

// Steps as their text and scopes as braces, with "|" between a statement's two blocks.
std::string outline(const ir::Block& block, const ir::Module& module) {
  std::string text;
  for (const ir::Stmt& stmt : block) {
    if (stmt.kind == ir::Stmt::Kind::Step) text += fmt::format("[{}]", module.sources.text(stmt.span));
    const std::string inner = outline(stmt.body, module);
    text += stmt.kind == ir::Stmt::Kind::Scope ? "{" + inner + "}" : inner;
    if (!stmt.other.empty()) text += "|" + outline(stmt.other, module);
  }
  return text;
}

std::string outlineOf(std::string_view body) {
  const ir::Module module = moduleOf(requestFor(fmt::format("int i; void main() {{ {} }}", body)));
  return outline(module.functions[module.entry].body, module);
}

bool lastOperationIsRelaxed(std::string_view header, std::string_view expression) {
  const ir::Module module = moduleOf(requestFor(
      fmt::format("{} uniform lowp float low; uniform highp float high; uniform float plain; uniform sampler2D s;"
                  "void main() {{ {}; }}",
                  header, expression)));
  return module.functions[module.entry].body.front().body.back().value->relaxed;
}

}  // namespace

TEST_CASE("steps and scopes stand where Skia's traces have lines and scopes", "[check]") {
  CHECK(outlineOf("float a, b; ; { i++; }") == "{[float a, b;]{[i++;]}}");
  CHECK(outlineOf("if (i > 0) i--; else if (i < 0) { i++; }") == "{[if (i > 0)][i--;]|[if (i < 0)]{[i++;]}}");
  CHECK(outlineOf("for (i = 0; i < 2; ++i) { continue; }") == "{{[i = 0;]{[continue;]}|[++i]}}");
  CHECK(outlineOf("while (i < 2) i++;") == "{{[while (i < 2)][i++;]|[i < 2]}}");
  CHECK(outlineOf("do i++; while (i < 2);") == "{[do][i++;]|[i < 2]|}");
  CHECK(outlineOf("switch (i) { case 0: case 1: i++; default: i--; break; }") ==
        "{[switch (i)][i++;]{[i--;][break;]}}");
  CHECK(outlineOf("[[unroll]] for (;;) break;") == "{{[for (;;)][break;]|[for (;;)]}}");
}

TEST_CASE("statements after a jump are checked, then dropped", "[check]") {
  const ir::Module module =
      moduleOf(requestFor("int i; void main() { if (i > 0) return; else { discard; } i++; i--; }"));
  REQUIRE(module.unreachable.size() == 1);
  CHECK(module.sources.text(module.unreachable[0]) == "i++; i--;");
  CHECK(outline(module.functions[module.entry].body, module) == "{[if (i > 0)][return;]|{[discard;]}}");
  CHECK(errorsOf("void main() { return; nothing; }") == "1: unknown name 'nothing'");
}

TEST_CASE("a host's wrapper is hidden, but not its uniforms and outputs", "[check]") {
  const ir::Module module =
      moduleOf(hostedRequest("void mainImage(out vec4 colour, vec2 p) { colour = vec4(iTime); }"));
  CHECK(module.functions[module.entry].hidden);
  CHECK(outline(module.functions[module.entry].body, module).empty());
  CHECK(module.variables[variableNamed(module, "c")].hidden);
  CHECK_FALSE(module.variables[variableNamed(module, "result")].hidden);
  CHECK_FALSE(module.variables[variableNamed(module, "iTime")].hidden);
  CHECK_FALSE(module.variables[variableNamed(module, "colour")].hidden);
  CHECK(module.functions[0].declaration == "void mainImage(out vec4 colour, vec2 p)");
}

TEST_CASE("an operation has the highest precision of its operands", "[check]") {
  const std::string es = "#version 300 es\nprecision mediump float;";
  CHECK(lastOperationIsRelaxed(es, "low * plain"));
  CHECK(lastOperationIsRelaxed(es, "sin(plain * 2.0)"));
  CHECK(lastOperationIsRelaxed(es, "texture(s, vec2(high))"));
  CHECK_FALSE(lastOperationIsRelaxed(es, "low * high"));
  CHECK_FALSE(lastOperationIsRelaxed(es, "vec2(low, high).x + low"));
  CHECK_FALSE(lastOperationIsRelaxed(es, "1.0 + 2.0"));
  CHECK_FALSE(lastOperationIsRelaxed(es, "floatBitsToInt(low)"));
  CHECK(lastOperationIsRelaxed("#version 330\n", "low * 2.0"));
  CHECK_FALSE(lastOperationIsRelaxed("#version 330\n", "low * plain"));
}

TEST_CASE("outputs are listed by location", "[check]") {
  const auto names = [](std::string_view text) {
    std::string list;
    for (const ir::Output& output : moduleOf(requestFor(text)).outputs) list += output.name + " ";
    return list;
  };
  CHECK(names("#version 330\nlayout(location = 1) out vec3 b; layout(location = 0) out float a; void main() {}") ==
        "a b ");
  CHECK(names("void main() { gl_FragDepth = 0.0; gl_FragData[1] = vec4(1); }") ==
        "gl_FragData[0] gl_FragData[1] gl_FragDepth ");
  CHECK(names("out vec4 unused; void main() { gl_FragColor = vec4(1); }") == "gl_FragColor unused ");
}

TEST_CASE("blocks, constants and implicit sizes become plain variables", "[check]") {
  const ir::Module module = moduleOf(requestFor(R"(#version 450
    layout(set = 0, binding = 1, std140) uniform Loose { float gain; };
    layout(push_constant) uniform Named { vec2 size; } frame;
    layout(constant_id = 3) const int count = gl_MaxDrawBuffers - 6;
    uniform float start = 0.5 * count;
    uniform vec4 grown[];
    void main() { grown[count]; })"));
  const auto variable = [&](std::string_view name) { return module.variables[variableNamed(module, name)]; };
  CHECK(variable("gain").storage == ir::Storage::Uniform);
  CHECK(variable("frame").type.fields()[0].name == "size");
  CHECK(variable("count").knownValue == std::vector<ir::Word>{2});
  CHECK(variable("start").knownValue == std::vector{std::bit_cast<ir::Word>(1.0f)});
  CHECK(variable("grown").type.name() == "vec4[3]");
}

TEST_CASE("every kind of texture function gives sound IR", "[check]") {
  CHECK(errorsIn("460", R"(
    uniform sampler1D s1; uniform sampler2D s2; uniform sampler3D s3; uniform samplerCube sc;
    uniform isampler2DArray ia; uniform usampler2D u2; uniform sampler1DShadow h1; uniform sampler2DShadow h2;
    uniform sampler2DArrayShadow ha; uniform samplerCubeShadow hc; uniform samplerCubeArrayShadow hca;
    uniform texture2D t; uniform sampler plain; uniform samplerShadow comparing;
    void main() {
      vec2 p; vec3 q; vec4 r; const ivec2 o = ivec2(1);
      r = texture(s1, 0.5) + texture(s2, p, 1.0) + textureLod(s3, q, 0.0) + textureGrad(sc, q, q, q);
      r = textureOffset(s2, p, o, 1.0) + textureProj(s2, r) + textureProjLodOffset(s2, q, 0.0, o);
      r = textureProjGradOffset(s2, q, p, p, o) + textureGather(s2, p, 2) + textureGatherOffset(h2, p, 0.5, o);
      r = textureGatherOffsets(s2, p, ivec2[](o, o, -o, o)) + texelFetchOffset(s2, o, 0, o) + texelFetch(t, o, 0);
      r = texture2DLod(s2, p, 0.0) + textureCube(sc, q) + shadow2DProj(h2, r) + texture(sampler2D(t, plain), p);
      float f = texture(h1, q) + texture(h2, q) + texture(ha, r) + texture(hc, r) + texture(hca, r, 0.5);
      f = textureProj(h2, r) + textureQueryLod(s2, p).y + texture(sampler2DShadow(t, comparing), q);
      ivec4 i = texture(ia, q) + ivec4(textureSize(ia, 0), textureQueryLevels(sc));
      uvec4 u = texelFetch(u2, textureSize(sc, 0), 0);
    })")
            .empty());
}

}  // namespace fragstep::testing
