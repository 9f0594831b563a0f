#include "ui/shell/command_queue.h"

#include <utility>

#include "ui/documents/workspace.h"
#include "ui/model/workbench.h"

namespace fragstep {
namespace {

// After this the window answers again, so that a slow trace can be given up.
constexpr double kLongestPause = 4;
constexpr double kLongestPauseInASearch = 0.5;
// A field or a panel that a command opens has the keyboard only after these frames.
constexpr int kFocusFrames = 3;

}  // namespace

void CommandQueue::runNext(CommandTarget& target, Platform& platform) {
  platform.pauseInput(false);
  const SessionTasks& moves = target.bench.debugger.sessionTasks();
  // Keys that were pressed during a search must not start it again once it is cancelled.
  if (std::exchange(cancellations_, moves.cancellations()) != moves.cancellations()) waiting_.clear();
  if (waiting_.empty()) return;
  const UiCommand& command = *waiting_.front().command;
  if (command.needs == Needs::Source || command.needs == Needs::Session || command.needs == Needs::Step) {
    if (command.needs != Needs::Source) target.bench.playback.pause();
    target.workspace.flush();
    if (target.bench.debugger.busy() || moves.travelling()) {
      const double left =
          waiting_.front().since + (moves.travelling() ? kLongestPauseInASearch : kLongestPause) - windowClock();
      platform.pauseInput(left > 0);
      if (left > 0) redrawWithin(left);
      return;
    }
  }
  waiting_.pop_front();
  target.bench.later([&command, &target] { perform(command, target); });
  if (command.needs == Needs::Nothing || std::string_view(command.label).ends_with("…"))
    platform.holdInput(kFocusFrames);
}

}  // namespace fragstep
