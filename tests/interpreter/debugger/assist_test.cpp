#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <vector>

#include "interpreter/debugger/assist/expression_scope.h"
#include "interpreter/debugger/assist/matching.h"
#include "interpreter/debugger/assist/program_index.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/load.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {
namespace {

// A shader in a Debugger, which the questions name by its lines and words.
class AssistedShader {
 public:
  explicit AssistedShader(Scene scene) {
    scene.inputs.size = {4, 4};
    name = scene.code.passes.back().source.name;
    debugger.open(std::move(scene));
    debugger.wait();
  }
  explicit AssistedShader(const std::string& text, const std::string& fileName = "a.frag")
      : AssistedShader(sceneFromText(text, fileName)) {}

  ProgramIndex index() const { return ProgramIndex(EditedProgram(debugger.program(), {})); }

  // The last `word` on a line.
  TextSpot spot(int line, std::string_view word) const {
    SourceSet sources;
    sources.add(*std::ranges::find(debugger.program().files(), name, &SourceFile::name));
    const std::size_t column = sources.text(sources.lineSpan(0, line)).rfind(word);
    REQUIRE(column != std::string_view::npos);
    return {name, line, static_cast<int>(column)};
  }

  int definedOn(int line, std::string_view word) const {
    const std::optional<FoundSymbol> found = index().symbolAt(spot(line, word));
    return found && found->definition ? found->definition->line : 0;
  }

  std::string linesUsing(int line, std::string_view word) const {
    std::vector<int> lines;
    for (const TextSpot& use : index().usesAt(spot(line, word))) lines.push_back(use.line);
    return fmt::format("{}", fmt::join(lines, " "));
  }

  Suggestions after(std::string_view before) const {
    return EditedProgram(debugger.program(), {}).suggest(name, before);
  }

  Debugger debugger;
  std::string name;
};

bool offersName(const Suggestions& suggestions, std::string_view name) {
  return std::ranges::count(suggestions.names, name, &SymbolInfo::name) == 1;
}

std::string namesMatching(const Suggestions& suggestions, std::string_view typed) {
  std::vector<std::string> names;
  for (const SymbolInfo* info : matchNames(suggestions, typed)) names.push_back(info->name);
  return fmt::format("{}", fmt::join(names, " "));
}

constexpr const char* kShadowingShader = R"(#define GAIN(v) (v * scale)
struct Light { vec3 colour; float power; };
uniform float scale;
float shade(float x);
float shade(vec2 p) { return p.x; }
float shade(float x) { return x; }
void main() {
  float x = 1.0;
  Light light = Light(vec3(1), x);
  {
    float x = x + 1.0;
    x = shade(x);
  }
  x = shade(vec2(x));
  for (int i = 0; i < 2; i++) x += GAIN(light.power);
  gl_FragColor = vec4(x);
}
)";

}  // namespace

TEST_CASE("a name leads to the declaration that the language's rules choose", "[assist]") {
  const AssistedShader shader(kShadowingShader);
  CHECK(shader.definedOn(11, "x") == 8);  // An initialiser still sees the outer variable.
  CHECK(shader.definedOn(12, "x") == 11);
  CHECK(shader.definedOn(14, "x") == 8);
  CHECK(shader.definedOn(12, "shade") == 6);  // The definition, not the prototype.
  CHECK(shader.definedOn(14, "shade") == 5);
  CHECK(shader.definedOn(4, "shade") == 6);
  CHECK(shader.definedOn(9, "Light") == 2);
  CHECK(shader.definedOn(15, "power") == 2);
  CHECK(shader.definedOn(15, "GAIN") == 1);
  CHECK(shader.definedOn(1, "scale") == 3);
  CHECK(shader.definedOn(16, "gl_FragColor") == 0);
  CHECK(shader.linesUsing(8, "x") == "8 9 11 14 14 15 16");
  CHECK(shader.linesUsing(6, "shade") == "4 6 12");
  CHECK(shader.linesUsing(3, "scale") == "1 3");
  CHECK(shader.linesUsing(1, "v") == "1 1");

  std::vector<std::string> outline;
  for (const FoundSymbol& symbol : shader.index().outline(shader.name)) outline.push_back(symbol.info.name);
  CHECK(outline == std::vector<std::string>{"GAIN", "Light", "scale", "shade", "shade", "main"});
}

TEST_CASE("names are still found among errors", "[assist]") {
  const AssistedShader shader(R"(#include "nowhere.glsl"
float twice(float x) { return x * ; }
void main() {
  float a = unknown(;
  float b = twice(a
  gl_FragColor = vec4(a, b, twice(nothing), 1);
)");
  CHECK(shader.definedOn(2, "x") == 2);
  CHECK(shader.definedOn(5, "a") == 4);
  CHECK(shader.definedOn(6, "b") == 5);
  CHECK(shader.definedOn(6, "twice") == 2);
}

TEST_CASE("definitions, uses and inactive branches cross files", "[assist]") {
  const ScratchFolder folder;
  const std::string library =
      folder.write("lib.glsl", "#ifndef LIB\n#define LIB\nfloat half_of(float x) { return x / 2.0; }\n#endif\n");
  const AssistedShader shader(loadScene(folder.write("main.frag", R"(#include "lib.glsl"
#include "lib.glsl"
void main() {
#ifdef LIB
  gl_FragColor = vec4(half_of(1.0));
#else
#if 1
  nonsense
#endif
#endif
}
)")));
  const ProgramIndex index = shader.index();
  CHECK(index.symbolAt(shader.spot(5, "half_of"))->definition == TextSpot{library, 3, 6, 13});
  CHECK(index.symbolAt(shader.spot(4, "LIB"))->definition == TextSpot{library, 2, 8, 11});
  CHECK(index.symbolAt(shader.spot(2, "lib"))->definition->file == library);
  CHECK(index.usesAt({library, 3, 6}).size() == 2);
  for (int line = 1; line <= 11; ++line) CHECK(index.isInactive(shader.name, line) == (line >= 7 && line <= 9));
  CHECK_FALSE(index.isInactive(library, 3));  // Its guard skips it only the second time.
  CHECK(offersName(EditedProgram(shader.debugger.program(), {}).suggest(library, "float first;\nfloat f() { return "),
                   "first"));
}

TEST_CASE("completion offers what is in scope in text that is cut short anywhere", "[assist]") {
  const AssistedShader shader(kShadowingShader);
  const std::string start =
      "#define SAT(v, low) clamp(v, low, 1.0)\nstruct Light { vec3 colour; float power; };\n"
      "Light lamp(int n) { float gone; return Light(vec3(0), 1.0); }\nvoid main() { vec2 p; ";
  for (const char* rest : {"", "p = ", "if (p.x > ", "for (int i = 0; i < ", "do { p = true ? ", "p = SAT((1.0 + ",
                           "float broken = ; p = mix(p, ", "switch (", "oops oops oops;\n#if 0\n"}) {
    INFO(rest);
    const Suggestions found = shader.after(start + rest);
    CHECK(
        (offersName(found, "p") && offersName(found, "lamp") && offersName(found, "SAT") && offersName(found, "sin")));
    CHECK_FALSE((offersName(found, "gone") || offersName(found, "n")));
  }
  CHECK(offersName(shader.after(start + "for (int i = 0; "), "i"));
  CHECK_FALSE(offersName(shader.after(start + "for (int i = 0; i < 2; i++) {} "), "i"));
  CHECK(namesMatching(shader.after(start + "p = lamp(1)."), "") == "colour power");
  CHECK(namesMatching(shader.after(start + "p = SAT(lamp(1).colour."), "r") == "r rg rgb");
  CHECK(namesMatching(shader.after(start + "p."), "z").empty());
  CHECK(namesMatching(shader.after(start + "float sinew; p = "), "sin").starts_with("sin sinew sinh"));
  for (const char* rest : {"// ", "/* ", "p = p * 1.", "float ", "printf(\""}) {
    INFO(rest);
    CHECK(shader.after(start + rest).names.empty());
  }
}

TEST_CASE("completion offers the built-ins of the version, the language and the host", "[assist]") {
  const AssistedShader plain("void main() {}");
  const Suggestions old = plain.after("#version 100\nvoid main() { ");
  CHECK((offersName(old, "texture2D") && offersName(old, "gl_FragColor")));
  CHECK_FALSE(
      (offersName(old, "texture") || offersName(old, "round") || offersName(old, "uint") || offersName(old, "dFdx")));
  const Suggestions modern = plain.after("#version 300 es\nvoid main() { ");
  CHECK((offersName(modern, "texture") && offersName(modern, "round") && offersName(modern, "gl_FragCoord")));
  CHECK_FALSE(
      (offersName(modern, "texture2D") || offersName(modern, "gl_FragColor") || offersName(modern, "saturate")));

  const AssistedShader skia("half4 main(float2 p) { return half4(1); }", "a.sksl");
  const Suggestions effect = skia.after("half4 main(float2 p) { ");
  CHECK((offersName(effect, "saturate") && offersName(effect, "half3") && offersName(effect, "iResolution")));
  CHECK_FALSE((offersName(effect, "gl_FragCoord") || offersName(effect, "texture") || offersName(effect, "discard")));
  CHECK(namesMatching(skia.after("uniform shader image; half4 main(float2 p) { return image."), "") == "eval");

  const AssistedShader toy("void mainImage(out vec4 c, vec2 p) { c = vec4(1); }");
  CHECK(namesMatching(toy.after("void mainImage(out vec4 c, vec2 p) { c = "), "iTime") == "iTime iTimeDelta");
  CHECK(namesMatching(toy.after("void mainImage(out vec4 c, vec2 p) { c = "), "smoo") == "smoothstep smooth");
  const AssistedShader viewer("uniform float u_time; void main() {}");
  CHECK(namesMatching(viewer.after("uniform float u_time; uniform vec2 "), "u_r") == "u_resolution");
}

TEST_CASE("a vertex shader has its own built-ins and scopes, and shares its varyings", "[assist]") {
  Scene scene = sceneFromText("varying float shade;\nvoid main() { gl_FragColor = vec4(shade); }", "a.frag");
  const std::string vertex =
      "attribute vec3 position;\nvarying float shade;\nvoid main() {\n  shade = position.x;\n"
      "  gl_Position = vec4(position, 1);\n}";
  scene.code.passes[0].vertex = VertexCode{SceneSource{.name = "a.vert", .text = vertex}};
  const AssistedShader shader(std::move(scene));
  CHECK(shader.linesUsing(1, "shade") == "1 2 2 4");
  CHECK(shader.index().symbolAt({"a.vert", 4, 2})->definition == TextSpot{"a.vert", 2, 14, 19});
  const Suggestions found = EditedProgram(shader.debugger.program(), {}).suggest("a.vert", "void main() { ");
  CHECK((offersName(found, "gl_Position") && offersName(found, "gl_VertexID")));
  CHECK_FALSE((offersName(found, "gl_FragCoord") || offersName(found, "dFdx") || offersName(found, "discard")));
  CHECK(ExpressionScope::ofLine(shader.debugger, "a.vert", 5)->checkCondition("position.x > shade").empty());
}

TEST_CASE("signature help follows the argument being typed", "[assist]") {
  const AssistedShader shader(kShadowingShader);
  const std::string start =
      "float f(float a) { return a; }\nfloat f(vec2 p, out float r) { r = 1.0; return r; }\nvoid main() { ";
  const std::optional<OpenCall> inner = shader.after(start + "sin(f(vec2(1, 2), (").call;
  REQUIRE(inner);
  REQUIRE(fittingOverloads(*inner) == std::vector<std::string>{"float f(vec2 p, out float r)"});
  CHECK(findParameter("float f(vec2 p, out float r)", inner->argument) == std::pair<std::size_t, std::size_t>(16, 27));
  const std::optional<OpenCall> builtIn = shader.after(start + "step(0.5, 1.").call;
  REQUIRE(builtIn);
  CHECK(builtIn->argument == 1);
  CHECK(builtIn->callee.declarations.front() == "genType step(genType edge, genType x)");
  CHECK(shader.after(start + "textureLod(").call->callee.declarations.front() ==
        "vec4 textureLod(sampler2D image, vec2 point, float level)");
  CHECK_FALSE(shader.after(start + "f(1.0); ").call);
  CHECK_FALSE(shader.after(start + "}\nfloat f(").call);
}

TEST_CASE("a breakpoint's expressions are checked in the scope of its line", "[assist]") {
  AssistedShader shader(kShadowingShader);
  ExpressionScope loop = *ExpressionScope::ofLine(shader.debugger, shader.name, 15);
  CHECK(loop.checkCondition("i == 1 && GAIN(light.power) > shade(x)").empty());
  CHECK(loop.checkCondition("").empty());
  CHECK(loop.checkCondition("i + 1") == "a condition must be 'bool', but this is 'int'");
  CHECK_THAT(loop.checkCondition("i = 1"), ContainsSubstring("assigns to 'i'"));
  CHECK(loop.checkLogMessage("i is {i}, x is {x}").empty());
  CHECK(loop.checkLogMessage("{i} {q}").starts_with("in {q}: unknown name 'q'"));
  CHECK(namesMatching(loop.suggest("1.0 < light."), "") == "colour power");
  CHECK_THAT(ExpressionScope::ofLine(shader.debugger, shader.name, 14)->checkCondition("i == 1"),
             ContainsSubstring("'i'"));
  CHECK_FALSE(ExpressionScope::ofLine(shader.debugger, shader.name, 8)->checkCondition("x > 0.0").empty());
  CHECK(checkHitCount(">= 3").empty());
  CHECK_FALSE(checkHitCount("three").empty());

  shader.debugger.selectPixel({1, 1});
  shader.debugger.wait();
  CHECK_FALSE(offersName(ExpressionScope::ofWatches(shader.debugger)->suggest(""), "x"));
  shader.debugger.session()->stepper().stepOver();
  CHECK(offersName(ExpressionScope::ofWatches(shader.debugger)->suggest(""), "x"));
}

}  // namespace fragstep
