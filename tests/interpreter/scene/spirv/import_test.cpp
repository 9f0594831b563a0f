#include "core/frontends/spirv/import.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <string>

#include "interpreter/pipeline/render_frame.h"
#include "interpreter/scene/samples/samples.h"
#include "tests/interpreter/scene/spirv/spirv_tools.h"

namespace fragstep {
namespace {

bool refusalHas(const std::string& module, std::string_view part) {
  const std::string messages = compileMessages(moduleScene(module));
  UNSCOPED_INFO(messages);
  return messages.find("error: ") != std::string::npos && messages.find(part) != std::string::npos;
}

// A sample as the OpenGL flavour of GLSL 4.5, with what its host would add.
std::string standaloneSample(std::string text) {
  for (std::size_t at = text.find("gl_FragColor"); at != std::string::npos; at = text.find("gl_FragColor"))
    text.replace(at, 3, "the");
  const std::string head = "#version 450\n#define texture2D texture\nout vec4 theFragColor;\n";
  if (text.find("mainImage") == std::string::npos) return head + text;
  return head + "uniform vec3 iResolution; uniform float iTime; uniform vec4 iMouse;\n" + text +
         "\nvoid main() { mainImage(theFragColor, gl_FragCoord.xy); }";
}

Frame frameOfScene(Scene scene) {
  scene.inputs.size = {48, 27};
  scene.inputs.time = 1.5;
  const Player player = playerFor(scene);
  return player.render(player.chosen());
}

std::ptrdiff_t differingPixels(const Frame& first, const Frame& second, float tolerance) {
  const auto near = [&](float a, float b) { return std::abs(a - b) <= tolerance || (std::isnan(a) && std::isnan(b)); };
  std::ptrdiff_t count = 0;
  for (std::size_t index = 0; index < first.colours.size(); ++index)
    count += std::ranges::equal(first.colours[index], second.colours[index], near) ? 0 : 1;
  return count;
}

}  // namespace

TEST_CASE("the GLSL samples give their pictures through glslang, optimised or not", "[spirv]") {
  for (const Sample& sample : samples()) {
    if (!sample.fileName.ends_with(".frag")) continue;
    CAPTURE(sample.name);
    const Frame direct = frameOfScene(sceneFromText(std::string(sample.text), "a.frag"));
    const std::string module =
        runSpirvTool({"glslangValidator", "-G", "-g", "--aml", "--amb"}, standaloneSample(std::string(sample.text)));
    CHECK(differingPixels(direct, frameOfScene(moduleScene(module)), 1.0F / 255) == 0);
    CHECK(differingPixels(direct, frameOfScene(moduleScene(optimised(module))), 1.0F / 255) == 0);
  }
}

TEST_CASE("built-in functions give the same through SPIR-V as directly", "[spirv]") {
  const std::string text = R"(void main() {
    vec2 p = gl_FragCoord.xy;  int i = int(p.x) - 2;  uint u = uint(i) * 2654435761u;
    uint carry, high, low;  int exponent, signedHigh, signedLow;  float whole;
    uint sum = uaddCarry(u, 0xf0000000u, carry);
    umulExtended(u, 77u, high, low);
    imulExtended(i, 2000000000, signedHigh, signedLow);
    float parts = modf(p.x * 1.7, whole) + frexp(p.x, exponent);
    mat3 m = mat3(p.x, 1, 2, 3, p.y, 5, 6, 7, 9);
    vec4 v = vec4(1, 2, 3, 4);
    v[i & 3] = 9.0;  v.wx = p;
    color = vec4(float(sum >> 24) + float(carry + high + (low & 15u)) + float(signedHigh + (signedLow >> 28)),
                 parts + whole + float(exponent + findMSB(i) + findMSB(u) + bitCount(i) + bitfieldExtract(i, 1, 3)),
                 (inverse(m) * transpose(m) * v.xyz * outerProduct(p.xyx, v.yzw)).y + determinant(m),
                 dot(v, mix(v, v.wzyx, lessThan(v, vec4(2.5)))) + float(min(u, 5u)) + float(abs(i) + (i >> 1) + i / 2) +
                     unpackHalf2x16(packHalf2x16(p)).x + mod(-p.x, 2.0) + dFdxCoarse(p.x * p.y) + float(u < 9u));
  })";
  const Scene direct = smallScene("#version 450\nout vec4 color;" + text);
  const Scene imported = moduleScene(vulkanModule(text));
  for (int x = 0; x < 4; ++x) CHECK(playedColour(imported, {x, 1}) == playedColour(direct, {x, 1}));
}

TEST_CASE("a second colour and FragDepth leave a SPIR-V module", "[spirv]") {
  const auto compiled = compileScene(moduleScene(vulkanModule(R"(layout(location = 1) out vec4 second;
    void main() { color = vec4(1); second = vec4(2); gl_FragDepth = 0.25; })")));
  REQUIRE(compiled->ok());
  Frame first({1, 1});
  Frame second({1, 1});
  Frame depth({1, 1});
  renderFrame(Executable(compiled->passes[0].program, {.outputs = {{0, 1, 2}}}), {}, {}, first,
              {.otherTargets = {{1, &second}, {2, &depth}}});
  CHECK(first.at({0, 0}) == Colour{1, 1, 1, 1});
  CHECK(second.at({0, 0}) == Colour{2, 2, 2, 2});
  CHECK(depth.at({0, 0})[0] == 0.25f);
}

TEST_CASE("the instruction says whether integers are signed, and how NaN compares", "[spirv]") {
  const std::string module = assembledShader({.declarations = R"(
    %minus7 = OpConstant %uint 4294967289  %two = OpConstant %int 2  %zero = OpConstant %float 0
    %one = OpConstant %float 1)",
                                              .body = R"(
    %rem = OpSRem %uint %minus7 %two  %mod = OpSMod %int %minus7 %two
    %x = OpConvertSToF %float %rem  %y = OpConvertSToF %float %mod
    %nan = OpFDiv %float %zero %zero
    %ordered = OpFOrdNotEqual %bool %nan %one  %unordered = OpFUnordLessThan %bool %nan %one
    %z = OpSelect %float %ordered %one %zero  %w = OpSelect %float %unordered %one %zero
    %all = OpCompositeConstruct %vec4 %x %y %z %w
    OpStore %color %all  OpReturn)"});
  CHECK(playedColour(moduleScene(module)) == Colour{-1, 1, 0, 1});

  std::string swapped = module;
  for (std::size_t at = 0; at < swapped.size(); at += 4) std::reverse(&swapped[at], &swapped[at] + 4);
  CHECK(playedColour(moduleScene(swapped)) == Colour{-1, 1, 0, 1});
}

TEST_CASE("blocks, push constants, buffers and specialisation constants are set by name", "[spirv]") {
  Scene scene = moduleScene(vulkanModule(R"(
    layout(binding = 0) uniform Frame { float gain; };
    layout(push_constant) uniform Push { vec2 offset; } push;
    layout(binding = 1) readonly buffer Table { float entries[]; };
    layout(constant_id = 0) const int TURNS = 3;
    layout(constant_id = 1) const int SIZE = 2;
    void main() {
      float sized[SIZE + 1];
      color = vec4(gain + push.offset.y, entries[2], TURNS * 2, sized.length());
    })"));
  CHECK(playedColour(scene) == Colour{0, 0, 6, 3});
  scene.inputs.uniforms = {{"gain", {1}}, {"offset", {2, 3}}, {"entries", {7, 8, 9}}, {"TURNS", {5}}};
  CHECK(playedColour(scene) == Colour{4, 9, 10, 3});
}

TEST_CASE("images are read with or without a sampler, and a subpass input at the pixel", "[spirv]") {
  const ScratchFolder folder;
  const std::string picture = writeCountingPicture(folder, "count.exr", {4, 2});
  Scene scene = moduleScene(vulkanModule(R"(
    layout(binding = 0) uniform sampler2D combined;
    layout(binding = 1) uniform texture2D separate;
    layout(binding = 2) uniform sampler state;
    layout(binding = 3, input_attachment_index = 0) uniform subpassInput earlier;
    layout(location = 0) in vec2 uv;
    float read(texture2D image) { return textureProj(sampler2D(image, state), vec3(uv * 2.0, 2.0)).x; }
    void main() {
      color = vec4(textureLodOffset(combined, uv, 0.0, ivec2(1, 0)).x, read(separate), subpassLoad(earlier).x,
                   texelFetch(combined, textureSize(combined, 0) - 1, 0).x);
    })"));
  for (const char* name : {"combined", "separate", "earlier"}) scene.textures[name] = {.paths = {picture}};
  CHECK(playedColour(scene, {1, 1}) == Colour{7, 6, 6, 8});
}

TEST_CASE("a demoted lane is dropped, but still serves its neighbour's derivative", "[spirv]") {
  const Scene scene = moduleScene(runSpirvTool({"glslangValidator", "-V"}, R"(#version 450
    #extension GL_EXT_demote_to_helper_invocation : require
    layout(location = 0) out vec4 color;
    void main() {
      if (gl_FragCoord.x < 1.0) demote;
      color = vec4(dFdx(helperInvocationEXT() ? 1.0 : 4.0));
    })"));
  CHECK(playedColour(scene, {0, 0}) == Colour{});
  CHECK(playedColour(scene, {1, 0}) == Colour{3, 3, 3, 3});
}

TEST_CASE("a switch of a thousand cases runs", "[spirv]") {
  std::string cases;
  for (int label = 0; label < 1000; ++label)
    cases += "case " + std::to_string(label) + ": color.x = " + std::to_string(2 * label) + "; break;\n";
  const Scene scene =
      moduleScene(vulkanModule("void main() { color = vec4(1); switch (int(gl_FragCoord.x) * 333) {" + cases + "} }"));
  CHECK(playedColour(scene, {3, 0}) == Colour{1998, 1, 1, 1});
}

TEST_CASE("an entry point is chosen by name", "[spirv]") {
  Scene scene = moduleScene(assembled(R"(OpCapability Shader  OpMemoryModel Logical GLSL450
    OpEntryPoint Vertex %first "vertices"  OpEntryPoint Fragment %first "one" %out  OpEntryPoint Fragment %second "two" %out
    %void = OpTypeVoid  %type = OpTypeFunction %void  %float = OpTypeFloat 32  %pointer = OpTypePointer Output %float
    %one = OpConstant %float 1  %two = OpConstant %float 2  %out = OpVariable %pointer Output
    %first = OpFunction %void None %type  %a = OpLabel  OpStore %out %one  OpReturn  OpFunctionEnd
    %second = OpFunction %void None %type  %b = OpLabel  OpStore %out %two  OpReturn  OpFunctionEnd)"));
  CHECK(playedColour(scene)[0] == 1);
  scene.code.options.entry = "two";
  CHECK(playedColour(scene)[0] == 2);
  scene.code.options.entry = "vertices";
  CHECK(compileMessages(scene).find("no fragment entry point 'vertices'; it has: vertices (Vertex), one (Fragment)") !=
        std::string::npos);
}

TEST_CASE("what cannot be run is refused by name", "[spirv]") {
  CHECK(refusalHas(assembledShader({.head = "OpCapability Float64", .body = "OpReturn"}),
                   "at word 7 (OpCapability): the capability Float64 is not supported"));
  CHECK(refusalHas(vulkanModule("layout(binding = 0) buffer B { int n; }; void main() { atomicAdd(n, 1); }"),
                   "(OpAtomicIAdd): the instruction is not supported"));
  CHECK(refusalHas(vulkanModule("layout(binding = 0) buffer B { int n; }; void main() { n = 1; }"),
                   "writing to a buffer"));
  CHECK(
      refusalHas(assembledShader({.body = "%again = OpFunctionCall %void %main  OpReturn"}), "the call is recursive"));
  CHECK(refusalHas(
      assembledShader({.declarations = "%many = OpConstant %uint 2000000000  %array = OpTypeArray %float %many",
                       .body = "%all = OpUndef %array  OpReturn"}),
      "more than the limit of 65536 scalars"));
  CHECK(refusalHas(
      assembledShader({.declarations = "%self = OpTypeStruct %self", .body = "%all = OpUndef %self  OpReturn"}),
      "refers to itself"));
}

TEST_CASE("irreducible flow is refused, and its graph can still be drawn", "[spirv]") {
  const std::string module = assembledShader({.debug = R"(OpName %left "left"  OpName %right "right")",
                                              .declarations = "%yes = OpConstantTrue %bool",
                                              .body = R"(
    OpBranchConditional %yes %left %right
    %left = OpLabel  OpBranch %right
    %right = OpLabel  OpBranch %left)"});
  CHECK(refusalHas(module, "the control flow is irreducible"));
  const std::string dot = spirv::graphOf(module, "");
  CHECK(dot.starts_with("digraph"));
  CHECK(dot.find("%left = OpLabel\\l  OpBranch %right\\l") != std::string::npos);
  CHECK(std::ranges::count(dot, '>') == 4);
}

TEST_CASE("a damaged module gets an error with its word offset, or still runs", "[spirv]") {
  const std::string module = vulkanModule(R"(layout(binding = 0) uniform sampler2D image;
    struct S { vec2 a[2]; }; float f(inout S s, int i) { s.a[i].y += 1.0; return texture(image, s.a[0]).x; }
    void main() { S s; for (int i = 0; i < 2; i++) if (f(s, i) > 0.5) discard; color = s.a[1].xyxy; })",
                                          "-gVS");
  for (std::size_t size = 0; size < module.size(); size += 38) {
    const CompileResult result = spirv::importBinary(module.substr(0, size), {});
    REQUIRE_FALSE(result.ok());
    CHECK(result.diagnostics.all().front().message.starts_with("at word "));
  }
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 1500; ++round) {
    CAPTURE(round);
    std::string damaged = module;
    damaged[random() % (module.size() / 4) * 4] = static_cast<char>(random());
    CompileResult result = spirv::importBinary(damaged, {});
    if (!result.ok()) continue;
    ++accepted;
    REQUIRE_NOTHROW(Executable(bytecode::generate(std::make_shared<const ir::Module>(std::move(result.module))), {}));
  }
  CHECK(accepted < 1500);
}

}  // namespace fragstep
