#include "ui/shell/commands/keymap.h"

#include <string_view>

namespace fragstep {
namespace {

bool editsText(Chord chord) {
  if (chord.key >= GLFW_KEY_F1 && chord.key <= GLFW_KEY_F25) return false;
  if (chord.alt && chord.key >= GLFW_KEY_A && chord.key <= GLFW_KEY_Z) return false;
  if (chord.alt && (chord.key == GLFW_KEY_LEFT || chord.key == GLFW_KEY_RIGHT)) return false;
  if (!chord.ctrl || chord.key >= GLFW_KEY_ESCAPE) return true;
  return std::string_view(chord.shift ? "Z" : "ACVXYZ").find(static_cast<char>(chord.key)) != std::string_view::npos;
}

void choose(const UiCommand& command, const std::string& key, ChosenKeys& chosen) {
  if (key == command.key) {
    chosen.erase(command.id);
  } else {
    chosen[command.id] = key;
  }
}

}  // namespace

std::optional<Chord> keyOf(const UiCommand& command, const ChosenKeys& chosen) {
  const auto found = chosen.find(command.id);
  if (found == chosen.end()) return parseChord(command.key);
  const std::optional<Chord> chord = parseChord(found->second);
  return chord || found->second.empty() ? chord : parseChord(command.key);
}

std::string keyNameOf(const UiCommand& command, const ChosenKeys& chosen) {
  const std::optional<Chord> chord = keyOf(command, chosen);
  return chord ? nameOf(*chord) : "";
}

const UiCommand* commandFor(Chord chord, const ChosenKeys& chosen, bool typing) {
  if (typing && editsText(chord)) return nullptr;
  const UiCommand* usual = nullptr;
  for (const CommandMenu& menu : commandMenus()) {
    for (const UiCommand& command : menu.commands) {
      if (keyOf(command, chosen) != chord) continue;
      if (chosen.contains(command.id)) return &command;
      usual = &command;
    }
  }
  // On many keyboards "+" or "=" takes Shift.
  if (usual == nullptr && chord.key == GLFW_KEY_EQUAL && chord.shift)
    return commandFor({chord.key, chord.ctrl, false, chord.alt}, chosen, typing);
  return usual;
}

const UiCommand* rebind(const UiCommand& command, std::optional<Chord> chord, ChosenKeys& chosen) {
  const UiCommand* holder = chord ? commandFor(*chord, chosen, false) : nullptr;
  if (holder == &command || (holder != nullptr && keyOf(*holder, chosen) != chord)) holder = nullptr;
  if (holder != nullptr) choose(*holder, "", chosen);
  choose(command, chord ? nameOf(*chord) : "", chosen);
  return holder;
}

}  // namespace fragstep
