#include "ui/views/panels/panels.h"

#include <memory>
#include <string>
#include <string_view>

#include "interpreter/scene/load.h"
#include "tests/support/catch.h"
#include "tests/ui/headless_gui.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

constexpr std::string_view kCallingShader = R"(float third(float v) { return v / 3.0; }
void main() {
  float first = 1.0;
  float second = third(first);
  for (int i = 0; i < 5; i++) second += 1.0;
  gl_FragColor = vec4(second);
})";

// One panel on a traced pixel, and the text that it shows.
struct PanelBench {
  explicit PanelBench(std::unique_ptr<Panel> shown) : panel(std::move(shown)) {
    debugger.open(sceneFromText(std::string(kCallingShader), "a.frag"));
    debugger.selectPixel({0, 0});
    debugger.wait();
    REQUIRE(debugger.session() != nullptr);
  }

  std::string text() {
    gui.run();
    gui.run();
    return logged;
  }

  void draw() {
    debugger.poll();
    ImGui::LogToBuffer();
    panel->draw(bench);
    logged = ImGui::GetCurrentContext()->LogBuffer.c_str();
    ImGui::LogFinish();
    bench.runActions();
  }

  Debugger debugger;
  Settings settings;
  Workbench bench{debugger, settings};
  std::unique_ptr<Panel> panel;
  std::string logged;
  HeadlessGui gui{[this] { draw(); }};
};

TEST_CASE("Variables shows types and chosen digits, and puts a call's result below the variables", "[values-view]") {
  PanelBench shown(makeVariablesPanel());
  REQUIRE(seekPlace(shown.debugger.session()->cursor(), {"a.frag", 5}));
  std::string text = shown.text();
  CAPTURE(text);
  CHECK(text.find("0.33333334 float") != std::string::npos);
  REQUIRE(text.find("third()") != std::string::npos);
  CHECK(text.find("third()") > text.find("gl_FragColor"));
  shown.bench.view.digits = 3;
  CHECK(shown.text().find("0.333 float") != std::string::npos);
}

TEST_CASE("History has a tab once a variable is followed, and lists its writes", "[values-view]") {
  PanelBench shown(makeHistoryPanel());
  CHECK_FALSE(shown.panel->relevant(shown.bench));
  DebugSession& session = *shown.debugger.session();
  session.stepper().resume();
  REQUIRE(follow(shown.bench, session.inspector().evaluate("second").value.value()));
  CHECK(shown.panel->relevant(shown.bench));
  const std::string text = shown.text();
  CAPTURE(text);
  CHECK(text.find("has 6 writes") != std::string::npos);
  CHECK(text.find("line 4") < text.find("0.33333334"));
  CHECK(text.find("5.333333") != std::string::npos);
}

}  // namespace
}  // namespace fragstep
