#include "interpreter/trace/trace_file.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>

#include "core/source/json.h"
#include "core/system/read_file.h"
#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace fragstep::testing {
namespace {

constexpr std::string_view kExportedShader = R"(struct Stop { float at; bvec2 on; };
Stop pick(inout int n) { n++; return Stop(0.5, bvec2(true, false)); }
void main() {
  Stop stops[2];
  int n = -int(gl_FragCoord.x);
  stops[1] = pick(n);
  mat3x2 m = mat3x2(1, 2, 3, 4, 5, 6);
  color = vec4(sqrt(-stops[1].at), 1.0 / stops[0].at, m[2].y, n);
})";

std::string skiaTraceWith(std::string_view events) {
  return R"json({"version": "20220209",
"source": ["uniform float gain;", "float twice(in out float v) {", "  return v * 2;", "}", "half4 main(float2 p) {",
  "  float x = gain; { float y;", "  twice(x); }", "}"],
"slots": [{"name": "gain", "columns": 1, "rows": 1, "index": 0, "kind": 0, "line": 0},
  {"name": "x", "columns": 1, "rows": 1, "index": 0, "kind": 0, "line": 0},
  {"name": "v", "columns": 1, "rows": 1, "index": 0, "kind": 0, "line": 0}],
"functions": [{"name": "half4 main(float2 p)"}, {"name": "float twice(inout float v)"}],
"trace": [
)json" + std::string(events) +
         "]}";
}

std::string refusalOfTrace(std::string_view text) {
  return refusalOf([&] { readTrace(text, "t.json"); });
}

}  // namespace

TEST_CASE("JSON has the chosen lane's events, with whole leaves", "[trace]") {
  const Json json = parseJson(exported(*traceOf(kExportedShader, {3, 2}), TraceFormat::Json), "trace");
  CHECK(json["format"] == "fragstep-trace");
  CHECK(json["pixel"] == Json::array({3, 2}));
  CHECK(json["result"]["color"] == Json::array({"nan", "inf", 6.0, -2.0}));
  Json last;
  for (const Json& event : json["events"]) {
    if (event["op"] == "var") last[event["name"].get<std::string>()] = event["value"];
  }
  CHECK(last["stops[1].on"] == Json::array({true, false}));
  CHECK(last["[pick].result.at"] == 0.5);
  CHECK(last["m"] == Json::array({1.0, 2.0, 3.0, 4.0, 5.0, 6.0}));
  CHECK(last["n"] == -2);
}

TEST_CASE("our JSON comes back whole", "[trace]") {
  const auto trace = traceOf(kExportedShader, {3, 2});
  const std::string text = exported(*trace, TraceFormat::Json);
  const auto read = readTrace(text, "t.json");
  CHECK(read->invocation.pixel == Pixel{3, 2});
  for (int lane = 0; lane < kQuadLanes; ++lane) CHECK(storyOf(*read, lane) == storyOf(*trace, lane));
  CHECK(exported(*read, TraceFormat::Json) == text);
  CHECK(readTrace(exported(*trace, TraceFormat::Json, 2), "t.json")->invocation.pixel == Pixel{2, 3});
}

TEST_CASE("GLSL goes out in Skia's format and comes back with its arrays and structs", "[trace]") {
  const auto trace = traceOf(kExportedShader, {1, 0});
  const std::string text = exported(*trace, TraceFormat::Skia);
  CHECK_THAT(text, ContainsSubstring(R"({"name":"stops[1].on","columns":2,"rows":1,"index":1,"groupIdx":5,"kind":3,)"));
  CHECK_THAT(text, ContainsSubstring(R"({"name":"m","columns":3,"rows":2,"index":5,"kind":0,)"));

  DebugSession session(readTrace(text, "t.json"), nullptr);
  CHECK(storyOf(session.trace()) == storyOf(*trace));
  session.stepper().resume();
  CHECK(shown(session.inspector().evaluate("stops")) == "[{at: 0, on: (false, false)}, {at: 0.5, on: (true, false)}]");
  CHECK(shown(session.inspector().evaluate("m[2].y + stops[1].at")) == "6.5");
}

TEST_CASE("Skia's unbalanced traces are closed, and what they leave out is worked out", "[trace]") {
  // The inner block is never closed, and neither is main.
  DebugSession session(readTrace(skiaTraceWith("[1,0,1077936128],[2],[4,1],[0,6],[1,1,1077936128],[4,1],[0,7],"
                                               "[2,1],[1,2,1077936128],[4,1],[4,1],[0,3],[4,-1],[3,1],[1,1]"),
                                 "t.json"),
                       nullptr);
  CHECK(storyOf(session.trace()) ==
        "gain=3; enter main; line 6; x=3; line 7; enter twice; v=3; line 3; exit twice; x=0; exit main; ");
  CHECK_NOTHROW(readTrace(exported(session.trace(), TraceFormat::Json), "balanced"));
  seekHit(session.cursor(), 0, 3, 0);
  CHECK(whereIs(session) == "twice:3 main:7");
  CHECK(shownGroup(session, VariableGroup::Kind::Parameters) == "v=3*");
  CHECK(shownGroup(session, VariableGroup::Kind::Uniforms) == "gain=3");
  CHECK(shown(session.inspector().evaluate("sqrt(v * gain)")) == "3");
  CHECK_THAT(shown(session.inspector().evaluate("twice(v)")), ContainsSubstring("open the shader to call 'twice'"));
  CHECK_THAT(shown(session.inspector().evaluate("dFdx(v)")), ContainsSubstring("error"));
  CHECK(session.ops().ofStep().empty());
  const auto offset = static_cast<std::uint32_t>(session.trace().sources.file(0).text.find("x = gain"));
  CHECK(shown(session.inspector().hover(0, offset)->evaluation) == "3");
}

TEST_CASE("a Skia trace's pixel is the one whose centre main was given", "[trace]") {
  const auto trace = readTrace(R"json({"version": "20220209", "source": ["half4 main(float2 p) { return p.xyxy; }"],
    "slots": [{"name": "p", "columns": 2, "rows": 1, "index": 0, "kind": 0, "line": 0},
              {"name": "p", "columns": 2, "rows": 1, "index": 1, "kind": 0, "line": 0}],
    "functions": [{"name": "half4 main(float2 p)"}],
    "trace": [[2], [1, 0, 1080033280], [1, 1, 1083179008], [4, 1], [0, 1], [4, -1], [3]]})json",
                               "t.json");
  const auto converted = readTrace(exported(*trace, TraceFormat::Json), "ours.json");
  CHECK(converted->invocation.pixel == Pixel{3, 4});
  CHECK(storyOf(*converted) == "enter main; p=(3.5, 4.5); line 1; exit main; ");
}

TEST_CASE("a Shadertoy's pixel survives Skia's format", "[trace]") {
  const auto session = sessionAt(analysed(analysedScene("void mainImage(out vec4 c, vec2 p) { c = p.xyxy; }")),
                                 {.invocation = {.pixel = {3, 2}}});
  CHECK(readTrace(exported(session->trace(), TraceFormat::Skia), "t.json")->invocation.pixel == Pixel{3, 2});
}

TEST_CASE("a damaged Skia trace is refused with its place", "[trace]") {
  CHECK(refusalOfTrace(skiaTraceWith("[2],[1,3]")) == "t.json:9:5: error: trace[1] names slot 3, but there are 3");
  CHECK(refusalOfTrace(skiaTraceWith("[2],[0,9]")) == "t.json:9:5: error: trace[1] names line 9, but the source has 8");
  CHECK(refusalOfTrace(skiaTraceWith("[7]")) == "t.json:9:1: error: trace[0] has the unknown op 7");
  CHECK(refusalOfTrace(skiaTraceWith("[2],[3,1]")) ==
        "t.json:9:5: error: trace[1] leaves 'twice', which is not running");
  CHECK(refusalOfTrace(skiaTraceWith("[0,1]")) == "t.json:9:1: error: trace[0] is a line outside every call");
  const std::string_view row = GENERATE("[]", "[1.5]", "3", "[\"2\"]", "[[2]]", "[99999999999999999999]");
  CHECK(refusalOfTrace(skiaTraceWith(row)) == "t.json:9:1: error: trace[0] is not a list of integers");
}

TEST_CASE("a trace that nests calls without end meets a named limit", "[trace]") {
  std::string events = "[2]";
  for (int i = 0; i < 1000; ++i) events += ",[2]";
  CHECK_THAT(refusalOfTrace(skiaTraceWith(events)), ContainsSubstring("nests calls past the limit of 256"));
}

TEST_CASE("a damaged trace of ours is refused with its place", "[trace]") {
  const std::string text = exported(*traceOf("void main() { float x = 1.0; }"), TraceFormat::Json);
  const auto edited = [&](std::string_view from, std::string_view to) {
    return refusalOfTrace(std::string(text).replace(text.find(from), from.size(), to));
  };
  CHECK_THAT(edited("\"version\": 1", "\"version\": 2"), ContainsSubstring("t.json:3:"));
  CHECK_THAT(edited("\"version\": 1", "\"version\": 2"), ContainsSubstring("has version 2"));
  CHECK_THAT(edited("\"records\": [", "\"records\": [[999,1],"), ContainsSubstring("records[0] names no site"));
  CHECK_THAT(edited("\"records\": [", "\"records\": [[0,15],"), ContainsSubstring("records[0] has 2 numbers"));
  CHECK_THAT(edited("\"kind\": \"exit\"", "\"kind\": \"enter\""), ContainsSubstring("end inside a call"));

  // Lines are still counted right after the list of events, which is read apart.
  const auto line = 1 + std::count(text.begin(), text.begin() + text.find("\"slots\": [0"), '\n');
  CHECK_THAT(edited("\"slots\": [0", "\"slots\": [9"), ContainsSubstring("t.json:" + std::to_string(line) + ":"));
  for (std::size_t length = 1; length + 2 < text.size(); length += 97) {
    CHECK_THAT(refusalOfTrace(text.substr(0, length)), ContainsSubstring("bad JSON"));
  }
}

TEST_CASE("the text format nests calls and quotes each line", "[trace]") {
  const ScratchFolder folder;
  saveTrace(folder.path("t.txt"),
            *traceOf("float half_(float x) {\nreturn x / 2.0; }\n"
                     "void main() {\nif (true)\ncolor = vec4(half_(1.0)); }"),
            TraceFormat::Text);
  CHECK_THAT(folder.read("t.txt"), ContainsSubstring("    5 |   if (true)\n"
                                                     "      |     -> true\n"
                                                     "    6 |   color = vec4(half_(1.0)); }\n"
                                                     "      |   enter half_\n"
                                                     "      |       x = 1\n"
                                                     "    3 |     return x / 2.0; }\n"
                                                     "      |       [half_].result = 0.5\n"
                                                     "      |   exit half_\n"
                                                     "      |     color = (0.5, 0.5, 0.5, 0.5)\n"
                                                     "      | exit main\n"
                                                     "colour (0.5, 0.5, 0.5, 0.5)\n"));
}

TEST_CASE("the frozen traces still open and step", "[trace]") {
  const std::string name = GENERATE("trace-v1.json", "trace-skia-20220209.json");
  const std::string path = FRAGSTEP_SOURCE_DIR "/tests/formats/" + name;
  DebugSession session(readTrace(readFile(path, limits::kTraceFileBytes, "a trace"), name), nullptr);
  REQUIRE(seekHit(session.cursor(), 0, 8, 1));
  CHECK(whereIs(session) == "brighten:8 main:16");
  CHECK(shown(session.inspector().evaluate("light.gain")) == "2.5");
  session.stepper().resume();
  CHECK(shown(session.inspector().evaluate("lights[1].gain")) == "5");
}

TEST_CASE("the frozen trace of a vertex still opens and steps", "[trace]") {
  DebugSession session(loadTrace(FRAGSTEP_SOURCE_DIR "/tests/formats/trace-v1-vertex.json"), nullptr);
  CHECK(session.cursor().invocation() == Invocation::ofVertex(0, 2));
  session.stepper().stepOver();
  CHECK(shown(session.inspector().evaluate("uv - position.xy")) == "(1, 0)");
  const TraceOutput& position = session.trace().outputs.at(0);
  CHECK(formatValue(position.type, session.trace().wordsOf(position, 2)) == "(-1, 1, -0.25, 1)");
}

}  // namespace fragstep::testing
