#include "interpreter/debugger/background/session_tasks.h"

#include "core/support/cancellation.h"
#include "core/support/error.h"

namespace fragstep {

void SessionTasks::setSession(DebugSession* session) {
  journey_.reset();
  dropCopies();
  session_ = session;
}

void SessionTasks::dropCopies() {
  if (!copies_.empty()) tasks_.dispose(std::make_shared<const Copies>(std::exchange(copies_, {})));
}

void SessionTasks::setBreakpoints(std::vector<Breakpoint> breakpoints) {
  if (breakpoints == breakpoints_) return;
  breakpoints_ = std::move(breakpoints);
  if (journey_) travel(journey_->move, journey_->stayed);
}

SessionTasks::Visit SessionTasks::visitOf(const std::string& topic) {
  constexpr std::size_t kMostCopies = 256;
  if (copies_.size() == kMostCopies) dropCopies();
  std::shared_ptr<Copy>& copy = copies_[topic];
  if (!copy) copy = std::make_shared<Copy>(*session_);
  return
      [copy, place = session_->cursor().place(), breakpoints = breakpoints_](SearchControl control, const Move& work) {
        const std::scoped_lock lock(copy->mutex);
        throwIfCancelled(control.stop);
        copy->session.setControl(std::move(control));
        copy->session.stepper().setBreakpoints(breakpoints);
        copy->session.cursor().goTo(place);
        work(copy->session);
      };
}

void SessionTasks::travel(Move move, std::function<void()> stayed) {
  journey_.reset();
  if (session_ == nullptr) return;
  const auto share = std::make_shared<std::atomic<float>>(0.0F);
  auto task = tasks_.start([visit = visitOf("moves"), move, share](const std::stop_token& stop) {
    std::optional<CursorPlace> reached;
    visit({stop, [share](Position, float done) { *share = done; }}, [&](DebugSession& copy) {
      const std::uint64_t before = copy.cursor().revision();
      move(copy);
      if (copy.cursor().revision() != before) reached = copy.cursor().place();
    });
    return reached;
  });
  journey_ = {std::move(move), std::move(stayed), session_->cursor().moves(), share, std::move(task)};
  poll();
}

void SessionTasks::cancelTravel() {
  cancellations_ += journey_ ? 1 : 0;
  journey_.reset();
}

void SessionTasks::poll() {
  if (journey_ && journey_->from != session_->cursor().moves()) cancelTravel();
  if (!journey_ || journey_->task.running()) return;
  const Journey ended = *std::exchange(journey_, std::nullopt);
  if (const std::optional<CursorPlace>& place = *ended.task.result()) {
    session_->cursor().goTo(*place);
  } else if (ended.stayed) {
    ended.stayed();
  }
}

}  // namespace fragstep
