#include "ui/toolkit/dialogs/file_dialog.h"

#include <string>

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/headless_gui.h"

namespace fragstep {
namespace {

TEST_CASE("the file browser lists folders first and completes names", "[dialogs]") {
  const ScratchFolder folder;
  for (const char* name : {"B.frag", "a%s##1.frag", "a%s##2.frag", ".hidden", "z/inner.frag"}) folder.write(name, "");
  FileBrowser browser;
  CHECK(browser.start(folder.path("gone/new.frag")) == "new.frag");
  CHECK(browser.folder() == folder.root());
  std::string listed;
  for (const FileBrowser::Entry& entry : browser.entries()) listed += entry.name + " ";
  CHECK(listed == ".. z a%s##1.frag a%s##2.frag B.frag ");
  CHECK(browser.complete("a") == "a%s##");
  CHECK(browser.complete("z") == "z/");
  CHECK(browser.complete("z/i") == "z/inner.frag");
  CHECK_THROWS_WITH(browser.choose("none/x", false), ContainsSubstring("no folder"));
  CHECK_THROWS_WITH(browser.choose("x", true), ContainsSubstring("no file"));
}

TEST_CASE("a file dialog needs only typing and Enter", "[dialogs]") {
  const ScratchFolder folder;
  folder.write("sub/old.json", "");
  FileDialog dialog;
  std::string chosen;
  HeadlessGui gui([&] { chosen += dialog.draw().value_or(""); });
  dialog.open({FileDialog::Mode::Save, "Export", folder.path("trace.json")});

  SECTION("the offered name is kept in another folder") {
    gui.type("sub\n\n");
    gui.run();
    CHECK(chosen == folder.path("sub/trace.json"));
  }
  SECTION("a bad path can be typed over") {
    gui.type("none/x\n" + folder.path("100% ##.json") + "\n");
    gui.run();
    CHECK(chosen == folder.path("100% ##.json"));
  }
  SECTION("replacing a file takes a second Enter") {
    gui.type("sub/old.json\n");
    gui.run();
    CHECK(chosen.empty());
    gui.type("\n");
    gui.run();
    CHECK(chosen == folder.path("sub/old.json"));
  }
  SECTION("Escape cancels") {
    gui.press(GLFW_KEY_ESCAPE);
    gui.run();
    CHECK(chosen.empty());
  }
  CHECK_FALSE(dialog.isOpen());
}

}  // namespace
}  // namespace fragstep
