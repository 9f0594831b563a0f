#include "ui/views/editor/source_panel.h"

#include <string>

#include "tests/support/catch.h"
#include "tests/ui/documents/workspace_fixture.h"
#include "tests/ui/headless_gui.h"
#include "ui/views/editor/debug_looks.h"

namespace fragstep {
namespace {

const char* const kPanelShader = R"(float unused() {
  return 1.0;
}
void mainImage(out vec4 colour, vec2 at) {
  float sum = 0.0;
  for (int i = 0; i < 3; ++i)
    sum += 0.5;
  if (sum > 9.0)
    sum = 0.0;
  colour = vec4(sum * 2.0);
  return; sum = 1.0;
}
)";

struct PanelFixture {
  PanelFixture() {
    window.open(folder.write("a.frag", kPanelShader));
    window.debugger.selectPixel({0, 0});
    window.settle();
    gui.run();
  }
  Document& document() { return window.workspace.document(0); }
  DebugLooks& looks() {
    debugLooks.update(window.debugger, document(), window.workspace.debuggersText(0), layers);
    return debugLooks;
  }

  ScratchFolder folder;
  WorkspaceFixture window{folder};
  SourcePanel panel{window.workspace, window.debugger};
  HeadlessGui gui{[this] { panel.draw(); }};
  std::map<std::string, Annotations> layers;
  DebugLooks debugLooks;
};

TEST_CASE_METHOD(PanelFixture, "keys that arrive all at once are applied in order", "[panel]") {
  gui.type("ignored");
  gui.click({400, 400});
  gui.type("// 100%s ##x");
  gui.press(GLFW_KEY_BACKSPACE);
  gui.press(GLFW_KEY_G, GLFW_MOD_CONTROL);
  gui.type("2\n/**/");
  gui.press(GLFW_KEY_H, GLFW_MOD_CONTROL);
  gui.type("0.5");
  gui.press(GLFW_KEY_TAB);
  gui.type("0.25\n");
  gui.run();
  CHECK(document().buffer().line(1) == "  /**/return 1.0;");
  CHECK(document().buffer().line(6) == "    sum += 0.25;");
  CHECK(document().buffer().line(12) == "// 100%s ##");
  panel.save();
  CHECK(folder.read("a.frag") == document().text());

  CHECK(panel.hasFocus());
  gui.press(GLFW_KEY_ESCAPE);
  gui.press(GLFW_KEY_ESCAPE);
  gui.run();
  CHECK_FALSE(panel.hasFocus());
}

TEST_CASE_METHOD(PanelFixture, "the caret follows steps, but not the trace of an edit", "[panel]") {
  CHECK(panel.caret()->line == 5);
  window.debugger.session()->stepper().stepOver();
  CHECK(panel.caret()->line == 6);
  window.insert(0, {}, "\n");
  window.settle();
  CHECK(panel.caret()->line == 2);

  panel.reveal({document().name(), 8});
  panel.editBreakpoint(*panel.caret());
  gui.type("i == 2\n");
  gui.run();
  window.debugger.session()->stepper().resume();
  CHECK(window.valueOf("sum") == "1");
  panel.toggleBreakpointAtCaret();
  CHECK(window.debugger.breakpoints().all().empty());
}

TEST_CASE_METHOD(PanelFixture, "lines show what the pixel did", "[panel]") {
  REQUIRE(looks().runTo(9));
  CHECK(looks().look(9).arrow != 0);
  CHECK(looks().look(6).hits == 3);
  CHECK(looks().look(6).trailers.at(0).text == "earlier: sum = 1.5");  // The loop's last turn is over.
  std::string dimmed;
  for (int line = 0; line < 10; ++line) dimmed += looks().look(line).dimmed ? 'x' : '-';
  CHECK(dimmed == "xxx-----x-");
  CHECK(looks().look(10).greyed.at(0).begin == 10);
  CHECK(looks().valueAt({9, 17})->evaluation.value->text() == "1.5");
  document().editor().select({9, 16}, {9, 25});
  CHECK(looks().valueAt({9, 17})->evaluation.value->text() == "3");
  document().editor().select({1, 9}, {1, 12});
  CHECK_THAT(looks().valueAt({1, 10})->evaluation.error, ContainsSubstring("not running"));
}

TEST_CASE_METHOD(PanelFixture, "marks follow their lines, and leave those that were edited", "[panel]") {
  window.debugger.breakpoints().toggle(document().name(), 10);
  REQUIRE(looks().runTo(9));
  layers["scan"][document().name()] = {kPanelShader, {{5, {.marks = {{.tooltip = "here"}}}}}};
  window.insert(0, {6, 11}, "oops + ");
  window.insert(0, {}, "\n\n");
  for (const bool compiled : {false, true}) {
    if (compiled) window.settle();
    CHECK(looks().currentLine() == 11);
    CHECK(looks().look(11).breakpoint);
    CHECK(looks().look(6).marks.at(0).tooltip == "here");
    CHECK(looks().look(8).hits == 0);
    CHECK_FALSE(looks().valueAt({8, 5}));
  }
  const LineLook broken = looks().look(8);
  CHECK(broken.underlines.at(0).begin == 11);
  CHECK(broken.underlines.at(0).end == 15);
  CHECK_THAT(broken.trailers.at(0).text, ContainsSubstring("oops"));
}

}  // namespace
}  // namespace fragstep
