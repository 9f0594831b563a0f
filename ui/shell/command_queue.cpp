#include "ui/shell/command_queue.h"

#include "ui/documents/workspace.h"
#include "ui/model/workbench.h"

namespace fragstep {
namespace {

// After this the window answers again, so that a slow trace can be given up.
constexpr double kLongestPause = 4;
// A field that a command opens has the keyboard only after these frames.
constexpr int kFocusFrames = 3;

}  // namespace

void CommandQueue::runNext(CommandTarget& target, Platform& platform) {
  platform.pauseInput(false);
  if (waiting_.empty()) return;
  const UiCommand& command = *waiting_.front().command;
  if (command.needs == Needs::Source || command.needs == Needs::Session || command.needs == Needs::Step) {
    if (command.needs != Needs::Source) target.bench.playback.pause();
    target.workspace.flush();
    if (target.bench.debugger.busy()) {
      const double left = waiting_.front().since + kLongestPause - glfwGetTime();
      platform.pauseInput(left > 0);
      if (left > 0) redrawWithin(left);
      return;
    }
  }
  waiting_.pop_front();
  target.bench.later([&command, &target] { perform(command, target); });
  if (std::string_view(command.label).ends_with("…")) platform.holdInput(kFocusFrames);
}

}  // namespace fragstep
