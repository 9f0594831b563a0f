#include <filesystem>
#include <string>
#include <vector>

#include "interpreter/scene/embedded/embedded_scene.h"
#include "interpreter/scene/load.h"
#include "tests/support/catch.h"
#include "tests/ui/documents/workspace_fixture.h"

namespace fragstep {
namespace {

constexpr const char* kGainShader = R"(uniform float gain;
void mainImage(out vec4 c, vec2 p) {
  float x = gain;
  c = vec4(x);
}
)";

void setGainAndSize(WorkspaceFixture& window) {
  Scene scene = window.debugger.scene();
  scene.inputs.uniforms["gain"] = {3};
  scene.inputs.size = {32, 16};
  window.debugger.setScene(scene);
  window.settle();
}

std::string writeGainScene(const ScratchFolder& folder) {
  folder.write("a.frag", kGainShader);
  return folder.write("a.json", R"({"$schema": "mine", "shader": "a.frag", "uniforms": {"gain": 1}})");
}

TEST_CASE("the frozen session 1 and recovery 2 open", "[documents]") {
  const RememberedSession session = readRememberedSession(FRAGSTEP_SOURCE_DIR "/tests/formats/session-v1.json");
  const std::string path = "/home/me/café.frag";
  CHECK(session.debugger == DebuggerState{Pixel{3, 2}, {{path, 2, "i == 2", ">1", "", false}}, {"uv.x"}});
  CHECK(session.texts.at(path) == "a\nb\n");
  Scene scene = sceneFromText(kGainShader, "a.frag");
  applySettings(session.settings, scene);
  CHECK(scene.inputs.time == 2.5);
  CHECK(scene.inputs.uniforms.at("gain") == std::vector{0.5});
  CHECK(scene.code.passes[0].textures.at("iChannel0").sampler.wrap == Wrap::Repeat);
  applySettings(readUnsavedWork(FRAGSTEP_SOURCE_DIR "/tests/formats/recovery-v2.json").settings, scene);
  CHECK(scene.inputs.size == Size{32, 16});
  CHECK(scene.inputs.uniforms.empty());
}

TEST_CASE("a shader reopens with its pixel, watches, inputs and moved breakpoints", "[workspace]") {
  const ScratchFolder folder;
  const std::string path = folder.write("a.frag", kGainShader);
  {
    WorkspaceFixture closed(folder);
    closed.open(path);
    setGainAndSize(closed);
    closed.debugger.selectPixel({5, 6});
    closed.debugger.breakpoints().toggle(path, 4);
    closed.debugger.watches().add("x");
    CHECK_FALSE(closed.workspace.hasUnsavedEdits());
  }
  folder.write("a.frag", std::string("// Two new\n// lines.\n") + kGainShader);
  WorkspaceFixture window(folder);
  window.open(path);
  REQUIRE(window.debugger.pixel() == Pixel{5, 6});
  CHECK(window.debugger.breakpoints().all().at(0).line == 6);
  window.debugger.session()->stepper().resume();
  CHECK(window.debugger.watches().values().at(0).evaluation.value.value().text() == "3");
  CHECK(describe(window.workspace.restoredSettings()) == "size 32x16, gain");
  window.workspace.resetSettings(window.workspace.restoredSettings());
  CHECK(window.debugger.scene().inputs == SceneInputs());
}

TEST_CASE("a program is edited in its string, saved whole, and reopens on the same shaders", "[workspace]") {
  const ScratchFolder folder;
  const std::string before =
      "a = `void main() { gl_FragColor = vec4(1); }`;\r\n"
      "v = `varying float x; void main() { x = 2.0; gl_Position = gl_Vertex; }`;\r\n"
      "b = `varying float x; void main() { gl_FragColor = vec4(\r\n";
  const std::string path = folder.write("a.js", before + "x * ${gain}); }`;\r\n");
  {
    WorkspaceFixture closed(folder);
    closed.open(path);
    Scene scene = closed.debugger.scene();
    restoreStrings(scene, {"b", "v"});
    scene.code.options.fills["gain"] = "3.0";
    scene.inputs.size = {4, 4};
    closed.debugger.setScene(scene);
    closed.settle();
    closed.insert(0, {3, 0}, "1.0 + ");
    REQUIRE(closed.workspace.saveAll());
    closed.settle();
  }
  CHECK(folder.read("a.js") == before + "1.0 + x * ${gain}); }`;\r\n");
  WorkspaceFixture window(folder);
  window.open(path);
  CHECK(chosenStringsOf(window.debugger.scene()) == StringChoice{"b", "v"});
  window.debugger.selectPixel({1, 1});
  window.settle();
  REQUIRE(window.debugger.session() != nullptr);
  window.debugger.session()->stepper().resume();
  CHECK(window.valueOf("gl_FragColor.r") == "7");
  window.workspace.resetSettings(window.workspace.restoredSettings());
  CHECK(chosenStringsOf(window.debugger.scene()) == StringChoice{"a", "v"});
}

TEST_CASE("an option wins over a remembered value, even where it repeats the default", "[workspace]") {
  const ScratchFolder folder;
  const std::string path = folder.write("a.frag", kGainShader);
  {
    WorkspaceFixture closed(folder);
    closed.open(path);
    setGainAndSize(closed);
  }
  WorkspaceFixture window(folder);
  window.debugger.openFile(path);
  window.workspace.opened({path}, {.named = {"size"}});
  CHECK(window.debugger.scene().inputs.size == Size{640, 360});
  CHECK(window.debugger.scene().inputs.uniforms.at("gain") == std::vector{3.0});
}

TEST_CASE("a scene's edits are unsaved, outlast a crash, and are saved into its file", "[workspace]") {
  const ScratchFolder folder;
  const ScratchFolder afterCrash;
  const std::string path = writeGainScene(folder);
  WorkspaceFixture first(folder);
  first.open(path);
  first.debugger.selectPixel({1, 1});
  first.settle();
  CHECK_FALSE(first.workspace.hasUnsavedEdits());
  setGainAndSize(first);
  CHECK(first.workspace.hasUnsavedEdits());
  std::filesystem::copy(folder.path("state"), afterCrash.path("state"));

  WorkspaceFixture second(afterCrash);
  second.open(path);
  CHECK(second.workspace.hasUnsavedEdits());
  REQUIRE(second.workspace.saveSceneFile());
  CHECK_FALSE(second.workspace.hasUnsavedEdits());
  CHECK_FALSE(second.workspace.saveSceneFile());
  CHECK(loadScene(path).inputs.size == Size{32, 16});
  CHECK(loadScene(path).inputs.uniforms.at("gain") == std::vector{3.0});
  CHECK_THAT(folder.read("a.json"), ContainsSubstring("$schema"));
  CHECK(std::filesystem::is_empty(afterCrash.path("state")));
}

TEST_CASE("a change to a scene file on disk keeps the unsaved edits", "[workspace]") {
  const ScratchFolder folder;
  WorkspaceFixture window(folder);
  window.open(writeGainScene(folder));
  setGainAndSize(window);
  folder.write("a.json", R"({"shader": "a.frag", "time": 7, "uniforms": {"gain": 2}})");
  REQUIRE(window.noticeDisk());
  CHECK(window.debugger.scene().inputs.time == 7);
  CHECK(window.debugger.scene().inputs.uniforms.at("gain") == std::vector{3.0});
  CHECK(window.workspace.hasUnsavedEdits());
}

}  // namespace
}  // namespace fragstep
