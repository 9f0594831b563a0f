#include <memory>
#include <string>
#include <vector>

#include "core/bytecode/linker.h"
#include "tests/core/frontends/glsl/checking.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

CompileRequest vertexRequest(std::string_view text) {
  CompileRequest request = requestFor(text);
  request.files.back().name = "test.vert";
  request.stage = ir::Stage::Vertex;
  return request;
}

CompileRequest rasterisedRequest(std::string_view text) {
  CompileRequest request = requestFor(text);
  request.rasterised = true;
  return request;
}

struct LinkedPair {
  std::string wires;  // For each scalar "output[slot]>inputSlot", then f if flat or n if noperspective.
  std::string problems;
};

LinkedPair linkTexts(std::string_view vertexText, std::string_view fragmentText) {
  const auto programOf = [](const CompileRequest& request) {
    return bytecode::generate(std::make_shared<const ir::Module>(moduleOf(request)));
  };
  const auto vertex = programOf(vertexRequest(vertexText));
  const auto fragment = programOf(rasterisedRequest(fragmentText));
  const bytecode::Linkage linkage = bytecode::link(*vertex, *fragment);
  LinkedPair pair;
  // The table of inputs begins with gl_FragCoord's z and w.
  for (const bytecode::VaryingLink& link : linkage.varyings) {
    pair.wires += fmt::format("{}[{}]>{}{} ", vertex->outputs[link.output].name, link.outputSlot, link.inputSlot - 2,
                              std::vector<std::string>{"", "n", "f"}[static_cast<std::size_t>(link.interpolation)]);
  }
  for (const Problem& problem : linkage.problems) {
    pair.problems += fmt::format("{} {}: {}\n", problem.place.lineText(), nameOf(problem.severity), problem.message);
  }
  return pair;
}

TEST_CASE("a vertex shader of each version compiles", "[check][vertex]") {
  const std::string text = GENERATE(
      as<std::string>{},
      "#version 100\nattribute vec3 p; varying vec2 v; invariant gl_Position; uniform sampler2D t;"
      "void main() { float k = 1.; v = texture2D(t, p.xy).xy + texture2DLod(t, v, k).xy; gl_Position = vec4(p, k); }",
      "#version 110\nvec4 lit(gl_LightSourceParameters light) { return light.diffuse * gl_FrontMaterial.diffuse; }"
      "void main() { gl_Position = ftransform(); gl_FrontColor = lit(gl_LightSource[0]) * gl_Color;"
      "gl_TexCoord[1] = gl_TextureMatrix[1] * gl_MultiTexCoord1; gl_FogFragCoord = (gl_NormalMatrix * "
      "gl_Normal)[min(2, gl_MaxLights)]; }",
      "#version 300 es\nlayout(location = 2) in mat4 m; flat out int id; centroid out mat2 k[2];"
      "void main() { id = gl_VertexID + gl_InstanceID; gl_Position = m[0]; gl_PointSize = 2.; }",
      "#version 450\nout gl_PerVertex { invariant vec4 gl_Position; float gl_ClipDistance[]; };"
      "struct S { vec2 a; }; layout(location = 0) out B { S s; flat int i; } b[2];"
      "void main() { gl_Position = vec4(gl_VertexIndex); gl_ClipDistance[1] = 1; b[1].i = gl_InstanceIndex; }");
  CHECK(errorsOf(vertexRequest(text)).empty());
}

TEST_CASE("what belongs to one stage is an error in the other", "[check][vertex]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"void main() { discard; }", "'discard' is only for fragment shaders"},
      {"void main() { float x = fwidth(1.); }", "'fwidth' is only for fragment shaders"},
      {"void main() { gl_Position = gl_FragCoord; }", "'gl_FragCoord' is only for fragment shaders"},
      {"uniform sampler2D t; void main() { texture(t, vec2(0), 1.); }", "a bias of the level is only for fragment"},
      {"flat in int i;", "only an output can be 'flat'"},
      {"in B { float x; };", "a block must be a global 'uniform' or 'out'"},
      {"out bool b;", "an output cannot be a bool"},
      {"in float a; void main() { a = 1.; }", "because it is an input"},
  }));
  CHECK_THAT(errorsOf(vertexRequest("#version 450\n" + text)), ContainsSubstring(message));
  CHECK(errorsIn("120", "attribute vec2 a;") ==
        "2: 'attribute' is only for vertex shaders, and this is a fragment shader");
}

TEST_CASE("only a rasterised fragment takes its face and depth as inputs", "[check][vertex]") {
  const std::string text = "void main() { gl_FragColor = gl_FrontFacing ? gl_FragCoord : vec4(0); }";
  CHECK(moduleOf(requestFor(text)).inputs.empty());
  const ir::Module drawn = moduleOf(rasterisedRequest(text));
  REQUIRE(drawn.inputs.size() == 2);
  CHECK(drawn.inputs[0].role == ir::Input::Role::DepthAndW);
  CHECK(drawn.inputs[1].role == ir::Input::Role::FrontFacing);
}

TEST_CASE("varyings link by name, by block and by location", "[link]") {
  CHECK(linkTexts("out float a; flat out int i; out vec2 b; void main() { a = 1.; b = vec2(1); i = 1; }",
                  "noperspective in vec2 b; flat in int i; in float unread; void main() { b; i; }")
            .wires == "b[0]>0n b[1]>1n i[0]>2f ");
  CHECK(linkTexts("out B { float x; flat float y; } o; void main() { o.x = 1.; }",
                  "in B { float x; flat float y; }; void main() { x; y; }")
            .wires == "o[0]>0 o[1]>1f ");
  CHECK(linkTexts("layout(location = 1) out mat2 m; layout(location = 0, component = 2) out float k;"
                  "void main() { m = mat2(1); k = 1.; }",
                  "layout(location = 2) in vec2 column; layout(location = 0, component = 2) in float z; void main() {}")
            .wires == "m[2]>0 m[3]>1 k[0]>2 ");
  CHECK(linkTexts("out B { float a[]; }; void main() { a[1] = 1.; }", "in B { float a[]; }; void main() { a[1]; }")
            .wires == "a[0]>0 a[1]>1 ");
  CHECK(linkTexts("void main() { gl_BackColor = vec4(0); gl_FrontColor = vec4(1); }", "void main() { gl_Color; }")
            .wires == "gl_FrontColor[0]>0 gl_FrontColor[1]>1 gl_FrontColor[2]>2 gl_FrontColor[3]>3 ");
}

TEST_CASE("a mismatch is reported with both places", "[link]") {
  CHECK(linkTexts("\nout vec2 uv; void main() { uv = vec2(0); }", "\n\nin vec3 uv; void main() { uv; }").problems ==
        "test:3 error: 'uv' is 'vec3' here, but 'vec2' in the vertex shader\n"
        "test.vert:2 note: the vertex shader declares 'uv' here\n");
  CHECK(linkTexts("\nout vec3 Normal; void main() {}", "in vec3 normal; void main() { normal; }").problems ==
        "test:1 error: the vertex shader has no output 'normal'; did you mean 'Normal'?\n"
        "test.vert:2 note: the vertex shader declares 'Normal' here\n");
  CHECK(linkTexts("uniform int time; void main() {}", "\nuniform float time; void main() {}").problems ==
        "test:2 error: the uniform 'time' is 'float' here, but 'int' in the vertex shader\n"
        "test.vert:1 note: the vertex shader declares 'time' here\n");
}

TEST_CASE("a lone vertex shader is told by its name or its text", "[front ends][vertex]") {
  CHECK(looksLikeVertexShader("a.VS", ""));
  CHECK(looksLikeVertexShader("a.glsl", "void main() { gl_Position = vec4(0); }"));
  CHECK_FALSE(looksLikeVertexShader("a.glsl", "// gl_Position\nvoid main() {}"));
  CHECK_FALSE(looksLikeVertexShader("a.glsl", "#ifdef VERTEX\nvoid main() { gl_Position = vec4(0); }\n#endif\n"));
}

}  // namespace
}  // namespace fragstep::testing
