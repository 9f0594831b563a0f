#include <algorithm>

#include "core/bytecode/linker.h"
#include "tests/core/frontends/hlsl/hlsl_shader.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

// For each slot that the pixel shader's parameters take, the vertex shader's output and the slot in it.
std::string linksOf(std::string_view outputs, std::string_view inputs) {
  const std::string text = fmt::format(
      "struct Out {{ float4 at : SV_Position; {} }}; Out vs() {{ return (Out)0; }}"
      "struct In {{ {} }}; float4 ps(In given) : SV_Target {{ return (float)given; }}",
      outputs, inputs);
  const auto vertex = verifiedProgram(hlslRequest(text, ir::Stage::Vertex));
  CompileRequest request = hlslRequest(text);
  request.rasterised = true;
  const bytecode::Linkage linkage = bytecode::link(*vertex, *verifiedProgram(request));
  if (!linkage.ok()) return linkage.problems.front().message;
  std::string links;
  for (const bytecode::VaryingLink& link : linkage.varyings) {
    links += fmt::format("{}.{}{} ", vertex->module->outputs[link.output].name, link.outputSlot,
                         link.interpolation == ir::Interpolation::Flat ? " flat" : "");
  }
  return links;
}

}  // namespace

TEST_CASE("HLSL's entry point is found by what it gives", "[hlsl]") {
  const auto redOf = [](std::string_view text, std::string entry = "") {
    CompileRequest request = hlslRequest(text);
    request.entry = std::move(entry);
    return colourFor(request)[0];
  };
  CHECK(redOf("struct O { float4 b : SV_Target1; float4 a : SV_Target0; }; O help() { return (O)1; }"
              "O shade() { O o = help(); o.a = 2; return o; }") == 2);
  CHECK(redOf("float4 vs(float4 at : POSITION) : POSITION { return at; } void ps(out float4 c : COLOR) { c = 3; }") ==
        3);
  const std::string two = "float4 a() : SV_Target { return 1; } float4 b() : SV_Target { return 2; }";
  CHECK(redOf(two) == 1);
  CHECK(redOf(two, "b") == 2);
  CHECK(redOf(two + "technique T { pass P { PixelShader = compile ps_3_0 b(); } }") == 2);
  const CompileResult result = compile(hlslRequest(two));
  REQUIRE(result.diagnostics.all().size() == 1);
  CHECK(result.diagnostics.all()[0].message == "'a' is taken for the entry point, which could also be 'b'");
}

TEST_CASE("HLSL's semantics must suit the stage", "[hlsl]") {
  const auto errorOf = [](std::string_view text) { return errorsOf(hlslRequest(text)); };
  CHECK(errorOf("float4 main(float2 uv) : SV_Target { return 0; }") ==
        "1: 'uv' needs a semantic, such as ': TEXCOORD0'");
  CHECK(errorOf("float4 main(uint i : SV_VertexID) : SV_Target { return 0; }") ==
        "1: SV_VERTEXID0 cannot be an input of a pixel shader");
  CHECK(errorOf("float4 main(out float4 c : SV_Target0) : SV_Target { c = 0; return 0; }") ==
        "1: another output already has the semantic SV_TARGET0");
  CHECK_THAT(errorsOf(hlslRequest("float4 main(float4 a : A) : SV_Position { return ddx(a); }", ir::Stage::Vertex)),
             ContainsSubstring("'ddx' is only for pixel shaders"));
}

TEST_CASE("HLSL's varyings link by semantic, or by a location that both stages give", "[hlsl]") {
  CHECK(linksOf("float a : A; float3 b : TexCoord; int c : C;", "int z : c0; float2 y : TEXCOORD0;") ==
        "c.0 flat b.0 b.1 ");
  CHECK(linksOf("float a[2] : T3;", "nointerpolation float y : T4;") == "a[1].0 flat ");
  CHECK(linksOf("[[vk::location(0)]] float a : A; [[vk::location(1)]] float b : B;",
                "[[vk::location(1)]] float y : A;") == "b.0 ");
  CHECK(linksOf("float a : A; float b : B;", "[[vk::location(0)]] float y : B;") == "b.0 ");
  CHECK_THAT(linksOf("float a : A;", "float y : B;"), ContainsSubstring("has no output 'B0'"));
}

TEST_CASE("HLSL's attributes order the tests and choose the blend source", "[hlsl]") {
  const ir::Module module =
      moduleOf(hlslRequest("[earlydepthstencil] void main([[vk::location(0), vk::index(1)]] out float4 b : SV_Target1,"
                           "out float4 a : SV_Target0) { a = b = 0; }"));
  CHECK(module.earlyFragmentTests);
  REQUIRE(module.outputs.size() == 2);
  CHECK((module.outputs[1].name == "b" && module.outputs[1].location == 0 && module.outputs[1].blendSource == 1));
}

TEST_CASE("HLSL is told by its semantics, whatever the file is called", "[hlsl]") {
  const auto languageOf = [](std::string_view text) {
    const CompileRequest request = requestFor(text);
    return detectLanguage({.name = "a.vert", .text = std::string(text)}, surveyShader(request));
  };
  CHECK(languageOf("float3 main(float3 at : POSITION0) : POSITION { return at; }") == Language::Hlsl);
  CHECK(languageOf("in vec4 POSITION; void main() { gl_Position = POSITION; }") == Language::Glsl);
}

}  // namespace fragstep::testing
