#include "interpreter/debugger/background/tasks.h"

#include <algorithm>

namespace fragstep {
namespace {

bool hasEnded(const std::future<void>& thread) {
  return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

BackgroundTasks::~BackgroundTasks() {
  for (Thread& thread : threads_) thread.stop.request_stop();
  wait();
}

void BackgroundTasks::run(std::stop_source stop, bool hasResult, std::function<void()> work) {
  std::erase_if(threads_, [](const Thread& thread) { return hasEnded(thread.ended); });
  // Whichever of the two threads sets the flag second knows that the result came late.
  const auto passed = std::make_shared<std::atomic<bool>>(false);
  auto body = [this, passed, work = std::move(work)]() mutable {
    std::exchange(work, nullptr)();
    if (passed->exchange(true) && wake_) wake_();
  };
  threads_.push_back({std::move(stop), std::async(std::launch::async, std::move(body))});
  if (!hasResult) return;
  const std::future<void>& ended = threads_.back().ended;
  if (!patience_) return ended.wait();
  const auto deadline = std::chrono::steady_clock::now() + left_;
  ended.wait_until(deadline);
  left_ = deadline - std::chrono::steady_clock::now();
  passed->store(true);
}

void BackgroundTasks::dispose(std::shared_ptr<const void> garbage) {
  if (garbage && patience_) run({}, false, [garbage = std::move(garbage)] {});
}

void BackgroundTasks::beginFrame() { left_ = patience_.value_or(std::chrono::milliseconds()); }

bool BackgroundTasks::busy() const {
  return !std::ranges::all_of(threads_, [](const Thread& thread) { return hasEnded(thread.ended); });
}

void BackgroundTasks::wait() { threads_.clear(); }

}  // namespace fragstep
