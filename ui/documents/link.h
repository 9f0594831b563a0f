#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/limits.h"
#include "interpreter/debugger/debugger.h"

// A link holds a scene with its files and a step, in an address's fragment. docs/links.md specifies it.
namespace fragstep {

class Workspace;

struct Link {
  static constexpr int kVersion = 1;
  static constexpr std::size_t kMostCharacters = 1'000'000;
  static constexpr std::size_t kMostBytes = 32 * limits::kMebibyte;  // Unpacked.
  static constexpr std::size_t kMostFiles = 1000;

  std::string scene;                         // One of the files.
  std::map<std::string, std::string> files;  // Bytes, by relative path.
  std::optional<Invocation> invocation;
  std::size_t step = 0;

  bool operator==(const Link&) const = default;
};

// "#fragstep=1.…". Throws InputError beyond the limits.
std::string packLink(const Link& link);

bool looksLikeLink(std::string_view text);
Link unpackLink(std::string_view text);  // A whole address, or its fragment. Throws InputError.

// What is open now, with unsaved edits. Throws InputError.
Link linkTo(Workspace& workspace, const Debugger& debugger);

// Writes the files into a new folder under `folder`, opens the scene, and goes to the step. Throws InputError.
void followLink(const Link& link, const std::string& folder, Workspace& workspace, Debugger& debugger);

std::string defaultLinkFolder();  // Empty if the user has no state folder.

}  // namespace fragstep
