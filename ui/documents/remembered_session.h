#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/support/error.h"
#include "ui/documents/scene_settings.h"

namespace fragstep {

// What the window keeps of a file's debugging from one run to the next, in the user's state folder.
struct RememberedSession {
  static constexpr int kVersion = 1;

  std::string opened;      // The file's absolute path, or "sample:NAME".
  std::string sceneStamp;  // A hash of the debugging state and the moment that a scene file held itself; else empty.
  DebuggerState debugger;  // A breakpoint's file is an absolute path, or the name of text that has no file.
  std::map<std::string, std::string> texts;  // By file, the text that the breakpoints' lines refer to.
  SceneSettings settings;

  bool operator==(const RememberedSession&) const = default;
};

// Thrown for a session that a newer fragstep wrote, which must be left as it is.
class NewerSession : public InputError {
  using InputError::InputError;
};

Json debuggerStateToJson(const DebuggerState& state);
RememberedSession readRememberedSession(const std::string& path);  // Throws InputError.
// Removes the folder's oldest sessions beyond limits::kRememberedSessions. Throws InputError.
void writeRememberedSession(const std::string& path, const RememberedSession& session);

std::string stableHashOf(std::string_view text);  // Sixteen hexadecimal digits, the same in every build.
std::string defaultSessionFolder();               // Empty if the user has no state folder.

}  // namespace fragstep
