#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "ui/toolkit/platform/gui.h"
#include "ui/toolkit/platform/keys.h"

namespace fragstep {

struct InputEvent {
  enum class Kind : std::uint8_t { Key, Text, Button, Move, Wheel };
  Kind kind = Kind::Key;
  int code = 0;  // A GLFW key, a code point or a mouse button.
  bool down = false;
  int modifiers = 0;  // GLFW_MOD_ bits.
  ImVec2 amount;      // A position or a wheel's turn.
};

// ImGui samples input once a frame, so it would miss a press and release that fall between two frames. The queue
// delivers events in order, and leaves for the next frame any event that would overwrite an earlier event.
class InputQueue {
 public:
  void push(const InputEvent& event);
  bool empty() const { return events_.empty() && !navigationKey_ && !frameInput().navigationKey; }

  // Delivers this frame's events to ImGui and frameInput(). While `paused`, only repeats the earlier input state.
  void deliver(bool paused);

 private:
  struct Delivered {
    bool press = false, text = false, button = false, move = false, wheel = false;
    int released = GLFW_KEY_UNKNOWN;
  };
  static bool mustWait(const InputEvent& event, const Delivered& delivered);
  void apply(const InputEvent& event, Delivered& delivered);
  bool deliverNavigationKey();
  void publishPointer();

  std::deque<InputEvent> events_;
  ImVec2 pointer_{-FLT_MAX, -FLT_MAX};
  bool buttons_[3] = {};
  int modifiers_ = 0;
  std::optional<int> navigationKey_;  // Down for ImGui during this frame.
};

}  // namespace fragstep
