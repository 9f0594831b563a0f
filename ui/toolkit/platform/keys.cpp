#include "ui/toolkit/platform/keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <utility>

#include "core/support/text.h"

namespace fragstep {
namespace {

constexpr std::array<std::pair<int, std::string_view>, 19> kKeyNames{{
    {GLFW_KEY_SPACE, "Space"},
    {GLFW_KEY_ESCAPE, "Esc"},
    {GLFW_KEY_ENTER, "Enter"},
    {GLFW_KEY_TAB, "Tab"},
    {GLFW_KEY_BACKSPACE, "Backspace"},
    {GLFW_KEY_INSERT, "Insert"},
    {GLFW_KEY_DELETE, "Delete"},
    {GLFW_KEY_RIGHT, "Right"},
    {GLFW_KEY_LEFT, "Left"},
    {GLFW_KEY_DOWN, "Down"},
    {GLFW_KEY_UP, "Up"},
    {GLFW_KEY_PAGE_UP, "PageUp"},
    {GLFW_KEY_PAGE_DOWN, "PageDown"},
    {GLFW_KEY_HOME, "Home"},
    {GLFW_KEY_END, "End"},
    {GLFW_KEY_PAUSE, "Pause"},
    {GLFW_KEY_KP_ADD, "KeypadPlus"},
    {GLFW_KEY_KP_SUBTRACT, "KeypadMinus"},
    {GLFW_KEY_MENU, "Menu"},
}};

std::string keyName(int key) {
  for (const auto& [code, name] : kKeyNames) {
    if (code == key) return std::string(name);
  }
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F25) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
  if (key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT) return {static_cast<char>(key)};
  return fmt::format("Key{}", key);
}

}  // namespace

std::string nameOf(Chord chord) {
  return fmt::format("{}{}{}{}", chord.ctrl ? "Ctrl+" : "", chord.alt ? "Alt+" : "", chord.shift ? "Shift+" : "",
                     keyName(chord.key));
}

std::optional<Chord> parseChord(std::string_view name) {
  Chord chord;
  for (;;) {
    if (dropPrefix(name, "Ctrl+")) {
      chord.ctrl = true;
    } else if (dropPrefix(name, "Alt+")) {
      chord.alt = true;
    } else if (dropPrefix(name, "Shift+")) {
      chord.shift = true;
    } else {
      break;
    }
  }
  static const auto kKeys = [] {
    std::map<std::string, int, std::less<>> keys;
    for (int key = GLFW_KEY_SPACE; key <= GLFW_KEY_LAST; ++key) keys.emplace(keyName(key), key);
    return keys;
  }();
  const auto found = kKeys.find(name);
  if (found == kKeys.end()) return std::nullopt;
  chord.key = found->second;
  return chord;
}

FrameInput& frameInput() {
  static FrameInput input;
  return input;
}

bool takePress(Chord chord) {
  if (frameInput().press != chord) return false;
  frameInput().press.reset();
  return true;
}

void wantKeyboard() { frameInput().keyboardWanted = true; }

void redrawWithin(double seconds) {
  double& redrawIn = frameInput().redrawIn;
  seconds = std::max(seconds, 0.0);
  redrawIn = redrawIn < 0 ? seconds : std::min(redrawIn, seconds);
}

double windowClock() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace fragstep
