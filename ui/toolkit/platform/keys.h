#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <optional>
#include <string>
#include <string_view>

namespace fragstep {

// A key with the modifiers that were held when it went down.
struct Chord {
  int key = GLFW_KEY_UNKNOWN;  // A GLFW_KEY_ code; letters follow the user's keyboard layout.
  bool ctrl = false;
  bool shift = false;
  bool alt = false;

  bool operator==(const Chord&) const = default;
};

std::string nameOf(Chord chord);  // Such as "Ctrl+Shift+F11".
std::optional<Chord> parseChord(std::string_view name);

// Input is queued, and a frame gets at most one key press or repeat, with the text that it typed (in ImGui's
// InputQueueCharacters). So no key is lost or reordered, however fast the typing.
struct FrameInput {
  std::optional<Chord> press;  // Reset by the code that handles the press. Commands come before widgets.
  bool keyboardWanted = false;
  bool pressEditsWidget = false;     // The press also went to the ImGui field or slider that holds the keyboard.
  bool navigating = false;           // See navigation.h.
  std::optional<int> navigationKey;  // A key that ImGui gets in the next frame, to move the focus ring.
  // Set when a texture changed. Otherwise a frame that draws the same shapes as the last is not shown.
  bool repaint = false;
  double redrawIn = -1;  // Seconds until a frame is wanted; negative if none is.
};
FrameInput& frameInput();

// Whether `chord` is this frame's key press. If so, no later caller sees the press.
bool takePress(Chord chord);

// Call on every frame in which a widget of our own takes typing, so that arrows, Space, Ctrl+V and the like go to
// that widget and not to the window's commands.
void wantKeyboard();

// The window sleeps until there is input. Asks for a frame anyway, for a caret, a tooltip or polling.
void redrawWithin(double seconds);

// Asks for a frame from any thread.
void wakeWindow();

double windowClock();  // In seconds.

}  // namespace fragstep
