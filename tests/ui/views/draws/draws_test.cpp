#include <functional>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "interpreter/scene/load.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/headless_gui.h"
#include "ui/documents/draw_settings.h"
#include "ui/documents/scene_settings.h"
#include "ui/model/draw_actions.h"
#include "ui/views/draws/draw_panels.h"
#include "ui/views/picture/draw_hint.h"
#include "ui/views/picture/orbit.h"
#include "ui/views/picture/output_choice.h"
#include "ui/views/picture/wireframe_layer.h"

namespace fragstep {
namespace {

constexpr std::string_view kLitFragment = R"(#version 330
in vec3 vNormal;
uniform vec3 lightColor;
out vec4 colour;
void main() { colour = vec4(lightColor * vNormal, 1.0); })";

constexpr std::string_view kLitVertex = R"(#version 330
in vec3 aPos;
uniform mat4 mvp;
out vec3 vNormal;
void main() {
  gl_Position = mvp * vec4(aPos, 1.0);
  vNormal = aPos;
})";

// Seen from the front, the middle of the picture lies in both triangles, of which the second is behind.
constexpr std::string_view kTwoLayers =
    "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nv -1 -1 -1\nv 1 -1 -1\nv 0 1 -1\nf 1 2 3\nf 4 5 6\n";

struct DrawWindow {
  DrawWindow() {
    folder.write("lit.vert", kLitVertex);
    Scene scene = loadScene(folder.write("lit.frag", kLitFragment));
    scene.inputs.size = {16, 16};
    scene.inputs.camera.yaw = scene.inputs.camera.pitch = 0;
    debugger.open(std::move(scene));
    settle();
  }

  void settle() {
    gui.run();
    bench.runActions();
    debugger.wait();
    gui.run();
  }
  void showLayers(std::unique_ptr<Panel> panel, Pixel pixel) {
    REQUIRE(takeDrawFile(bench, folder.write("layers.obj", kTwoLayers)));
    bench.selectPixel(pixel);
    draw = [this, shown = std::shared_ptr(std::move(panel))] { shown->draw(bench); };
    settle();
  }
  // Clicks down a column of the window until something else is stepped.
  Invocation clickDown(float x, float top) {
    const std::optional<Invocation> before = debugger.invocation();
    for (int y = 0; y < 150 && debugger.invocation() == before; y += 6) {
      gui.click({x, top + static_cast<float>(y)});
      settle();
    }
    return debugger.invocation().value();
  }

  ScratchFolder folder;
  Debugger debugger;
  Settings settings;
  Workbench bench{debugger, settings};
  std::function<void()> draw = [] {};
  HeadlessGui gui{[this] { draw(); }};
};

TEST_CASE("two clicks on the hint give a lone shader its vertex shader and stand-ins", "[draw-views]") {
  DrawWindow window;
  DrawHint hint;
  bool offers = false;
  window.draw = [&] { offers = hint.draw(window.bench); };
  const auto click = [&] {
    window.settle();
    REQUIRE(offers);
    window.gui.click({30, 15});
    window.settle();
  };
  click();
  CHECK(window.debugger.scene().code.passes[0].vertex.value().source.value().path == window.folder.path("lit.vert"));
  CHECK_FALSE(window.debugger.scene().inputs.standIns);
  click();
  CHECK(window.debugger.scene().inputs.standIns);
  CHECK_FALSE(offers);
}

TEST_CASE("a dropped mesh or vertex shader joins the open shader, and any other file does not", "[draw-views]") {
  DrawWindow window;
  CHECK_FALSE(takeDrawFile(window.bench, window.folder.write("other.frag", kLitFragment)));
  CHECK(takeDrawFile(window.bench, window.folder.write("other.glsl", kLitVertex)));
  window.showLayers(makeMeshPanel(), {8, 8});
  CHECK(window.debugger.scene().code.passes[0].vertex.value().source.value().path == window.folder.path("other.glsl"));
  CHECK(window.debugger.program().player()->mesh(0)->primitives() == 2);
}

TEST_CASE("the picture shows the mesh, and the clear colour around it", "[draw-views]") {
  DrawWindow window;
  window.debugger.setRenderPicture(true);
  changeDraw(window.bench, [](DrawInputs& draw) { draw.clear.colour = {0, 0, 1, 1}; });
  window.showLayers(makeMeshPanel(), {8, 8});
  const std::shared_ptr<const Frame> frame = window.debugger.picture().frame;
  REQUIRE(frame);
  CHECK(frame->at({0, 0}) == Colour{0, 0, 1, 1});
  CHECK(frame->at({8, 8}) == Colour{0, 0, 0, 1});
}

TEST_CASE("a drop-down makes another output the picture", "[draw-views][godot]") {
  DrawWindow window;
  CHECK_FALSE(offersOutputs(window.bench));
  Scene scene = sceneFromText("shader_type spatial; void fragment() { ALBEDO = vec3(0.25); }", "a.gdshader");
  scene.inputs.size = {4, 4};
  window.debugger.setRenderPicture(true);
  window.debugger.open(std::move(scene));
  window.draw = [&] { drawOutputChoice(window.bench, 200); };
  window.settle();
  REQUIRE(offersOutputs(window.bench));
  window.gui.click({20, 15});
  window.settle();
  // The list is Result, ALBEDO, ALPHA and so on.
  const ImRect list = ImGui::GetCurrentContext()->OpenPopupStack.back().Window->Rect();
  const float row = ImGui::GetTextLineHeightWithSpacing();
  window.gui.click(list.Min + ImGui::GetStyle().WindowPadding + ImVec2(10, 1.3F * row));
  window.settle();
  CHECK(window.debugger.scene().code.options.output == "ALBEDO");
  CHECK(window.debugger.picture().frame->at({2, 2}) == Colour{0.25F, 0.25F, 0.25F, 1});
}

TEST_CASE("a click in the pixel's history steps the hidden fragment", "[draw-views]") {
  DrawWindow window;
  window.showLayers(makePixelHistoryPanel(), {8, 8});
  CHECK(window.debugger.invocation() == Invocation::ofFragment(0, {8, 8}, 0));
  CHECK(window.clickDown(300, 0) == Invocation::ofFragment(0, {8, 8}, 1));
}

TEST_CASE("a click on a corner steps its vertex, and the way leads back", "[draw-views]") {
  DrawWindow window;
  window.showLayers(makeTrianglePanel(), {8, 8});
  CHECK(window.clickDown(750, 0) == Invocation::ofVertex(0, 2));
  stepBackToFragment(window.bench);
  window.settle();
  CHECK(window.debugger.invocation() == Invocation::ofFragment(0, {8, 8}, 0));
}

TEST_CASE("an empty pixel says why, and the table still steps a vertex", "[draw-views]") {
  DrawWindow window;
  window.showLayers(makeVerticesPanel(), {0, 0});
  CHECK(emptyPixelText(window.bench).starts_with("Nothing is written to pixel 0,0, because "));
  CHECK(window.clickDown(300, 0) == Invocation::ofVertex(0, 0));
  CHECK(emptyPixelText(window.bench).empty());
}

TEST_CASE("a drag to the right turns the mesh to the right, where the camera matters", "[draw-views]") {
  DrawWindow window;
  Orbit orbit;
  CHECK_FALSE(orbit.matters(window.bench));
  window.showLayers(makeMeshPanel(), {8, 8});
  CHECK(orbit.matters(window.bench));
  Viewport viewport;
  viewport.place({{0, 0}, {160, 160}}, {16, 16}, ir::Origin::BottomLeft);
  orbit.drag(window.bench, viewport, {40, 0}, false);
  orbit.update(window.bench, false);
  window.settle();
  CHECK(window.debugger.scene().inputs.camera.yaw < 0);
  CHECK(window.debugger.scene().inputs.camera.pitch == 0);
  changeDraw(window.bench, [](DrawInputs& draw) { draw.mesh = "quad"; });
  window.settle();
  CHECK_FALSE(orbit.matters(window.bench));
}

TEST_CASE("an edge of the wireframe is painted where it lies, and only inside the view", "[draw-views]") {
  Viewport viewport;
  viewport.place({{10, 20}, {18, 24}}, {8, 4}, ir::Origin::BottomLeft);
  ShadedFrame canvas{{8, 4}, std::vector<ImU32>(32)};
  CHECK(paintEdge(canvas, viewport, {{-1e6F, 0.5F}, {2.9F, 0.5F}}) == 3);
  CHECK(paintEdge(canvas, viewport, {{6.5F, 1e6F}, {6.5F, 2.1F}}) == 2);
  std::string picture;
  for (const ImU32 pixel : canvas.pixels) picture += (pixel & IM_COL32_A_MASK) != 0 ? '#' : '.';
  CHECK(picture ==
        "......#."
        "......#."
        "........"
        "###.....");
}

TEST_CASE("a draw's settings are remembered, set and unset", "[draw-views]") {
  const Scene plain = sceneFromText("void main() {}", "a.frag");
  Scene edited = plain;
  for (const auto& [name, text] : {std::pair{"vertex", "/a.vert"},
                                   {"mesh", "/%C3%A9.obj"},
                                   {"instances", "3"},
                                   {"cull", "back"},
                                   {"depth-test", "off"},
                                   {"blend", "add"},
                                   {"clear", "0.1,0,0,1"},
                                   {"attribute p", "uv"}}) {
    applyDrawSetting(edited, 0, name, text);
  }
  edited.inputs.camera = panned(orbited({}, 10, 20), 0.1, 0);
  edited.inputs.standIns = true;
  CHECK(drawInputsOf(edited, 0).mesh == "/é.obj");
  CHECK(drawInputsOf(edited, 0).state.cull == Cull::Back);
  for (const auto& [from, to] : {std::pair{plain, edited}, {edited, plain}}) {
    const Json stored = settingsToJson(changesBetween(settingsOf(from), settingsOf(to)));
    Scene scene = from;
    applySettings(settingsFromJson(JsonNode::parse(compactJson(stored), "stored")), scene);
    CHECK(scene.code == to.code);
    CHECK(drawInputsOf(scene, 0) == drawInputsOf(to, 0));
    CHECK(scene.inputs.camera == to.inputs.camera);
    CHECK(scene.inputs.standIns == to.inputs.standIns);
  }
}

}  // namespace
}  // namespace fragstep
