#include <algorithm>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "interpreter/debugger/debugger.h"
#include "interpreter/trace/trace_file.h"
#include "tests/support/catch.h"
#include "tests/support/drawn_scene.h"

namespace fragstep::testing {
namespace {

struct DrawDebugger {
  explicit DrawDebugger(Scene scene = layersScene(), DebuggerOptions options = {.threads = 1})
      : debugger(std::move(options)) {
    scene.debugger.pixel = {3, 1};
    debugger.open(std::move(scene));
  }

  DebugSession& session() {
    debugger.wait();
    REQUIRE_FALSE(debugger.error());
    REQUIRE(debugger.session() != nullptr);
    return *debugger.session();
  }
  std::string where() {
    const TraceCursor& cursor = session().cursor();
    const CodePlace place = codePlaceOf(cursor);
    return cursor.invocation().text(true) +
           (cursor.atEnd() ? " at the end" : " at " + place.file + ":" + std::to_string(place.line));
  }
  std::string value(std::string_view expression) {
    const Evaluation evaluation = session().inspector().evaluate(expression);
    return evaluation.value ? evaluation.value->text() : evaluation.error;
  }
  std::string resume(Heading heading = Heading::Forwards) {
    session();
    debugger.resume(heading);
    return where();
  }

  Debugger debugger;
};

}  // namespace

TEST_CASE_METHOD(DrawDebugger, "a pixel stands for its visible fragment, and any other can be picked",
                 "[debugger][draws]") {
  CHECK(where() == "pixel 3,1, primitive 1 at a.frag:4");
  session().stepper().stepOver();
  debugger.select(debugger.draws().history().value->fragments.at(2).invocation);
  CHECK(where() == "pixel 3,1, primitive 2 at a.frag:5");
  CHECK(value("id") == "8");
  CHECK(debugger.draws().corners().value->vertexAt(0) == Invocation::ofVertex(0, 6));
  CHECK(debugger.draws().wireframe().value->complete);

  // The picked fragment lasts as long as it is drawn.
  debugger.setScene(layersScene("lifted = 1.0;"));
  CHECK(where() == "pixel 3,1, primitive 2 at a.frag:5");
  debugger.setScene(layersScene("if (gl_VertexID > 5) gl_Position.z = 9.0;"));
  CHECK(where() == "pixel 3,1, primitive 1 at a.frag:5");
}

TEST_CASE_METHOD(DrawDebugger, "a varying leads to the vertex that fed it, and back to the same place",
                 "[debugger][draws]") {
  session().stepper().stepOver();
  const VariablePart lifted = session().inspector().evaluate("lifted").value->part.value();
  CHECK_FALSE(debugger.writers().isVarying(session().inspector().evaluate("shade").value->part.value()));
  REQUIRE(debugger.writers().isVarying(lifted));
  REQUIRE(debugger.writers().enterCorner(1, lifted));
  CHECK(where() == "vertex 4 at a.vert:8");
  CHECK(debugger.pixel() == Pixel{3, 1});
  REQUIRE(debugger.writers().enterCorner(2));
  CHECK(where() == "vertex 5 at a.vert:7");
  CHECK_FALSE(debugger.writers().enterCorner(3));
  CHECK(debugger.writers().wayBack() == "pixel 3,1");
  debugger.writers().leave();
  CHECK(where() == "pixel 3,1, primitive 1 at a.frag:5");
  CHECK_FALSE(debugger.writers().canLeave());
}

TEST_CASE_METHOD(DrawDebugger, "the way back outlasts an edit that removes the fragment", "[debugger][draws]") {
  session().stepper().stepOver();
  debugger.select(Invocation::ofFragment(0, {3, 1}, 2));
  session();
  REQUIRE(debugger.writers().enterCorner(0));
  session();
  debugger.setOverlay({{"a.vert", layersVertexShader("if (gl_VertexID > 5) gl_Position.z = 9.0;")},
                       {"a.frag", layersFragmentShader("shade = 0.0;")}});
  CHECK(where() == "vertex 6 at a.vert:7");
  debugger.writers().leave();
  CHECK(where() == "pixel 3,1, primitive 1 at a.frag:5");
}

TEST_CASE_METHOD(DrawDebugger, "a vertex has watches, lanes, ops and outputs, and keeps its place in an edit",
                 "[debugger][draws]") {
  session();
  debugger.select(Invocation::ofVertex(0, 7));
  session().stepper().stepOver();
  CHECK(value("twice(place.x) + float(gl_VertexID)") == "13");
  CHECK(session().inspector().evaluateInLanes("place.y + 0.5")[1].value->text() == "3.5");
  CHECK_FALSE(session().inspector().evaluate("dFdx(place.x)").value);
  CHECK_FALSE(session().ops().ofStep().empty());
  const std::vector<VariableGroup> groups = session().inspector().variables();
  CHECK(std::ranges::count(groups, VariableGroup::Kind::Outputs, &VariableGroup::kind) == 1);

  debugger.setOverlay({{"a.vert", "\n" + layersVertexShader().insert(layersVertexShader().find("out float"), "\n")}});
  CHECK(where() == "vertex 7 at a.vert:10");
  debugger.setOverlay({{"a.vert", layersVertexShader("oops;")}});
  debugger.wait();
  CHECK(debugger.program().problems().at(0).place.lineText() == "a.vert:10");

  debugger.select(Invocation::ofVertex(0, 8));
  CHECK((!session().inspector().lanes()[0].helper && session().inspector().lanes()[1].helper));
}

TEST_CASE_METHOD(DrawDebugger, "a run takes in the corners where the vertex shader has breakpoints",
                 "[debugger][draws]") {
  CHECK(resume() == "pixel 3,1, primitive 1 at the end");
  session().cursor().restart();
  debugger.breakpoints().replace(
      {{.file = "a.vert", .line = 7, .condition = "gl_VertexID != 4"}, {.file = "a.frag", .line = 4}});
  CHECK(resume() == "vertex 3 at a.vert:7");
  CHECK(resume() == "vertex 5 at a.vert:7");
  CHECK(resume() == "pixel 3,1, primitive 1 at a.frag:4");
  CHECK(resume() == "pixel 3,1, primitive 1 at the end");
  CHECK(resume(Heading::Backwards) == "pixel 3,1, primitive 1 at a.frag:4");
  CHECK(resume(Heading::Backwards) == "vertex 5 at a.vert:7");
  CHECK(resume(Heading::Backwards) == "vertex 3 at a.vert:7");

  debugger.breakpoints().replace({});
  CHECK(resume() == "vertex 3 at the end");
  CHECK(resume() == "pixel 3,1, primitive 1 at the end");
}

TEST_CASE("an empty pixel has no session but a reason, and the place in the code outlasts it", "[debugger][draws]") {
  DrawDebugger drawn(layersScene("gl_Position.xy = place * 0.5 - 0.5;"));
  drawn.session().stepper().stepOver();
  drawn.debugger.selectPixel({7, 7});
  drawn.debugger.wait();
  CHECK((drawn.debugger.session() == nullptr && !drawn.debugger.error() && drawn.debugger.pixel() == Pixel{7, 7}));
  CHECK(drawn.debugger.draws().emptiness().value->at(0).text == "no triangle covers it");
  drawn.debugger.selectPixel({2, 4});
  CHECK(drawn.where() == "pixel 2,4, primitive 1 at a.frag:5");
  CHECK_FALSE(drawn.session().inspector().lanes()[0].helper);
  CHECK(drawn.session().inspector().lanes()[3].helper);
}

TEST_CASE("an endless loop in either stage can be stepped", "[debugger][draws]") {
  const DebuggerOptions options{.threads = 1, .maxSteps = 2000};
  DrawDebugger inFragment(layersScene("", "while (shade > 0.0) shade += 1.0; colour.r = shade;"), options);
  CHECK(inFragment.session().trace().ending == TraceEnding::OutOfSteps);
  DrawDebugger inVertex(layersScene("while (place.x < 5.0) lifted += 1.0;"), options);
  CHECK(inVertex.session().trace().ending == TraceEnding::OutOfSteps);
  CHECK(inVertex.debugger.invocation()->isVertex());
}

TEST_CASE("a sample of a depth leads to the fragment that wrote it", "[debugger][draws]") {
  DrawDebugger drawn(layersThenImage("texelFetch(shadow, at, 0)"));
  drawn.session().stepper().stepOver();
  REQUIRE(drawn.debugger.writers().enter(drawn.session().inspector().samples().at(0)));
  CHECK(drawn.where() == "pixel 3,1, primitive 1 at a.frag:4");
  CHECK(drawn.debugger.scene().view.target == "shadow");
  drawn.debugger.writers().leave();
  CHECK(drawn.where() == "pixel 3,1, primitive 0 at b.frag:5");
}

TEST_CASE("a vertex's trace opens by itself", "[debugger][draws]") {
  std::ostringstream text;
  writeTrace(text, *traceInvocation(playerOfScene(layersScene()), Invocation::ofVertex(0, 7), {}).trace,
             TraceFormat::Json);
  Debugger debugger;
  debugger.open(readTrace(text.str(), "vertex.json"));
  DebugSession& session = *debugger.session();
  CHECK((debugger.invocation() == Invocation::ofVertex(0, 7) && !debugger.pixel()));
  debugger.resume();
  CHECK(session.inspector().evaluate("lifted + 1.0").value->text() == "7");
  const TraceOutput& position = *std::ranges::find(session.trace().outputs, "gl_Position", &TraceOutput::name);
  CHECK(formatValue(position.type, session.trace().wordsOf(position, 3)) == "(3, -1, 0, 1)");
}

}  // namespace fragstep::testing
