#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "core/system/interrupts.h"

namespace fragstep {

struct ProcessResult {
  bool succeeded = false;
  bool crashed = false;
  std::string ending;  // Such as "exited with status 2".
  std::string output;  // The start of the program's standard output and error, together.
};

// The absolute path of `program`, which is looked for on PATH unless it has a slash.
// In a browser this throws InputError, as do the others here.
std::optional<std::string> findProgram(const std::string& program);

// Runs the program at `arguments[0]` in `folder`, with no shell and no input. Past `limit`, the program and its
// children are killed. Throws InputError if the program cannot be started.
ProcessResult runProcess(const std::vector<std::string>& arguments, const std::string& folder,
                         std::chrono::milliseconds limit);

// An empty folder that only this user can enter, removed with all that is in it. Throws InputError.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::optional<InterruptCleanup> cleanup_;
};

}  // namespace fragstep
