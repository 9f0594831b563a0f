#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/load.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"

namespace fragstep::testing {
namespace {

// Pixel 1,0 of 4x2 is debugged, where uv is (0.375, 0.25).
class DebuggedWgsl {
 public:
  explicit DebuggedWgsl(std::string text, UniformValues uniforms = {}) {
    Scene scene = sceneFromText(std::move(text), "a.wgsl");
    scene.inputs.size = {4, 2};
    scene.inputs.uniforms = std::move(uniforms);
    scene.debugger.pixel = {1, 0};
    debugger_.open(std::move(scene));
    debugger_.wait();
    REQUIRE(debugger_.session() != nullptr);
  }

  DebugSession& session() { return *debugger_.session(); }
  void goTo(int line) { REQUIRE(seekLine(session().cursor(), 0, line)); }
  std::string value(std::string_view expression) { return shown(session().inspector().evaluate(expression)); }

  std::string locals() {
    std::string names;
    for (const VariableGroup& group : session().inspector().variables()) {
      if (group.kind != VariableGroup::Kind::Locals) continue;
      for (const NamedValue& local : group.values) names += local.name + " ";
    }
    return names;
  }

  // Over the start of the last `text`.
  std::string hovered(std::string_view text) {
    const SourceSet& sources = session().trace().sources;
    const std::optional<Hover> hover =
        session().inspector().hover(0, static_cast<std::uint32_t>(sources.file(0).text.rfind(text)));
    return hover ? std::string(sources.text(hover->span)) + " is " + shown(hover->evaluation) : "nothing";
  }

 private:
  Debugger debugger_{{.threads = 1}};
};

constexpr const char* kLoopingWgsl = R"(@fragment fn main() {
  var i = 0;
  loop {
    let next = twice(i) + 1;
    if i == 0 { continue; }
    let late = next;
    continuing {
      i = next;
      break if i > 1;
    }
  }
  switch i {
    case 3 { i = 0; }
    default { discard; }
  }
  while i < 1 {
    i++;
  }
  _ = i;
}
fn twice(n: i32) -> i32 { return 2 * n; })";

constexpr const char* kPointingWgsl = R"(struct Light { colour: vec3f, gains: array<f32, 2> }
@group(0) @binding(0) var<storage> lights: array<Light>;
const third = 1.0 / 3.0;
alias Pair = vec2<f32>;
var<private> uv = 7.0;
fn bump(p: ptr<function, f32>) {
  *p += 1;
  return;
}
@fragment fn main(@location(0) at: vec3f) -> @location(0) vec4f {
  var own = Light(at, array(1, 2));
  let gain = &own.gains[1];
  var i = 1;
  let light = &lights[i];
  bump(gain);
  own.gains[1] *= 2;
  const big = 1 << 30;
  var later: f32;
  return vec4((*light).colour, (*gain) + f32(big));
})";

}  // namespace

TEST_CASE("WGSL is stepped by statement", "[debugger][wgsl]") {
  DebuggedWgsl shader(kLoopingWgsl);
  std::string lines;
  for (DebugSession& session = shader.session(); !session.cursor().atEnd(); session.stepper().stepInto())
    lines += std::to_string(lineOf(session)) + " ";
  CHECK(lines == "2 3 4 21 5 5 8 9 3 4 21 5 6 8 9 12 13 16 17 16 19 ");
}

TEST_CASE("a WGSL loop's variables are in scope in its continuing block, and no further", "[debugger][wgsl]") {
  DebuggedWgsl shader(kLoopingWgsl);
  shader.goTo(8);
  CHECK(shader.locals() == "i next ");
  CHECK(shader.value("next + twice(4)") == "9");
  shader.goTo(4);
  CHECK(shader.locals() == "i ");
  shader.goTo(12);
  CHECK(shader.locals() == "i ");
  CHECK_THAT(shader.value("next + 1"), ContainsSubstring("unknown variable 'next'"));
}

TEST_CASE("a WGSL watch is in WGSL's syntax, and follows pointers", "[debugger][wgsl]") {
  DebuggedWgsl shader(kPointingWgsl, {{"lights[1].colour", {4, 5, 6}}});
  shader.goTo(8);
  CHECK(shader.value("*p") == "3");
  shader.goTo(16);
  CHECK(shader.value("gain") == "3");
  shader.goTo(19);
  CHECK(shader.value("*gain + own.gains[1]") == "12");
  CHECK(shader.value("light.colour.zy") == "(6, 5)");
  CHECK(shader.value("arrayLength(&lights)") == "2");
  CHECK(shader.value("select(Pair(), at.xy, uv == 7)") == "(0.375, 0.25)");
  CHECK(shader.value("third * 3 == 1 && big * 4 == 1 << 32") == "true");
  CHECK(shader.value("bitcast<u32>(dpdx(at.x))") == "1048576000");
  CHECK(shader.value("f16(i + 2048)") == "2048");
  CHECK_THAT(shader.value("i + at.x"), ContainsSubstring("cannot take 'i32' and 'f32'"));
  CHECK_THAT(shader.value("bump(&later)"), ContainsSubstring("error"));
}

TEST_CASE("hovering over a WGSL pointer shows what it points to", "[debugger][wgsl]") {
  DebuggedWgsl shader(kPointingWgsl, {{"lights[1].colour", {4, 5, 6}}});
  shader.goTo(13);
  CHECK(shader.hovered("later") == "nothing");
  CHECK(shader.hovered("own.gains[1];") == "own is {colour: (0.375, 0.25, 0), gains: [1, 2]}");
  shader.goTo(19);
  CHECK(shader.hovered("gain) +") == "(*gain) is 6");
  CHECK(shader.hovered("colour, (") == "(*light).colour is (4, 5, 6)");
  CHECK(shader.hovered("later") == "later is 0");
}

TEST_CASE("a WGSL override that is given by its id no longer follows the others", "[debugger][wgsl]") {
  const std::string text = "override a = 1; @id(7) override b = a * 2;\n@fragment fn main() { _ = b; }";
  CHECK(DebuggedWgsl(text, {{"a", {4}}}).value("b") == "8");
  CHECK(DebuggedWgsl(text, {{"7", {5}}}).value("b") == "5");
}

}  // namespace fragstep::testing
