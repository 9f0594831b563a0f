#pragma once

#include <map>
#include <optional>
#include <string>

#include "ui/shell/commands/commands.h"
#include "ui/toolkit/platform/keys.h"

namespace fragstep {

// Settings::keys: by a command's id, the key that the user chose for it, which is empty for none.
using ChosenKeys = std::map<std::string, std::string>;

std::optional<Chord> keyOf(const UiCommand& command, const ChosenKeys& chosen);
std::string keyNameOf(const UiCommand& command, const ChosenKeys& chosen);  // Empty if the command has no key.

// While `typing`, the keys that edit text are left to the text.
const UiCommand* commandFor(Chord chord, const ChosenKeys& chosen, bool typing);

// Gives the command that had the key and now has none, or null.
const UiCommand* rebind(const UiCommand& command, std::optional<Chord> chord, ChosenKeys& chosen);

}  // namespace fragstep
