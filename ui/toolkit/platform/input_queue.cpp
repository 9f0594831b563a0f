#include "ui/toolkit/platform/input_queue.h"

#include <utility>

#include "ui/toolkit/platform/navigation.h"

namespace fragstep {
namespace {

int modifierOf(int key) {
  switch (key) {
    case GLFW_KEY_LEFT_CONTROL:
    case GLFW_KEY_RIGHT_CONTROL: return GLFW_MOD_CONTROL;
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return GLFW_MOD_SHIFT;
    case GLFW_KEY_LEFT_ALT: return GLFW_MOD_ALT;
    case GLFW_KEY_LEFT_SUPER:
    case GLFW_KEY_RIGHT_SUPER: return GLFW_MOD_SUPER;
    default: return 0;
  }
}

void setKeyDown(int key, bool down) {
#if IMGUI_VERSION_NUM >= 18700
  // Only the keys that ImGui's own widgets use.
  static constexpr std::pair<int, ImGuiKey> kKeys[] = {{GLFW_KEY_TAB, ImGuiKey_Tab},
                                                       {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                                                       {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                                                       {GLFW_KEY_UP, ImGuiKey_UpArrow},
                                                       {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
                                                       {GLFW_KEY_PAGE_UP, ImGuiKey_PageUp},
                                                       {GLFW_KEY_PAGE_DOWN, ImGuiKey_PageDown},
                                                       {GLFW_KEY_HOME, ImGuiKey_Home},
                                                       {GLFW_KEY_END, ImGuiKey_End},
                                                       {GLFW_KEY_INSERT, ImGuiKey_Insert},
                                                       {GLFW_KEY_DELETE, ImGuiKey_Delete},
                                                       {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                                                       {GLFW_KEY_SPACE, ImGuiKey_Space},
                                                       {GLFW_KEY_ENTER, ImGuiKey_Enter},
                                                       {GLFW_KEY_ESCAPE, ImGuiKey_Escape}};
  for (const auto& [from, to] : kKeys) {
    if (from == key) ImGui::GetIO().AddKeyEvent(to, down);
  }
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) {
    ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(ImGuiKey_A + key - GLFW_KEY_A), down);
  }
#else
  if (key >= 0) ImGui::GetIO().KeysDown[key] = down;
#endif
}

void setModifiers(int modifiers) {
  ImGuiIO& io = ImGui::GetIO();
  const bool ctrl = (modifiers & GLFW_MOD_CONTROL) != 0;
  const bool shift = (modifiers & GLFW_MOD_SHIFT) != 0;
  const bool alt = (modifiers & GLFW_MOD_ALT) != 0;
#if IMGUI_VERSION_NUM >= 18900
  io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  io.AddKeyEvent(ImGuiMod_Alt, alt);
#elif IMGUI_VERSION_NUM >= 18700
  io.AddKeyEvent(ImGuiKey_ModCtrl, ctrl);
  io.AddKeyEvent(ImGuiKey_ModShift, shift);
  io.AddKeyEvent(ImGuiKey_ModAlt, alt);
#else
  io.KeyCtrl = ctrl;
  io.KeyShift = shift;
  io.KeyAlt = alt;
#endif
}

void turnWheel(ImVec2 amount) {
#if IMGUI_VERSION_NUM >= 18700
  ImGui::GetIO().AddMouseWheelEvent(amount.x, amount.y);
#else
  ImGui::GetIO().MouseWheelH += amount.x;
  ImGui::GetIO().MouseWheel += amount.y;
#endif
}

}  // namespace

void InputQueue::push(const InputEvent& event) {
  if (event.kind == InputEvent::Kind::Move && !events_.empty() && events_.back().kind == event.kind) {
    events_.pop_back();
  }
  events_.push_back(event);
}

bool InputQueue::mustWait(const InputEvent& event, const Delivered& delivered) {
  const bool typed = delivered.press || delivered.text;
  switch (event.kind) {
    case InputEvent::Kind::Key: return typed || delivered.button || (event.down && event.code == delivered.released);
    case InputEvent::Kind::Text: return delivered.button;
    // ImGui knows which item is hovered only after a frame with the pointer in place.
    case InputEvent::Kind::Button: return typed || delivered.button || delivered.move || delivered.wheel;
    case InputEvent::Kind::Move: return typed || delivered.button || delivered.wheel;
    case InputEvent::Kind::Wheel: return delivered.button || delivered.move;
  }
  return false;
}

void InputQueue::apply(const InputEvent& event, Delivered& delivered) {
  switch (event.kind) {
    case InputEvent::Kind::Key:
      // X11 reports the modifiers as they were before the event.
      if (const int own = modifierOf(event.code); own != 0) {
        modifiers_ = event.down ? event.modifiers | own : event.modifiers & ~own;
        break;
      }
      if (!event.down) {
        setKeyDown(event.code, false);
        delivered.released = event.code;
        break;
      }
      modifiers_ = event.modifiers;
      delivered.press = true;
      // Ctrl+Tab would start ImGui's own switching of windows.
      if (widgetHoldsKeyboard() && (event.code != GLFW_KEY_TAB || (modifiers_ & GLFW_MOD_CONTROL) == 0)) {
        setKeyDown(event.code, true);
        frameInput().pressEditsWidget = true;
      }
      frameInput().press = Chord{event.code, (modifiers_ & GLFW_MOD_CONTROL) != 0, (modifiers_ & GLFW_MOD_SHIFT) != 0,
                                 (modifiers_ & GLFW_MOD_ALT) != 0};
      break;
    case InputEvent::Kind::Text:
      ImGui::GetIO().AddInputCharacter(static_cast<unsigned>(event.code));
      delivered.text = true;
      break;
    case InputEvent::Kind::Button:
      if (event.code < std::ssize(buttons_)) buttons_[event.code] = event.down;
      modifiers_ = event.modifiers;
      delivered.button = true;
      break;
    case InputEvent::Kind::Move:
      pointer_ = event.amount;
      delivered.move = true;
      break;
    case InputEvent::Kind::Wheel:
      turnWheel(event.amount);
      delivered.wheel = true;
      break;
  }
}

void InputQueue::publishPointer() {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
  io.AddMousePosEvent(pointer_.x, pointer_.y);
  for (int button = 0; button < std::ssize(buttons_); ++button) io.AddMouseButtonEvent(button, buttons_[button]);
#else
  io.MousePos = pointer_;
  for (int button = 0; button < std::ssize(buttons_); ++button) io.MouseDown[button] = buttons_[button];
#endif
}

// Takes two frames, in which other input waits.
bool InputQueue::deliverNavigationKey() {
  const std::optional<int> released = std::exchange(navigationKey_, std::exchange(frameInput().navigationKey, {}));
  const std::optional<int> key = released ? released : navigationKey_;
  if (!key) return false;
  setKeyDown(*key, !released);
#if IMGUI_VERSION_NUM < 18940
  // Here only Space presses buttons.
  if (key == GLFW_KEY_ENTER) setKeyDown(GLFW_KEY_SPACE, !released);
#endif
  return true;
}

void InputQueue::deliver(bool paused) {
  frameInput().press.reset();
  frameInput().pressEditsWidget = false;
  paused = deliverNavigationKey() || paused;
  Delivered delivered;
  while (!paused && !events_.empty() && !mustWait(events_.front(), delivered)) {
    apply(events_.front(), delivered);
    events_.pop_front();
  }
  setModifiers(modifiers_);
  publishPointer();
}

}  // namespace fragstep
