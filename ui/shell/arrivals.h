#pragma once

#include <deque>
#include <string>
#include <vector>

#include "ui/shell/commands/commands.h"

namespace fragstep {

// Opens what comes from outside the window: dropped files, a link that was followed, and what a reloaded tab had open.
class Arrivals {
 public:
  explicit Arrivals(CommandTarget& target) : target_(target) {}

  void takeDrop(const std::vector<std::string>& paths);
  void reopenAfterReload();
  void update();  // Call once a frame, after drawing.

 private:
  void takeNext();

  CommandTarget& target_;
  std::deque<std::string> waiting_;  // A picture or a mesh waits for the compile of the shader before it.
};

}  // namespace fragstep
