#include <set>
#include <string>

#include "tests/interpreter/scene/spirv/spirv_tools.h"

// Modules in the forms that particular compilers write.
namespace fragstep {
namespace {

void collectStepLines(const ir::Block& block, const SourceSet& sources, std::set<int>& lines) {
  for (const ir::Stmt& stmt : block) {
    if (stmt.kind == ir::Stmt::Kind::Step) lines.insert(sources.locate(stmt.span).line);
    collectStepLines(stmt.body, sources, lines);
    collectStepLines(stmt.other, sources, lines);
  }
}

std::set<int> linesWithSteps(const Scene& scene) {
  const std::shared_ptr<const CompiledScene> compiled = compileScene(scene);
  REQUIRE(compiled->ok());
  const ir::Module& module = *compiled->passes[0].module;
  std::set<int> lines;
  for (const ir::Function& function : module.functions) collectStepLines(function.body, module.sources, lines);
  return lines;
}

}  // namespace

TEST_CASE("a source too long for one instruction keeps its lines", "[spirv]") {
  std::string text = "void main() {";
  for (int line = 0; line < 3000; ++line) text += "// " + std::string(96, '-') + "\n";
  text += "int last = 7;\ncolor = vec4(last); }";
  for (const char* option : {"-g", "-gVS"}) {
    const std::set<int> lines = linesWithSteps(moduleScene(vulkanModule(text, option)));
    CHECK((lines.contains(3002) && lines.contains(3003)));
  }
}

TEST_CASE("a string whose word count has wrapped is read to its end", "[spirv]") {
  const std::string module = assembledShader({.debug = R"(%text = OpString "mark")", .body = "OpReturn"});
  // The count wraps to 0, to 1, and to its old value.
  const std::size_t words = GENERATE(65536, 65537, 65540, 2 * 65536 + 4);
  std::string bytes = module;
  const std::size_t text = bytes.find("mark");
  bytes.insert(text, (words - 4) * 4, 'x');
  bytes[text - 6] = static_cast<char>(words % 256);
  CHECK(compileMessages(moduleScene(bytes)).empty());
}

TEST_CASE("line 1, column 1 is naga's mark for no line, and gives no step", "[spirv]") {
  const Scene scene = moduleScene(assembledShader({.debug = R"(%file = OpString "a.wgsl"
      OpSource Unknown 0 %file "@fragment fn main() -> @location(0) vec4f {
  for (var i = 0; i < 2; i++) {
    let twice = i + i;
  }
  return vec4f(f32(i));
}"
      OpName %main "main"  OpName %i "i")",
                                                   .declarations = R"(%local = OpTypePointer Function %int
      %zero = OpConstant %int 0  %one = OpConstant %int 1  %two = OpConstant %int 2)",
                                                   .body = R"(%i = OpVariable %local Function %zero  OpBranch %head
      %head = OpLabel  OpLine %file 2 3  OpLoopMerge %after %next None  OpBranch %test
      %test = OpLabel  OpLine %file 1 1  %tested = OpLoad %int %i
      OpLine %file 2 19  %more = OpSLessThan %bool %tested %two  OpBranchConditional %more %body %after
      %body = OpLabel  OpLine %file 3 17  %read = OpLoad %int %i  %twice = OpIAdd %int %read %read  OpBranch %next
      %next = OpLabel  OpLine %file 2 26  %old = OpLoad %int %i  %new = OpIAdd %int %old %one  OpStore %i %new
      OpBranch %head
      %after = OpLabel  OpLine %file 1 1  %final = OpLoad %int %i
      OpLine %file 5 10  %x = OpConvertSToF %float %final  %all = OpCompositeConstruct %vec4 %x %x %x %x
      OpStore %color %all  OpReturn)"}));
  CHECK(linesWithSteps(scene) == std::set{2, 3, 5});
  CHECK(playedColour(scene) == Colour{2, 2, 2, 2});
}

TEST_CASE("slangc's column-major matrices take their values by rows", "[spirv]") {
  // A cbuffer with `float lead; float2x3 m[2];`. The colour is the last column of m[1], then the first of m[0].
  Scene scene = moduleScene(assembledShader(
      {.debug = R"(
      OpName %storage "_MatrixStorage_float2x3_ColMajorstd140"  OpMemberName %storage 0 "data"
      OpName %block "Frame_std140"  OpMemberName %block 0 "lead"  OpMemberName %block 1 "m"  OpName %frame "frame")",
       .declarations = R"(%0 = OpConstant %int 0  %1 = OpConstant %int 1  %2 = OpConstant %int 2  %3 = OpConstant %int 3
      %vec2 = OpTypeVector %float 2  %columns = OpTypeArray %vec2 %3  %storage = OpTypeStruct %columns
      %pair = OpTypeArray %storage %2  %block = OpTypeStruct %float %pair
      %toBlock = OpTypePointer Uniform %block  %toColumn = OpTypePointer Uniform %vec2
      %frame = OpVariable %toBlock Uniform)",
       .body = R"(%a = OpAccessChain %toColumn %frame %1 %1 %0 %2  %last = OpLoad %vec2 %a
      %b = OpAccessChain %toColumn %frame %1 %0 %0 %0  %first = OpLoad %vec2 %b
      %both = OpCompositeConstruct %vec4 %last %first  OpStore %color %both  OpReturn)"}));
  scene.inputs.uniforms = {{"m", {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}}};
  CHECK(playedColour(scene) == Colour{9, 12, 1, 4});
  scene.inputs.uniforms = {{"frame.m[1]", {1, 2, 3, 4, 5, 6}}};
  CHECK(playedColour(scene) == Colour{3, 6, 0, 0});
  scene.inputs.uniforms = {{"frame.m[0].data[0]", {1, 2}}};
  CHECK(playedColour(scene) == Colour{0, 0, 1, 2});
}

}  // namespace fragstep
