#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ui/documents/recovery.h"
#include "ui/documents/remembered_session.h"

namespace fragstep {

class Debugger;

// Remembers the pixel, breakpoints, watches and inputs of the open file, and brings them back when the file is opened
// again. Nothing is written beside the user's files.
class SessionMemory {
 public:
  // With an empty `folder`, nothing is remembered.
  SessionMemory(Debugger& debugger, std::string folder) : debugger_(debugger), folder_(std::move(folder)) {}

  // Reads the session of what the debugger has just opened; `file` is that scene as loaded, and has no passes for a
  // trace. Sets the watches. The breakpoints wait for placeBreakpoints(); the pixel and settings are left to the
  // caller.
  std::optional<RememberedSession> recall(const OpenedShader& shader, const Scene& file, bool afresh);
  // Sets the recalled breakpoints of the files that the debugger knows by now, each on the line that its text has
  // moved to.
  void placeBreakpoints();
  bool hasWaitingBreakpoints() const { return !waiting_.empty(); }

  void note(const Scene& file, const SceneSettings& settings);  // Takes the debugger's state as it is now.
  bool isKept() const { return noted_ == kept_; }
  void keep();                                             // Writes what was last noted, if that is new.
  const std::string& problem() const { return problem_; }  // Why the session could not be read or written.

 private:
  Debugger& debugger_;
  std::string folder_;
  std::string path_;  // Empty if nothing may be written.
  std::string opened_;
  std::vector<SavedBreakpoint> waiting_;
  std::map<std::string, std::string> waitingTexts_;
  std::optional<RememberedSession> noted_;
  std::optional<RememberedSession> kept_;
  std::string problem_;
};

}  // namespace fragstep
