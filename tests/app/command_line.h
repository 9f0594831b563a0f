#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/scratch_folder.h"

namespace fragstep {

struct Outcome {
  int status = 0;
  std::string out;
  std::string errors;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

// Runs a shell line in `folder`, with no display, in which `fragstep` is the program under test.
inline Outcome runLine(const ScratchFolder& folder, const std::string& line) {
  const std::string script = "cd '" + folder.root() + "' && unset DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR && " +
                             "export HOME=\"$PWD\" && fragstep() { '" FRAGSTEP_PROGRAM "' \"$@\"; } && { " + line +
                             "\n} >.out 2>.errors";
  // NOLINTNEXTLINE(bugprone-command-processor): the line is the test's own.
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, folder.read(".out"), folder.read(".errors")};
}

}  // namespace fragstep
