#include <filesystem>
#include <string>

#include "interpreter/scene/load.h"
#include "tests/support/catch.h"
#include "tests/ui/documents/workspace_fixture.h"
#include "ui/documents/workspace.h"

namespace fragstep {
namespace {

const char* const kEditedShader = R"(#include "gain.glsl"
void mainImage(out vec4 colour, vec2 at) {
  float x = gain();
  colour = vec4(x);
}
)";

std::string writeEditedShader(const ScratchFolder& folder) {
  folder.write("gain.glsl", "float gain() { return 2.0; }\n");
  return folder.write("main.frag", kEditedShader);
}

void stopAtFourthLine(WorkspaceFixture& window) {
  window.debugger.breakpoints().toggle(window.workspace.document(0).name(), 4);
  window.debugger.selectPixel({1, 1});
  window.settle();
  window.debugger.session()->stepper().resume();
  REQUIRE(window.valueOf("x") == "2");
}

std::string twoPassJson(const std::string& bufferCode) {
  return R"({"info": {"name": "t"}, "renderpass": [
    {"type": "image", "inputs": [], "outputs": [], "code": "void mainImage(out vec4 c, vec2 p) {}"},
    {"type": "buffer", "inputs": [], "outputs": [{"id": "4dXGR8", "channel": 0}], "code": ")" +
         bufferCode + R"(void mainImage(out vec4 c, vec2 p) {}"}]})";
}

TEST_CASE("edits reach the debugger after a pause, and the breakpoint and place follow", "[workspace]") {
  const ScratchFolder folder;
  WorkspaceFixture window(folder);
  window.open(writeEditedShader(folder));
  REQUIRE(window.workspace.size() == 2);
  stopAtFourthLine(window);

  window.insert(0, {3, 0}, "  x += 1.0;\n");
  CHECK(window.workspace.update(window.now) == Approx(Workspace::kTypingPause));
  CHECK(window.debugger.overlay().empty());
  window.settle();
  CHECK(window.debugger.breakpoints().all().at(0).line == 5);
  CHECK(codePlaceOf(window.debugger.session()->cursor()).line == 5);
  CHECK(window.valueOf("x") == "3");
  CHECK(folder.read("main.frag") == kEditedShader);

  window.insert(0, {0, 0}, "#error\n");
  window.settle();
  CHECK_FALSE(window.debugger.program().problems().empty());
  CHECK(window.valueOf("x") == "3");
  CHECK(window.workspace.size() == 2);
}

TEST_CASE("another editor's save of an include is traced at once", "[workspace]") {
  const ScratchFolder folder;
  WorkspaceFixture window(folder);
  window.open(writeEditedShader(folder));
  stopAtFourthLine(window);
  std::filesystem::rename(folder.write("new", "float gain() { return 7.0; }\n"), folder.path("gain.glsl"));
  REQUIRE(window.noticeDisk());
  CHECK(window.valueOf("x") == "7");
  CHECK_FALSE(window.workspace.hasUnsavedText());
}

TEST_CASE("an include that is missing is read when it appears in an include folder", "[workspace]") {
  const ScratchFolder folder;
  WorkspaceFixture window(folder);
  window.open(folder.write("main.frag", kEditedShader));
  Scene scene = window.debugger.scene();
  scene.code.options.includeFolders = {folder.path("library")};
  window.debugger.setScene(scene);
  window.settle();
  REQUIRE_FALSE(window.debugger.program().compiled()->ok());
  folder.write("library/gain.glsl", "float gain() { return 2.0; }\n");
  REQUIRE(window.noticeDisk());
  stopAtFourthLine(window);
}

TEST_CASE("unsaved edits come back, even after a crash and a change on disk", "[workspace]") {
  const ScratchFolder folder;
  const ScratchFolder afterCrash;
  const std::string path = writeEditedShader(folder);
  WorkspaceFixture first(folder);
  first.open(path);
  first.insert(1, {0, 22}, "4");
  first.settle();
  std::filesystem::copy(folder.path("state"), afterCrash.path("state"));

  WorkspaceFixture second(afterCrash);
  const bool changed = GENERATE(false, true);
  if (changed) folder.write("gain.glsl", "float gain() { return 9.0; }\n");
  second.open(path);
  REQUIRE(second.workspace.size() == 2);
  CHECK(second.debugger.program().files().at(1).text == "float gain() { return 42.0; }\n");
  CHECK(second.workspace.document(1).wasRestored());
  CHECK(second.workspace.document(1).hasConflict() == changed);
  CHECK(second.workspace.saveAll() == !changed);
  CHECK(std::filesystem::is_empty(afterCrash.path("state")) == !changed);
}

TEST_CASE("pasted text outlives its window until it is saved", "[workspace]") {
  const ScratchFolder folder;
  const std::string pasted = "void mainImage(out vec4 c, vec2 p) {\n  c = vec4(1);\n}";
  {
    WorkspaceFixture closed(folder);
    closed.workspace.openPasted(pasted);
    closed.settle();
    closed.insert(0, {}, "// mine\n");
  }
  WorkspaceFixture window(folder);
  window.open(writeEditedShader(folder));
  REQUIRE(window.workspace.leftovers().size() == 1);
  window.workspace.reopenLeftover(0);
  window.settle();
  CHECK(window.workspace.needsPath());
  window.debugger.breakpoints().toggle(window.workspace.document(0).name(), 3);

  window.workspace.saveAs(folder.path("kept.frag"));
  window.settle();
  CHECK(folder.read("kept.frag") == "// mine\n" + pasted);
  CHECK(window.debugger.breakpoints().all().at(0).file == window.workspace.document(0).name());
  CHECK_FALSE(window.workspace.needsPath());
  CHECK(std::filesystem::is_empty(folder.path("state")));
}

TEST_CASE("edits to the sample that opens without a file come back with that sample only", "[workspace]") {
  const ScratchFolder folder;
  WorkspaceFixture window(folder);
  window.debugger.open(loadScene("sample:"));
  window.workspace.opened({});
  window.settle();
  window.insert(0, {}, "// mine\n");
  window.open(writeEditedShader(folder));
  CHECK_FALSE(window.workspace.hasUnsavedText());
  window.workspace.reopenLeftover(0);
  window.settle();
  CHECK(window.workspace.shader().location.starts_with("sample:"));
  CHECK(window.debugger.program().files().at(0).text.starts_with("// mine\n"));
  CHECK(window.workspace.needsPath());
}

TEST_CASE("edits to one shader of an account do not come back in another", "[workspace]") {
  const ScratchFolder folder;
  std::string second = twoPassJson("");
  second.replace(second.find("\"t\""), 3, "\"second\"");
  const std::string path = folder.write("all.json", R"({"shaders": [)" + twoPassJson("") + "," + second + "]}");
  WorkspaceFixture window(folder);
  window.debugger.open(loadScene(path, "second"));
  window.workspace.opened({path});
  window.settle();
  window.insert(0, {}, "/* mine */");
  window.debugger.open(loadScene(path, "t"));
  window.workspace.opened({path});
  window.settle();
  CHECK_FALSE(window.workspace.hasUnsavedText());
  CHECK(window.workspace.leftovers().size() == 1);
}

TEST_CASE("unsaved edits to a file that has gone open as pasted text", "[workspace]") {
  const ScratchFolder folder;
  WorkspaceFixture window(folder);
  window.open(writeEditedShader(folder));
  window.insert(0, {}, "//");
  window.open(folder.path("gain.glsl"));
  std::filesystem::remove(folder.path("main.frag"));
  window.workspace.reopenLeftover(0);
  window.settle();
  CHECK(window.workspace.document(0).text() == std::string("//") + kEditedShader);
  CHECK(window.workspace.leftovers().empty());
}

TEST_CASE("each Shadertoy pass has a tab that saves into the file and follows it", "[workspace]") {
  const ScratchFolder folder;
  WorkspaceFixture window(folder);
  window.open(folder.write("toy.json", twoPassJson("")));
  REQUIRE(window.workspace.size() == 2);
  const std::size_t buffer = window.workspace.find("Buffer A").value();
  window.insert(buffer, {}, "/* A */");
  REQUIRE(window.workspace.saveAll());
  CHECK(folder.read("toy.json") == twoPassJson("/* A */"));
  REQUIRE(window.noticeDisk());

  folder.write("toy.json", twoPassJson("/* outside */"));
  REQUIRE(window.noticeDisk());
  CHECK(window.workspace.document(buffer).text().starts_with("/* outside */"));

  window.insert(buffer, {}, "/* B */");
  window.workspace.saveAs(folder.path("toy.scene.json"));
  window.settle();
  CHECK(window.workspace.document(buffer).text().starts_with("/* B *//* outside */"));
  window.insert(buffer, {}, "/* C */");
  REQUIRE(window.workspace.saveAll());
  CHECK_THAT(folder.read("toy.scene.json"), ContainsSubstring("/* C *//* B */"));
}

TEST_CASE("a trace's sources are read-only", "[workspace]") {
  const ScratchFolder folder;
  WorkspaceFixture window(folder);
  window.open(writeEditedShader(folder));
  stopAtFourthLine(window);
  window.debugger.open(window.debugger.session()->cursor().replay().sharedTrace());
  window.workspace.opened({folder.path("run.json")});
  window.settle();
  REQUIRE(window.workspace.size() == 2);
  CHECK(window.workspace.document(0).editor().readOnly());
  CHECK_FALSE(window.workspace.needsPath());
}

TEST_CASE("a recovery folder that cannot be written is reported", "[workspace]") {
  const ScratchFolder folder;
  folder.write("state", "a file");
  WorkspaceFixture window(folder);
  window.workspace.openPasted("void main() {}");
  CHECK_THAT(window.workspace.recoveryProblem(), ContainsSubstring("cannot write"));
}

}  // namespace
}  // namespace fragstep
