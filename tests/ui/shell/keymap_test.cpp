#include "ui/shell/commands/keymap.h"

#include <vector>

#include "tests/support/catch.h"
#include "tests/ui/headless_gui.h"

namespace fragstep {
namespace {

TEST_CASE("every usual key is spelt right and belongs to one command", "[keymap]") {
  for (const CommandMenu& menu : commandMenus()) {
    for (const UiCommand& command : menu.commands) {
      CAPTURE(command.id);
      CHECK(&commandCalled(command.id) == &command);
      CHECK(keyNameOf(command, {}) == command.key);
      if (const std::optional<Chord> chord = keyOf(command, {})) CHECK(commandFor(*chord, {}, false) == &command);
    }
  }
}

TEST_CASE("typing keeps its keys, and stepping keeps its own", "[keymap]") {
  for (const char* key : {"Left", "Space", "Ctrl+Z"}) CHECK(commandFor(*parseChord(key), {}, true) == nullptr);
  CHECK(commandFor(*parseChord("Shift+F10"), {}, true) == &commandCalled("step-back-over"));
  CHECK(commandFor(*parseChord("Ctrl+S"), {}, true) == &commandCalled("save"));
}

TEST_CASE("rebinding takes a key from the command that had it", "[keymap]") {
  ChosenKeys keys;
  CHECK(rebind(commandCalled("run"), parseChord("F8"), keys) == &commandCalled("next-nan"));
  CHECK(keys == ChosenKeys{{"next-nan", ""}, {"run", "F8"}});
  CHECK(commandFor({GLFW_KEY_F5}, keys, false) == nullptr);
  CHECK(rebind(commandCalled("run"), parseChord("F5"), keys) == nullptr);
  CHECK_FALSE(keys.contains("run"));
  CHECK(keyNameOf(commandCalled("run"), {{"run", "no such key"}}) == "F5");
}

TEST_CASE("presses and clicks that come between two frames each get a frame", "[keymap]") {
  std::vector<std::string> seen;
  HeadlessGui gui([&] {
    if (frameInput().press) seen.push_back(nameOf(*frameInput().press));
    if (ImGui::IsMouseClicked(0)) seen.push_back("click " + std::to_string(static_cast<int>(ImGui::GetMousePos().x)));
  });
  gui.press(GLFW_KEY_F10);
  gui.press(GLFW_KEY_F10, GLFW_MOD_SHIFT);
  gui.click({10, 10});
  gui.click({70, 10});
  gui.press(GLFW_KEY_F10);
  gui.run();
  CHECK(seen == std::vector<std::string>{"F10", "Shift+F10", "click 10", "click 70", "F10"});
}

}  // namespace
}  // namespace fragstep
