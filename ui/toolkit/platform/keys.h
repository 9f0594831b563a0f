#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <optional>
#include <string>
#include <string_view>

namespace fragstep {

// A key with the modifiers that were held when it went down.
struct Chord {
  int key = GLFW_KEY_UNKNOWN;  // A GLFW_KEY_ code; a letter is the one that the user's layout prints on the key.
  bool ctrl = false;
  bool shift = false;
  bool alt = false;

  bool operator==(const Chord&) const = default;
};

std::string nameOf(Chord chord);  // Such as "Ctrl+Shift+F11".
std::optional<Chord> parseChord(std::string_view name);

// Input is queued, and a frame gets at most one key press or repeat, with the text that it typed (in ImGui's
// InputQueueCharacters). So none is lost or reordered however fast they come.
struct FrameInput {
  std::optional<Chord> press;  // Whoever acts on it resets it. The window's commands look first.
  bool keyboardWanted = false;
  bool repaint =
      false;  // A frame that draws the same shapes as the last is not shown, unless this says that a texture changed.
  double redrawIn = -1;  // Seconds; negative while nothing asks.
};
FrameInput& frameInput();

// Whether `chord` is this frame's press, which is then used up.
bool takePress(Chord chord);

// Call on every frame in which a widget of our own takes typing, so that arrows, Space, Ctrl+V and the like go to
// it and not to the window's commands.
void wantKeyboard();

// The window sleeps until there is input. This asks for a frame anyway, for a caret, a tooltip or a poll.
void redrawWithin(double seconds);

// Asks for a frame from any thread.
void wakeWindow();

}  // namespace fragstep
