#include <algorithm>

#include "core/frontends/symbol_queries.h"
#include "core/ir/build.h"
#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/trace/recorder.h"
#include "tests/core/frontends/hlsl/hlsl_shader.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"

namespace fragstep::testing {
namespace {

constexpr std::string_view kDebuggedHlsl = R"(static float gain = 1; Texture2D image; SamplerState s;
namespace lights { static float gain = 2; float dim(float x) {
  return x / gain; } }
struct Lamp { float gain; float shine(float x) {
  return x * gain; } };
float first(float x) { static float n = 10;
  return n + x; }
float second(float x) { static float n = 20;
  return n + x; }
template <typename T> T twice(T value) { return value + value; }
float4 main(float4 p : SV_Position) : SV_Target {
  float2x2 m = {1, 2, 3, 4}; float2 v = {-2.75, 1}; Lamp lamp = {3};
  { float inner = 5; }
  float r = first(1) + second(1) + lights::dim(8) + lamp.shine(2);
  r += (int)v.x + (uint)v.x + image[v + 4].x + (false ? twice(r) : v.y * 7);
  return r;
})";

std::unique_ptr<DebugSession> hlslSession(std::string_view text) {
  const auto run = std::make_shared<const TracedRun>(TracedRun{verifiedProgram(hlslRequest(text))});
  return std::make_unique<DebugSession>(recordPixel(lowerForTracing(run->program), {}, {}, kDebuggedSize, {}), run);
}

std::string watchedOnLine(DebugSession& session, int line, std::string_view text) {
  session.cursor().seekStep(0);
  REQUIRE(seekLine(session.cursor(), 0, line));
  return shown(session.inspector().evaluate(text));
}

Suggestions suggestedAfter(std::string_view marker) {
  const std::string_view before = kDebuggedHlsl.substr(0, kDebuggedHlsl.find(marker) + marker.size());
  return suggestInShader(hlslRequest(kDebuggedHlsl), "test", before);
}

std::string offered(std::string_view marker, std::string_view name) {
  const Suggestions found = suggestedAfter(marker);
  const auto info = std::ranges::find(found.names, name, &SymbolInfo::name);
  return info == found.names.end() ? "nothing" : info->declarations.at(0);
}

}  // namespace

TEST_CASE("HLSL is stepped by statement, with no trace of its wrapper or temporaries", "[hlsl]") {
  const auto session = hlslSession(R"(void halve(inout float x) {
  x /= 2; }
float4 main() : SV_Target {
  int n = 5; halve(n);
  for (int i = 0; i < 1;
       i++)
    n++;
  return n; })");
  CHECK(storyOf(session->trace()) ==
        "enter main; line 4; n=5; line 4; enter halve; x=5; line 2; x=2.5; exit halve; n=2; line 5; i=0; line 7; n=3; "
        "line 6; i=1; line 8; [main].result=(3, 3, 3, 3); exit main; ");
}

TEST_CASE("a watch is written in HLSL, and sees what the paused statement does", "[hlsl]") {
  const auto session = hlslSession(kDebuggedHlsl);
  CHECK(watchedOnLine(*session, 16, "mul(m, v) + (float2)m._m10") == "(2.25, -1.25)");
  CHECK(watchedOnLine(*session, 16, "twice(int2(v)) + lamp.shine(1) + lights::gain") == "(1, 7)");
  CHECK_THAT(watchedOnLine(*session, 16, "inner"), ContainsSubstring("unknown variable 'inner'"));
  CHECK_THAT(watchedOnLine(*session, 16, "n"), ContainsSubstring("unknown variable 'n'"));
  CHECK(watchedOnLine(*session, 16, "first::n + second::n") == "30");
  CHECK(watchedOnLine(*session, 7, "n") == "10");
  CHECK(watchedOnLine(*session, 9, "n") == "20");
  CHECK_THAT(watchedOnLine(*session, 5, "vec2(gain)"), ContainsSubstring("HLSL calls it 'float2'"));
  for (const char* text : {"gain", "gain + 0"}) {
    CHECK(watchedOnLine(*session, 16, text) == "1");
    CHECK(watchedOnLine(*session, 3, text) == "2");
    CHECK(watchedOnLine(*session, 5, text) == "3");
  }
}

TEST_CASE("a watch does not guess among HLSL's static locals", "[hlsl]") {
  const auto session = hlslSession(pixelShader("return a() + b();", R"(float a() { static float n = 1;
    return n; }
    float b() { static float n = 2; return n; })"));
  CHECK_THAT(watchedOnLine(*session, 2, "n"), ContainsSubstring("more than one variable is called 'n'"));
  CHECK(watchedOnLine(*session, 2, "a::n") == "1");
}

TEST_CASE("a saved trace of HLSL can be watched", "[hlsl]") {
  DebugSession saved(readTrace(exported(hlslSession(kDebuggedHlsl)->trace(), TraceFormat::Json), "saved"), nullptr);
  CHECK(watchedOnLine(saved, 16, "mul(m, v).x + lamp.gain + lights::gain") == "4.25");
  CHECK(watchedOnLine(saved, 5, "this.gain * 10 + ::gain") == "31");
  CHECK_THAT(watchedOnLine(saved, 3, "gain"), ContainsSubstring("more than one variable"));
}

TEST_CASE("an expression that is given only uniforms sees HLSL's constants, but no other static", "[hlsl]") {
  ir::Module module = moduleOf(hlslRequest(pixelShader("return 0;", "static const float k = 2; static float g = 3;")));
  const std::vector visible{ir::addVariable(
      module,
      {.name = "uv", .type = ir::Type::vector(ir::Scalar::Float, 2), .storage = ir::Storage::Global, .hidden = true})};
  Diagnostics diagnostics;
  CHECK(frontEndOf(Language::Hlsl).compileExpression(module, "lerp(uv, 1, k)", visible, diagnostics));
  CHECK(!frontEndOf(Language::Hlsl).compileExpression(module, "g", visible, diagnostics));
  CHECK(diagnostics.all().at(0).message == "'g' has no value here");
}

TEST_CASE("hover in HLSL tells a cast from its operand", "[hlsl]") {
  const auto session = hlslSession(kDebuggedHlsl);
  REQUIRE(seekLine(session->cursor(), 0, 16));
  const auto hovered = [&](std::string_view marker) {
    const auto hover = session->inspector().hover(0, static_cast<std::uint32_t>(kDebuggedHlsl.find(marker)));
    return hover ? shown(hover->evaluation) : "nothing";
  };
  CHECK(hovered("(int)v") == "-2");
  CHECK(hovered("x + (uint)") == "-2.75");
  CHECK(hovered("(uint)v") == "0");
  CHECK(hovered("x + image") == "-2.75");
  CHECK(hovered("* 7") == "7");
}

TEST_CASE("an editor is told of HLSL's names, members and calls", "[hlsl]") {
  CHECK(offered("r += ", "m") == "float2x2 m");
  CHECK(offered("r += ", "inner") == "nothing");
  CHECK(offered("r += ", "lerp") == "T lerp(T a, T b, T s)");
  CHECK(offered("return x * ", "gain") == "float gain");
  CHECK(offered("return value + ", "value") != "nothing");
  CHECK(offered("+ lights::", "dim") == "float lights::dim(float x)");
  CHECK(offered("+ lights::", "m") == "nothing");
  CHECK(offered("+ lamp.", "shine") == "float Lamp::shine(float x)");
  CHECK(offered("(int)v.", "xy") == "float2 xy");
  CHECK(suggestedAfter("lamp.shine(").call.value_or(OpenCall{}).callee.name == "shine");

  const SymbolIndex index = indexShader(hlslRequest(kDebuggedHlsl));
  const auto definitionAt = [&](std::string_view marker) {
    const auto use =
        std::ranges::find(index.uses, kDebuggedHlsl.find(marker), [](const SymbolUse& one) { return one.span.begin; });
    return use == index.uses.end() ? 0 : index.sources.locate(index.definitions[use->definition].span).line;
  };
  CHECK(definitionAt("gain; } }\n") == 2);
  CHECK(definitionAt("gain; } };") == 4);
  CHECK(definitionAt("shine(2)") == 4);
  CHECK(definitionAt("twice(r)") == 10);
}

TEST_CASE("HLSL that is cut short or has a gap anywhere can be checked, indexed and completed", "[hlsl]") {
  const std::string text(kDebuggedHlsl);
  for (std::size_t cut = 0; cut < text.size(); cut += 5) {
    const std::string gapped = text.substr(0, cut) + text.substr(std::min(cut + 3, text.size()));
    CAPTURE(gapped);
    CHECK_NOTHROW(errorsOf(hlslRequest(gapped)));
    CHECK_NOTHROW(suggestInShader(hlslRequest(text), "test", text.substr(0, cut)));
    const SymbolIndex index = indexShader(hlslRequest(gapped));
    CHECK(std::ranges::all_of(index.uses, [&](const SymbolUse& use) {
      return index.sources.text(use.span) == index.definitions[use.definition].name;
    }));
  }
}

}  // namespace fragstep::testing
