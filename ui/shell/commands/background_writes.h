#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <string>
#include <vector>

namespace fragstep {

// Writes files on other threads, so that a long export leaves the window free. Its destructor lets them finish.
class BackgroundWrites {
 public:
  struct Outcome {
    std::string path;
    std::string error;  // Empty if the file was written.
  };

  // True if `write` ended within `patience`, in which case what it threw is thrown here.
  bool start(std::string path, std::function<void()> write, std::chrono::milliseconds patience);
  std::vector<Outcome> takeFinished();
  bool busy() const { return !writes_.empty(); }

 private:
  struct Write {
    std::string path;
    std::future<void> done;
  };

  std::vector<Write> writes_;
};

}  // namespace fragstep
