#pragma once

#include <optional>

#include "ui/shell/commands/commands.h"
#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// The slow search or opening that the user waits for.
class RunningJob {
 public:
  void update(CommandTarget& target);  // Before anything else takes the frame's key, since Escape cancels the job.
  bool draw(CommandTarget& target, ImRect rect) const;  // False if there is nothing to show.

 private:
  std::optional<double> since_;
};

}  // namespace fragstep
