#pragma once

#include <cstdint>
#include <deque>

#include "ui/shell/commands/commands.h"
#include "ui/shell/platform.h"

namespace fragstep {

// Runs commands in the order given. A command given while the pixel is being traced waits for the trace, and for a
// while keeps later input waiting too, so that keys pressed in a hurry do what they would have done slowly.
class CommandQueue {
 public:
  void push(const UiCommand& command) { waiting_.push_back({&command, windowClock()}); }

  void runNext(CommandTarget& target, Platform& platform);  // Call once a frame, after drawing.

 private:
  struct Waiting {
    const UiCommand* command;
    double since;
  };
  std::deque<Waiting> waiting_;
  std::uint64_t cancellations_ = 0;
};

}  // namespace fragstep
