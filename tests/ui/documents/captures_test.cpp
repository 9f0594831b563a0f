#include <string>
#include <vector>

#include "interpreter/scene/load.h"
#include "tests/interpreter/scene/capture/made_capture.h"
#include "tests/support/catch.h"
#include "tests/ui/documents/workspace_fixture.h"
#include "ui/documents/command_words.h"

namespace fragstep {
namespace {

// The later draw covers the screen. Its statement is on line 4, from 0.
std::string captureThatPaints(const std::string& red) {
  made::Capture capture;
  capture.draw(capture.program("void main() { colour = vec4(0); }"));
  capture.draw(capture.program("void main() {\ncolour = vec4(" + red + ");\n}"));
  return capture.file();
}

float redOfScene(const Player& player) { return player.render(player.chosen()).at({0, 0})[0]; }
float redInWindow(const WorkspaceFixture& window) { return redOfScene(*window.debugger.program().player()); }

void editCaptured(WorkspaceFixture& window, const std::string& name, TextPosition place, std::string_view text) {
  window.insert(window.workspace.find(name).value(), place, text);
  window.settle();
}

TEST_CASE("an edit of a captured shader is drawn, recovered, and saved in a scene beside the capture", "[capture]") {
  const ScratchFolder folder;
  const std::string bytes = captureThatPaints("1");
  const std::string capture = folder.write("a.capture", bytes);
  {
    WorkspaceFixture window(folder);
    window.open(capture);
    editCaptured(window, "program2.frag", {5, 0}, "colour *= 3.0;");
    CHECK(redInWindow(window) == 3);
  }
  WorkspaceFixture window(folder);
  window.open(capture);
  CHECK(redInWindow(window) == 3);
  CHECK(window.workspace.needsPath());
  CHECK_THROWS_AS(window.workspace.saveAs(capture), InputError);
  CHECK(window.workspace.hasUnsavedEdits());

  const std::string scene = window.workspace.suggestedPath();
  window.workspace.saveAs(scene);
  window.settle();
  CHECK_FALSE(window.workspace.hasUnsavedEdits());
  CHECK(redInWindow(window) == 3);
  CHECK_THAT(folder.read("a.scene.json"), !ContainsSubstring("program1.frag"));

  editCaptured(window, "program2.frag", {5, 0}, "colour += 1.0;");
  CHECK_FALSE(window.workspace.knownSavePath());
  CHECK(window.workspace.saveAll());
  editCaptured(window, "program1.frag", {3, 0}, "/* noted */");
  REQUIRE(window.workspace.knownSavePath() == scene);
  window.workspace.saveAs(scene);
  const Scene saved = loadScene(scene);
  CHECK(redOfScene(Player(saved, compileScene(saved))) == 6);
  CHECK_THAT(*saved.code.passes.front().source.text, ContainsSubstring("/* noted */"));
  CHECK(folder.read("a.capture") == bytes);
}

TEST_CASE("a capture that is recorded again reloads, and asks about edits to a shader that changed", "[capture]") {
  const ScratchFolder folder;
  WorkspaceFixture window(folder);
  window.open(folder.write("a.capture", captureThatPaints("1")));
  editCaptured(window, "program2.frag", {6, 0}, "\n// mine");
  const std::uint64_t openings = window.workspace.openings();
  folder.write("a.capture", captureThatPaints("2"));
  while (window.workspace.openings() == openings) REQUIRE(window.noticeDisk());
  window.settle();
  Document& document = window.workspace.document(window.workspace.find("program2.frag").value());
  CHECK(document.hasConflict());
  CHECK_THAT(document.text(), ContainsSubstring("// mine"));
  document.revert();
  window.settle();
  CHECK(redInWindow(window) == 2);
}

TEST_CASE("a typed command is split at blanks outside quotes, and nothing is expanded", "[capture]") {
  CHECK(wordsOfCommand(" './my game'  --name=\"a 'b'\" $HOME *\t'' '~/x'") ==
        std::vector<std::string>{"./my game", "--name=a 'b'", "$HOME", "*", "", "~/x"});
  CHECK_THROWS_WITH(wordsOfCommand("game 'open"), ContainsSubstring("not closed"));
}

}  // namespace
}  // namespace fragstep
