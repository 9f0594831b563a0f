#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/trace/recorder.h"
#include "interpreter/trace/trace_file.h"
#include "tests/interpreter/scene/spirv/spirv_tools.h"
#include "tests/support/debug_shader.h"

namespace fragstep {
namespace {

std::shared_ptr<const Trace> traceOfModule(const Scene& scene) {
  const Player player = playerFor(scene);
  return recordPixel(lowerForTracing(player.pass(0).program), player.bindings(player.chosen()), {}, scene.inputs.size,
                     {0, 0});
}

std::unique_ptr<DebugSession> sessionOfModule(const Scene& scene) {
  const Player player = playerFor(scene);
  return std::make_unique<DebugSession>(
      traceOfModule(scene),
      std::make_shared<const TracedRun>(TracedRun{player.pass(0).program, player.bindings(player.chosen())}));
}

// From the first call on: "f( 3 x=1 )" enters f, reaches line 3, stores to x and leaves.
std::string storyOfModule(const Scene& scene) {
  std::ostringstream out;
  writeTrace(out, *traceOfModule(scene), TraceFormat::Json);
  const nlohmann::json trace = nlohmann::json::parse(out.str());
  std::string story;
  for (const nlohmann::json& event : trace["events"]) {
    if (event["op"] == "enter") story += event["function"].get<std::string>() + "( ";
    if (story.empty()) continue;
    if (event["op"] == "exit") story += ") ";
    if (event["op"] == "line") story += event["line"].dump() + " ";
    if (event["op"] != "var" || event.contains("unset") || !event["value"].is_number()) continue;
    story += event["name"].get<std::string>() + "=" + std::to_string(event["value"].get<int>()) + " ";
  }
  return story;
}

// As an optimiser would leave `int twice(int v) { int lost = 1; return v + v; }` inlined into `int x = twice(3);`.
ModuleParts inlinedCallParts(const std::string& ending) {
  return {.head = R"(OpExtension "SPV_KHR_non_semantic_info"  %d = OpExtInstImport "NonSemantic.Shader.DebugInfo.100")",
          .debug = R"(%file = OpString "a.hlsl"  %mainName = OpString "main"  %twiceName = OpString "twice"
            %intName = OpString "int"  %vName = OpString "v"  %xName = OpString "x"  %lostName = OpString "lost"
            %text = OpString "int twice(int v) {
int lost = 1;
return v + v; }
"  %more = OpString "void main() {
int x = twice(3);
x = 0; }")",
          .declarations = R"(%u0 = OpConstant %uint 0  %u1 = OpConstant %uint 1  %u2 = OpConstant %uint 2
            %u3 = OpConstant %uint 3  %u4 = OpConstant %uint 4  %u5 = OpConstant %uint 5  %u6 = OpConstant %uint 6
            %u32 = OpConstant %uint 32  %three = OpConstant %int 3  %undefined = OpUndef %int
            %source = OpExtInst %void %d DebugSource %file %text
            %rest = OpExtInst %void %d DebugSourceContinued %more
            %unit = OpExtInst %void %d DebugCompilationUnit %u1 %u4 %source %u5
            %dInt = OpExtInst %void %d DebugTypeBasic %intName %u32 %u4 %u0
            %dType = OpExtInst %void %d DebugTypeFunction %u0 %void
            %dMain = OpExtInst %void %d DebugFunction %mainName %dType %source %u4 %u0 %unit %mainName %u0 %u4
            %dTwice = OpExtInst %void %d DebugFunction %twiceName %dType %source %u1 %u0 %unit %twiceName %u0 %u1
            %v = OpExtInst %void %d DebugLocalVariable %vName %dInt %source %u1 %u0 %dTwice %u0 %u1
            %lost = OpExtInst %void %d DebugLocalVariable %lostName %dInt %source %u2 %u0 %dTwice %u0
            %x = OpExtInst %void %d DebugLocalVariable %xName %dInt %source %u5 %u0 %dMain %u0
            %site = OpExtInst %void %d DebugInlinedAt %u5 %dMain
            %plain = OpExtInst %void %d DebugExpression)",
          .body = R"(%s1 = OpExtInst %void %d DebugScope %dTwice %site
            %v1 = OpExtInst %void %d DebugValue %v %three %plain
            %l1 = OpExtInst %void %d DebugLine %source %u3 %u3 %u0 %u0
            %sum = OpIAdd %int %three %three
            %s2 = OpExtInst %void %d DebugScope %dMain
            %l2 = OpExtInst %void %d DebugLine %source %u5 %u5 %u0 %u0
            %v2 = OpExtInst %void %d DebugValue %x %sum %plain
            %l3 = OpExtInst %void %d DebugLine %source %u6 %u6 %u0 %u0
          )" + ending +
                  " OpReturn"};
}

}  // namespace

TEST_CASE("an HLSL function shows its parameters on entry, and the compiler's wrapper stays out", "[spirv]") {
  const Scene scene = throughGlslang(smallScene(R"(int split(int whole, out int half_, inout int calls) {
      half_ = whole / 2;
      calls++;
      return whole - half_;
    }
    float4 main(float4 position : SV_Position) : SV_Target {
      int calls = 0, low = 0;
      int high = split(7, low, calls);
      return float4(low, high, calls, 1);
    })",
                                                "a.hlsl"));
  CHECK(playedColour(scene) == Colour{3, 4, 1, 1});
  CHECK(storyOfModule(scene) ==
        "main( 7 calls=0 low=0 8 split( whole=7 calls=0 2 half_=3 3 calls=1 4 [split].result=4 ) low=3 calls=1 high=4 "
        "9 ) ");
  const std::vector<TraceFunction> functions = traceOfModule(scene)->functions;
  CHECK(std::ranges::count(functions, "int split(int whole, out int half_, inout int calls)",
                           &TraceFunction::declaration) == 1);
}

TEST_CASE("watches on HLSL take its names, and see only the variables in scope", "[spirv]") {
  Scene scene = throughGlslang(smallScene(R"(cbuffer Frame { float gain; };
    float twice(float x) { return 2 * x; }
    float4 main(float4 position : SV_Position) : SV_Target {
      float sum = 0;
      for (int i = 0; i < 2; i++) {
        float part = twice(i + gain);
        sum += part;
      }
      return sum;
    })",
                                          "a.hlsl"));
  scene.inputs.uniforms["gain"] = {3};
  const std::unique_ptr<DebugSession> session = sessionOfModule(scene);
  REQUIRE(seekLine(session->cursor(), 0, 7));
  CHECK(testing::shown(session->inspector().evaluate(
            "lerp(float2(0, part), float2(gain, twice(part)), frac(position.x))")) == "(1.5, 9)");
  REQUIRE(seekLine(session->cursor(), 0, 9));
  CHECK(testing::shownGroup(*session, VariableGroup::Kind::Locals).find("part") == std::string::npos);
  CHECK(testing::shown(session->inspector().evaluate("sum")) == "14");
}

TEST_CASE("a watch in an inlined call sees its values, and says which were optimised away", "[spirv]") {
  const std::unique_ptr<DebugSession> session = sessionOfModule(moduleScene(assembledShader(inlinedCallParts(""))));
  REQUIRE(seekLine(session->cursor(), 0, 3));
  CHECK(testing::whereIs(*session) == "twice:3 main:5");
  CHECK(testing::shown(session->inspector().evaluate("v + 1")) == "4");
  CHECK(testing::shown(session->inspector().evaluate("lost + 1")).find("optimised away") != std::string::npos);
}

TEST_CASE("lines and names alone give a step for each line and each turn of a loop", "[spirv]") {
  const std::string text = R"(void main() {
    int sum = 0;
    for (int i = 0; i < 2; i++)
      sum += 5;
    color = vec4(sum); })";
  for (const char* option : {"-g", "-gVS"}) {
    const std::string story = storyOfModule(moduleScene(vulkanModule(text, option)));
    CHECK(story.substr(story.find("3 ")) == "3 sum=0 4 i=0 5 sum=5 4 i=1 5 sum=10 4 i=2 6 ) ");
  }
}

TEST_CASE("a variable that is first used inside a loop keeps its value from turn to turn", "[spirv]") {
  const std::string text = "void main() { vec4 v;\nfor (int i = 0; i < 4; i++)\nv[i] = i + 1;\ncolor = v; }";
  CHECK(playedColour(moduleScene(vulkanModule(text, "-gVS"))) == Colour{1, 2, 3, 4});
}

TEST_CASE("an inlined call is a frame, and a variable with no value is marked as optimised away", "[spirv]") {
  const Scene scene = moduleScene(assembledShader(inlinedCallParts("")));
  CHECK(storyOfModule(scene) == "main( 5 twice( v=3 3 ) 5 x=6 6 ) ");
  CHECK(compileMessages(scene).find("note: the module seems optimised") != std::string::npos);
  const std::shared_ptr<const Trace> trace = traceOfModule(scene);
  for (const ir::Variable& variable : trace->variables) CHECK(variable.optimisedAway == (variable.name == "lost"));
  CHECK(std::ranges::count(trace->variables, "lost", &ir::Variable::name) == 1);
  CHECK(trace->sources.text(trace->sources.lineSpan(0, 5)) == "int x = twice(3);");
}

TEST_CASE("a value that the optimiser dropped does not leave the old one on show", "[spirv]") {
  const Scene scene =
      moduleScene(assembledShader(inlinedCallParts("%v3 = OpExtInst %void %d DebugValue %x %undefined %plain")));
  std::ostringstream out;
  writeTrace(out, *traceOfModule(scene), TraceFormat::Text);
  CHECK(out.str().find("x is unset", out.str().find("x = 6")) != std::string::npos);
}

TEST_CASE("with no source, each instruction of a listing is a step and each result a variable", "[spirv]") {
  const Scene scene = moduleScene(assembledShader({.debug = R"(OpName %sum "sum")",
                                                   .declarations = "%two = OpConstant %int 2",
                                                   .body = "%sum = OpIAdd %int %two %two  OpReturn"}));
  const std::shared_ptr<const Trace> trace = traceOfModule(scene);
  const std::string& listing = trace->sources.file(0).text;
  const std::size_t at = listing.find("%sum = OpIAdd %int 2 2\n");
  REQUIRE(at != std::string::npos);
  const std::ptrdiff_t line = std::ranges::count(listing.substr(0, at), '\n') + 1;
  CHECK(storyOfModule(scene).ends_with("( " + std::to_string(line) + " sum=4 " + std::to_string(line + 1) + " ) "));
}

TEST_CASE("lines without text are shown in the file of that name beside the module", "[spirv]") {
  const ScratchFolder folder;
  folder.write("a.frag", "one\ntwo\n");
  const std::string path = folder.write("a.spv", assembledShader({.debug = R"(%file = OpString "/elsewhere/a.frag")",
                                                                  .body = "OpLine %file 2 0  OpReturn"}));
  CHECK(storyOfModule(loadScene(path)) == "main( 2 ) ");
}

}  // namespace fragstep
