#include "interpreter/debugger/debugger.h"

#include <atomic>
#include <string>
#include <vector>

#include "interpreter/debugger/line_map.h"
#include "interpreter/scene/load.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace fragstep::testing {
namespace {

constexpr std::string_view kToy = R"(void mainImage(out vec4 colour, vec2 at) {
  float sum = iTime;
  // Once for each column.
  for (int i = 0; i < int(at.x); i++) {
    sum += 1.0;
  }
  colour = vec4(sum);
}
)";

Scene toyScene(std::string_view text = kToy) {
  Scene scene = sceneFromText(std::string(text), "toy.glsl");
  scene.inputs.size = {8, 4};
  return scene;
}

DebugSession& sessionAt(Debugger& debugger, Pixel pixel) {
  debugger.selectPixel(pixel);
  debugger.wait();
  REQUIRE_FALSE(debugger.error());
  return *debugger.session();
}

FileId fileOfFrame(const DebugSession& session) { return session.inspector().stack().at(0).location.file; }

}  // namespace

TEST_CASE("the traced pixel is the picture's pixel", "[debugger]") {
  std::atomic<int> wakes = 0;
  Debugger debugger({.renderPicture = true, .threads = 1, .wake = [&] { ++wakes; }});
  debugger.open(toyScene());
  CHECK(debugger.busy());
  const DebugSession& session = sessionAt(debugger, {5, 2});
  CHECK(whereIs(session) == "mainImage:2");
  REQUIRE(debugger.picture().exact);
  CHECK(debugger.picture().frame->at({5, 2}) == Colour{5, 5, 5, 5});
  CHECK(session.trace().lanes[session.cursor().lane()].colour == Colour{5, 5, 5, 5});
  CHECK(wakes > 0);
  CHECK_FALSE(debugger.poll());

  debugger.selectPixel({8, 0});
  debugger.wait();
  CHECK(debugger.error().value().message == "pixel 8,0 lies outside the 8x4 picture");
  CHECK(debugger.session() == nullptr);
}

TEST_CASE("another pixel keeps the line and hit, even by way of one that lacks them", "[debugger]") {
  Debugger debugger;
  debugger.open(toyScene());
  DebugSession& first = sessionAt(debugger, {6, 0});
  seekHit(first.cursor(), fileOfFrame(first), 5, 3);
  CHECK(shown(sessionAt(debugger, {7, 3}).inspector().evaluate("vec2(i, at.x)")) == "(3, 7.5)");
  CHECK(shown(sessionAt(debugger, {2, 0}).inspector().evaluate("i")) == "1");
  CHECK(sessionAt(debugger, {0, 0}).cursor().atStart());
  CHECK(shown(sessionAt(debugger, {5, 0}).inspector().evaluate("i")) == "3");
  debugger.session()->cursor().selectLane(2);
  CHECK(debugger.pixel() == Pixel{4, 1});
}

TEST_CASE("new inputs trace the pixel again, and watches follow", "[debugger]") {
  Debugger debugger;
  debugger.open(toyScene());
  debugger.watches().add("sum * 2.0");
  sessionAt(debugger, {7, 0}).stepper().resume();
  CHECK(shown(debugger.watches().values()[0].evaluation) == "14");
  const auto compiled = debugger.program().compiled();
  Scene scene = debugger.scene();
  scene.inputs.time = 0.5;
  scene.inputs.size = {4, 4};
  debugger.setScene(scene);
  debugger.wait();
  CHECK(debugger.program().compiled() == compiled);
  CHECK(debugger.pixel() == Pixel{3, 0});
  CHECK(shown(debugger.watches().values()[0].evaluation) == "7");
}

TEST_CASE("an edit keeps breakpoints and the place, and a broken one the last good program", "[debugger]") {
  Debugger debugger({.renderPicture = true, .threads = 1});
  debugger.open(toyScene());
  DebugSession& first = sessionAt(debugger, {4, 0});
  debugger.breakpoints().toggle("toy.glsl", 3);
  debugger.breakpoints().toggle("toy.glsl", 7);
  debugger.breakpoints().toggle("toy.glsl", 8);
  CHECK(debugger.breakpoints().all()[0].line == 4);
  CHECK(debugger.breakpoints().all()[2].problem == "there is no statement on or after this line");
  debugger.breakpoints().toggle("toy.glsl", 3);
  seekHit(first.cursor(), fileOfFrame(first), 5, 2);

  std::string text = "// Two more\n// lines.\n" + std::string(kToy);
  text.replace(text.find("1.0"), 3, "2.0");
  debugger.setOverlay({{"toy.glsl", text}});
  CHECK(debugger.breakpoints().all()[0].line == 9);
  debugger.wait();
  CHECK(lineOf(*debugger.session()) == 7);
  CHECK(shown(debugger.session()->inspector().evaluate("sum")) == "4");

  const DebugSession* good = debugger.session();
  debugger.setOverlay({{"toy.glsl", "float broken = ;\n" + text}});
  debugger.wait();
  REQUIRE_FALSE(debugger.program().problems().empty());
  CHECK(debugger.program().problems()[0].place.file == "toy.glsl");
  CHECK(debugger.program().problems()[0].place.line == 1);
  CHECK(debugger.picture().frame->at({4, 0})[0] == 8);
  REQUIRE(debugger.session() == good);
  CHECK(debugger.breakpoints().all()[0].line == 10);
  debugger.session()->stepper().resume();
  CHECK(lineOf(*debugger.session()) == 9);
  CHECK(shown(sessionAt(debugger, {1, 1}).inspector().evaluate("sum")) == "2");
}

TEST_CASE("a reload reads the disk, and a saved scene brings back the pixel, breakpoints and watches", "[debugger]") {
  const ScratchFolder folder;
  const std::string path = folder.write("toy.glsl", kToy);
  Debugger debugger;
  debugger.openFile(path);
  sessionAt(debugger, {3, 1});
  debugger.breakpoints().replace({{.file = path, .line = 5, .condition = "i == 2"}});
  debugger.watches().add("sum");
  folder.write("toy.glsl", "\n" + std::string(kToy));
  debugger.reload();
  debugger.wait();
  saveScene(debugger.sceneToSave(), folder.path("toy.json"));

  CHECK(refusalOf([&] { debugger.openFile(folder.path("absent.glsl")); }) != "accepted");
  CHECK(debugger.session() != nullptr);
  Debugger second;
  second.openFile(folder.path("toy.json"));
  second.wait();
  REQUIRE(second.session() != nullptr);
  second.session()->stepper().resume();
  CHECK(whereIs(*second.session()) == "mainImage:6");
  CHECK(shown(second.watches().values().at(0).evaluation) == "2");
}

TEST_CASE("a trace file opens without its shader", "[debugger]") {
  const ScratchFolder folder;
  Debugger debugger;
  debugger.open(toyScene());
  saveTrace(folder.path("t.json"), sessionAt(debugger, {3, 1}).trace(), TraceFormat::Json);
  debugger.openFile(folder.path("t.json"));
  CHECK_FALSE(debugger.hasScene());
  REQUIRE(debugger.program().files().size() == 1);
  debugger.breakpoints().toggle("toy.glsl", 6);
  debugger.session()->stepper().resume();
  CHECK(shown(debugger.session()->inspector().evaluate("sum + dFdx(sum) + iResolution.x")) == "12");
  debugger.selectPixel({2, 1});
  CHECK(shown(debugger.session()->inspector().evaluate("sum")) == "2");
}

TEST_CASE("a newer request cancels an endless one", "[debugger]") {
  const std::string endless = "void mainImage(out vec4 c, vec2 p) {\nwhile (iTime < 1.0) c += p.x;\nc = vec4(2); }";
  Debugger debugger({.renderPicture = true, .threads = 1, .maxSteps = ~std::uint64_t{0} >> 1, .maxEvents = 1000});
  debugger.open(toyScene(endless));
  debugger.selectPixel({0, 0});
  while (!debugger.program().player()) debugger.poll();
  Scene scene = debugger.scene();
  scene.inputs.time = 1;
  debugger.setScene(scene);
  debugger.wait();
  CHECK(debugger.session()->trace().ending == TraceEnding::Complete);
  CHECK(debugger.picture().frame->at({0, 0})[0] == 2);
}

TEST_CASE("the failure of a run is listed once, and goes with the next edit", "[debugger]") {
  Debugger debugger({.renderPicture = true, .threads = 1});
  debugger.open(toyScene());
  debugger.selectPixel({2, 0});
  const auto errorsAfter = [&](const std::string& text) {
    debugger.setOverlay({{"toy.glsl", text}});
    debugger.wait();
    std::string errors;
    for (const Problem& problem : debugger.program().problems()) {
      if (problem.severity == Severity::Error) errors += problem.message.substr(0, problem.message.find(':')) + "; ";
    }
    return errors;
  };
  CHECK(errorsAfter("void helper() {}") == "there is nothing to run; ");
  CHECK(errorsAfter("void mainImage(out vec4 c, vec2 p) { c = d; }") == "unknown name 'd'; ");
  CHECK(errorsAfter("void helper() {}") == "there is nothing to run; ");
  // While the window plays, the debugger renders no picture that would replace the failed picture.
  debugger.setRenderPicture(false);
  CHECK(errorsAfter(std::string(kToy)).empty());
}

TEST_CASE("an endless loop leaves the last picture, an error and a trace to step", "[debugger]") {
  Debugger debugger({.renderPicture = true, .threads = 1, .maxSteps = 2000});
  debugger.open(toyScene());
  sessionAt(debugger, {2, 0});
  std::string text(kToy);
  debugger.setOverlay({{"toy.glsl", text.replace(text.find("i++"), 3, "i += 0")}});
  debugger.wait();
  CHECK(debugger.picture().error.value().kind == ProblemKind::OutOfSteps);
  CHECK_THAT(debugger.picture().error.value().place.text(), ContainsSubstring("toy.glsl:4:"));
  CHECK(debugger.picture().frame->at({2, 0})[0] == 2);
  CHECK(debugger.session()->trace().ending == TraceEnding::OutOfSteps);

  debugger.setOverlay({{"toy.glsl", "#line 70\n" + text}});
  debugger.wait();
  REQUIRE(debugger.program().problems().size() == 1);
  CHECK(debugger.program().problems()[0].place.line == 5);
  CHECK(debugger.program().problems()[0].place.column == 3);
  CHECK(debugger.program().problems()[0].message.starts_with("this is still running"));
  debugger.setOverlay({});
  debugger.wait();
  CHECK(debugger.program().problems().empty());
}

TEST_CASE("a sample of a buffer leads to the pass, frame and pixel that wrote it, and back", "[debugger]") {
  const auto pass = [](const std::string& name, PassKind kind, const std::string& colour) {
    return Pass{name,
                kind,
                {name, "", "void mainImage(out vec4 c, vec2 p) {\nc = " + colour + "; }"},
                {{"iChannel0",
                  {.kind = TextureInput::Kind::Pass,
                   .name = "Buffer A",
                   .sampler = {.filter = Filter::Nearest, .wrap = Wrap::Repeat}}}}};
  };
  Debugger debugger;
  debugger.open(Scene{
      .code = {.passes = {pass("Buffer A", PassKind::Buffer,
                               "texelFetchOffset(iChannel0, ivec2(p), 0, ivec2(0, 1)) + p.x"),
                          pass("Image", PassKind::Image, "texture(iChannel0, (p - vec2(3, 0)) / iResolution.xy)")}},
      .inputs = {.size = {8, 4}},
      .view = {.frame = 1}});
  const TextureSample sample = sessionAt(debugger, {1, 1}).inspector().samples().at(0);
  REQUIRE(debugger.writers().enter(sample));
  debugger.wait();
  CHECK(debugger.program().run() == PassRun{0, 1});
  CHECK(debugger.pixel() == Pixel{6, 1});
  CHECK(sample.result.text() == "(13, 13, 13, 13)");
  CHECK(debugger.session()->trace().lanes[debugger.session()->cursor().lane()].colour[0] == 13);

  REQUIRE(debugger.writers().enter(debugger.session()->inspector().samples().at(0)));
  debugger.wait();
  CHECK(debugger.program().run() == PassRun{0, 0});
  CHECK(debugger.pixel() == Pixel{6, 2});
  CHECK_FALSE(debugger.writers().writerOf(debugger.session()->inspector().samples().at(0)));

  debugger.writers().leave();
  debugger.writers().leave();
  debugger.wait();
  CHECK(debugger.program().run() == PassRun{1, 1});
  CHECK(debugger.session()->cursor().position() == sample.position);
  CHECK_FALSE(debugger.writers().canLeave());
}

TEST_CASE("stepping goes into an SkSL child, where names mean the child's own", "[debugger]") {
  const ScratchFolder folder;
  Scene scene = loadScene(folder.write("parent.sksl", R"(uniform shader child; uniform float gain;
float f(float a, float b) { return a - b; }
half4 main(float2 p) {
  return child.eval(p) * gain + f(10, f(p.x, 2));
})"));
  scene.textures["child"].paths = {folder.write("child.sksl", R"(float gain = 3;
half4 main(float2 p) {
  return half4(p.x * gain);
})")};
  scene.inputs.uniforms["gain"] = {2};
  scene.inputs.size = {8, 4};
  Debugger debugger({.renderPicture = true, .threads = 1});
  debugger.open(scene);
  DebugSession& session = sessionAt(debugger, {4, 0});
  CHECK(debugger.picture().frame->at({4, 0})[0] == 4.5 * 3 * 2 + 7.5);
  CHECK(session.trace().lanes[0].colour[0] == 4.5 * 3 * 2 + 7.5);
  CHECK(shown(session.inspector().evaluate("gain")) == "2");
  session.stepper().stepInto();
  CHECK(session.inspector().stack().size() == 2);
  CHECK(shown(session.inspector().evaluate("gain")) == "3");
  CHECK(shown(session.inspector().evaluate("gain + 1")) == "4");
  CHECK(shown(session.inspector().evaluate("gain + 1", 1)) == "3");
}

TEST_CASE("phone precision rounds the trace and its watches alike", "[debugger]") {
  Debugger debugger;
  Scene scene =
      toyScene("void mainImage(out vec4 c, vec2 p) {\nmediump float x = 2048.0;\nmediump float y = x + 1.0; }");
  for (const bool phone : {false, true}) {
    scene.code.options.mediump16 = phone;
    debugger.setScene(scene);
    DebugSession& session = sessionAt(debugger, {0, 0});
    session.stepper().resume();
    CHECK(shown(session.inspector().evaluate("y")) == (phone ? "2048" : "2049"));
    CHECK(shown(session.inspector().evaluate("x + 1.0")) == shown(session.inspector().evaluate("y")));
  }
}

TEST_CASE("lines follow an edit", "[debugger]") {
  const LineMap lines("a\nb\nc\nd\ne", "new\na\nB\nc\ne");
  CHECK(std::vector{lines.map(1), lines.map(2), lines.map(3), lines.map(4), lines.map(5)} ==
        std::vector{2, 3, 4, 5, 5});
}

}  // namespace fragstep::testing
