#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace fragstep {

// A child process, which ends with this object or with the test program.
class Process {
 public:
  explicit Process(const std::vector<std::string>& arguments, const std::string& folder = ".");
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  std::string readLine();           // Of its standard output; waits for it, or for the output's end.
  std::optional<int> exitStatus();  // Nothing while it runs; 128 and more for a signal.
  int wait();
  void signal(int number);

 private:
  void reap(int options);

  pid_t id_ = 0;
  int output_ = -1;
  std::optional<int> status_;
};

}  // namespace fragstep
