#include "interpreter/debugger/session/evaluator.h"

#include <bit>
#include <string>

#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"

namespace fragstep::testing {
namespace {

constexpr std::string_view kWatchedShader = R"(uniform float gain; uniform sampler2D picture;
#define SCALED (x * gain)
#define SUM x + calls
struct Ray { vec2 at; float reach; };
float calls = 0.0;
float counted(float x) { calls += 1.0; return x + calls; }
float forever(float x) { while (x == x) x = 1.0; return x; }
float rejected() { if (calls > 0.0) discard; return 0.0; }
vec4 read(sampler2D from, float x) {
  return textureLod(from, vec2(x), 0.0);
}
float cube(float x) {
  return x * x * x;
}
void main() {
  float x = gl_FragCoord.x * 2.0;
  Ray rays[2] = Ray[](Ray(vec2(1, 2), 3.0), Ray(vec2(4, 5), 6.0));
  int i = 1;
  color.x = counted(x) + rays[i].at.y * cube(x + 1.0);
  color.y = 2.0 * SUM + SCALED + float(i++) + i;
  color += read(picture, x);
})";

std::unique_ptr<DebugSession> watchedAt(int line) {
  const auto texture =
      std::make_shared<const Texture>(ir::Dimension::Two, TextureLevel{1, 1, 1, {{1, 2, 3, 4}}}, false);
  auto session = sessionOf(kWatchedShader, {1, 0}, {{std::bit_cast<ir::Word>(10.0F), 0}, {{texture}}});
  REQUIRE(seekLine(session->cursor(), 0, line));
  return session;
}

// The text that hovering over the start of `text` picks, and its value.
std::string hovered(DebugSession& session, std::string_view text) {
  const SourceSet& sources = session.trace().sources;
  const std::optional<Hover> hover =
      session.inspector().hover(0, static_cast<std::uint32_t>(sources.file(0).text.rfind(text)));
  return hover ? std::string(sources.text(hover->span)) + " is " + shown(hover->evaluation) : "nothing";
}

}  // namespace

TEST_CASE("watches take any expression of the frame's scope", "[debugger]") {
  const auto session = watchedAt(21);
  CHECK(shown(session->inspector().evaluate(" x * gain; ")) == "30");
  CHECK(shown(session->inspector().evaluate("SCALED")) == "30");
  CHECK(shown(session->inspector().evaluate("rays[i]")) == "{at: (4, 5), reach: 6}");
  CHECK(shown(session->inspector().evaluate("Ray(vec2(1, 2), x) == rays[0]")) == "true");
  CHECK(shown(session->inspector().evaluate("dFdx(x * x)")) == "8");
  CHECK(shown(session->inspector().evaluate("dFdy(gl_FragCoord.y)")) == "1");
  CHECK(shown(session->inspector().evaluate("texture(picture, vec2(x)).y")) == "2");
}

TEST_CASE("a watch calls the shader's functions on the replayed globals, and changes nothing", "[debugger]") {
  const auto session = watchedAt(21);
  CHECK(shown(session->inspector().evaluate("counted(10.0)")) == "12");
  CHECK(shown(session->inspector().evaluate("counted(10.0)")) == "12");
  CHECK(shown(session->inspector().evaluate("calls")) == "1");
  session->cursor().restart();
  CHECK(shown(session->inspector().evaluate("counted(10.0)")) == "11");
}

TEST_CASE("a watch may call the function that it stands in", "[debugger]") {
  CHECK(shown(watchedAt(14)->inspector().evaluate("cube(2.0) + x")) == "12");
  CHECK(shown(watchedAt(11)->inspector().evaluate("read(from, 0.0).z + x")) == "6");
}

TEST_CASE("a watch that cannot have a value says why", "[debugger]") {
  const auto session = watchedAt(21);
  CHECK(shown(session->inspector().evaluate("x = 1.0")) ==
        "error: a recorded run cannot be changed, and this assigns to 'x'");
  CHECK_THAT(shown(session->inspector().evaluate("forever(x)")), ContainsSubstring("did not finish"));
  CHECK_THAT(shown(session->inspector().evaluate("rejected()")), ContainsSubstring("discards"));
  CHECK_THAT(shown(session->inspector().evaluate("x +")), ContainsSubstring("error"));
  CHECK_THAT(shown(session->inspector().evaluate("")), ContainsSubstring("no expression"));
  session->cursor().restart();
  CHECK_THAT(shown(session->inspector().evaluate("x * gain")), ContainsSubstring("error"));
}

TEST_CASE("hover picks the innermost sub-expression", "[debugger]") {
  const auto session = watchedAt(20);
  CHECK(hovered(*session, "i].at") == "i is 1");
  CHECK(hovered(*session, "at.y") == "rays[i].at is (4, 5)");
  CHECK(hovered(*session, "* cube") == "rays[i].at.y * cube(x + 1.0) is 320");
  CHECK(hovered(*session, "cube(x +") == "cube(x + 1.0) is 64");
  CHECK(hovered(*session, "i = 1") == "i is 1");
  CHECK(hovered(*session, "i;") == "i is 1");
  CHECK(hovered(*session, "SCALED") == "SCALED is 30");
  CHECK(hovered(*session, "1.0);") == "nothing");
  CHECK(hovered(*session, "void main") == "nothing");
}

TEST_CASE("hover never shows a value that it cannot be sure of", "[debugger]") {
  const auto session = watchedAt(20);
  CHECK(hovered(*session, "counted(x)") == "counted(x) is error: this has side effects, so it is not evaluated");
  CHECK(hovered(*session, "++") == "i++ is error: this has side effects, so it is not evaluated");
  CHECK(hovered(*session, "SUM +") == "nothing");
  CHECK(hovered(*session, "x * x * x") == "x is error: 'x' does not exist at this point");
  seekLine(session->cursor(), 0, 14);
  CHECK(hovered(*session, "x * x * x") == "x is 4");
  CHECK(hovered(*session, "x + 1.0") == "x is 3");
}

}  // namespace fragstep::testing
