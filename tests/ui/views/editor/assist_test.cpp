#include <filesystem>
#include <string>

#include "interpreter/scene/hosts/templates.h"
#include "interpreter/scene/load.h"
#include "tests/support/catch.h"
#include "tests/ui/documents/workspace_fixture.h"
#include "tests/ui/headless_gui.h"
#include "ui/views/editor/source_panel.h"

namespace fragstep {
namespace {

struct AssistFixture {
  AssistFixture() {
    library = folder.write("lib.glsl", "// Helpers.\nfloat brighten(float x) { return 2.0 * x; }\n");
    main = folder.write("a.frag",
                        "#include \"lib.glsl\"\n"
                        "void main() {\n"
                        "  float level = brighten(0.25), levelled = brighten(level);\n"
                        "\n"
                        "}\n");
    window.open(main);
    gui.run();
  }
  // Lets the background work keep up with the keys, as it does with a person's.
  void catchUp() {
    gui.run();
    panel.waitForAnswers();
    gui.run();
  }
  void typeSlowly(std::string_view text) {
    for (const char letter : text) {
      letter == '\t' ? gui.press(GLFW_KEY_TAB) : gui.type({&letter, 1});
      catchUp();
    }
  }
  std::string typedOnEmptyLine(std::string_view keys) {
    panel.reveal({main, 4});
    panel.focus();
    typeSlowly(keys);
    const TextBuffer& buffer = window.workspace.document(0).buffer();
    return buffer.text({{3, 0}, buffer.endOfLine(buffer.lineCount() - 3)});
  }
  std::string caret() const {
    return (panel.caret()->file == main ? "main:" : "lib:") + std::to_string(panel.caret()->line);
  }

  ScratchFolder folder;
  std::string library;
  std::string main;
  WorkspaceFixture window{folder};
  SourcePanel panel{window.workspace, window.debugger};
  HeadlessGui gui{[this] { panel.draw(); }};
};

TEST_CASE_METHOD(AssistFixture, "Tab or Enter completes an unfinished word", "[assist]") {
  CHECK(typedOnEmptyLine("gl_FragCol\t.rg = vec2(brig\n(levell\t));") == "gl_FragColor.rg = vec2(brighten(levelled));");
}

TEST_CASE_METHOD(AssistFixture, "completion leaves plain typing alone", "[assist]") {
  const std::string text = "level\n= gl_FragCoord.x\n+ 1.\n; // le\nfloat le\n;\n#ifdef lev\n#endif";
  CHECK(typedOnEmptyLine(text) == text);
}

TEST_CASE_METHOD(AssistFixture, "a jump crosses tabs, and the way back follows edits", "[assist]") {
  panel.reveal({main, 3}, 18);
  panel.goToDefinition();
  catchUp();
  CHECK(caret() == "lib:2");
  window.insert(0, {}, "\n\n");
  panel.retraceJump(true);
  CHECK(caret() == "main:5");

  // The uses are those of the edited text, which has not been compiled yet.
  panel.findUses();
  catchUp();
  gui.press(GLFW_KEY_UP);
  gui.run();
  CHECK(caret() == "lib:2");
  gui.press(GLFW_KEY_UP);
  gui.run();
  CHECK(caret() == "main:5");
}

TEST_CASE_METHOD(AssistFixture, "the outline and a search of all tabs lead to their lines", "[assist]") {
  panel.openOutline();
  gui.type("MA\n");
  catchUp();
  CHECK(caret() == "main:2");
  panel.searchAllTabs();
  gui.type("helpers\n");
  gui.run();
  CHECK(caret() == "lib:1");
}

TEST_CASE("a vertex shader that was opened by itself is what Save and Save as write", "[assist]") {
  const ScratchFolder folder;
  const std::string text = "void main() { gl_Position = vec4(1); }\n";
  const std::string path = folder.write("a.vert", text);
  Scene scene = sceneFromText("void main() { gl_FragColor = vec4(1); }", "stand-in");
  scene.inputs.size = {4, 4};
  scene.code.passes[0].vertex = VertexCode{SceneSource{path, path}};
  WorkspaceFixture window(folder);
  window.debugger.open(scene);
  window.workspace.opened({path});
  window.settle();
  window.insert(*window.workspace.find(path), {}, "// mine\n");
  CHECK_FALSE(window.workspace.needsPath());
  window.workspace.saveAs(folder.path("b.vert"));
  CHECK(folder.read("b.vert") == "// mine\n" + text);
  CHECK(folder.read("a.vert") == text);
}

TEST_CASE("a new shader is written only when saved, and only its edits are recovered", "[assist]") {
  const ScratchFolder folder;
  const std::string path = folder.path("new.frag");
  const OpenedShader shader{path, std::string(*templateOfNewFile(path, "", std::nullopt))};
  const auto leftovers = [&] { return RecoveryFile::leftoversIn(folder.path("state")).size(); };
  WorkspaceFixture(folder).workspace.open(shader);
  CHECK(leftovers() == 0);
  {
    WorkspaceFixture window(folder);
    window.workspace.open(shader);
    window.settle();
    window.insert(0, {}, "// mine\n");
  }
  CHECK(leftovers() == 1);
  CHECK_FALSE(std::filesystem::exists(path));

  WorkspaceFixture window(folder);
  window.workspace.open(shader);
  window.settle();
  SourcePanel(window.workspace, window.debugger).save();
  window.settle();
  CHECK(folder.read("new.frag") == "// mine\n" + *shader.text);
  CHECK_FALSE(window.workspace.hasUnsavedEdits());
  CHECK(window.workspace.document(0).buffer().canUndo());
  CHECK(leftovers() == 0);

  const ShaderTemplate start = hostTemplates().front();
  window.workspace.openNew(start);
  window.settle();
  window.insert(0, {}, "// first\n");
  window.workspace.openNew(start);
  window.settle();
  CHECK(window.workspace.document(0).text() == start.text);
  CHECK(window.workspace.leftovers().size() == 1);
}

}  // namespace
}  // namespace fragstep
