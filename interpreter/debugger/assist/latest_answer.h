#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include "interpreter/debugger/worker.h"

namespace fragstep {

// Works out the answer to the latest question in the background. Answers to earlier questions are dropped.
template <class Answer>
class LatestAnswer {
 public:
  explicit LatestAnswer(std::function<void()> wake) : wake_(std::move(wake)) {}

  // `work` must own all that it reads. If it throws, the answer is null.
  void ask(std::function<Answer()> work) {
    const std::scoped_lock lock(mutex_);
    ready_ = false;
    worker_.submit([this, work = std::move(work)](const std::stop_token& stop) {
      std::shared_ptr<const Answer> answer;
      try {
        answer = std::make_shared<const Answer>(work());
      } catch (const std::exception&) {
        answer.reset();  // The compile of the same text reports the cause.
      }
      const std::scoped_lock done(mutex_);
      if (stop.stop_requested()) return;
      answer_.swap(answer);
      ready_ = true;
      if (wake_) wake_();
    });
  }

  // True once for each answer.
  bool take(std::shared_ptr<const Answer>& answer) {
    const std::scoped_lock lock(mutex_);
    if (ready_) answer = answer_;
    return std::exchange(ready_, false);
  }

  void wait() const { worker_.wait(); }

 private:
  std::function<void()> wake_;
  std::mutex mutex_;
  std::shared_ptr<const Answer> answer_;
  bool ready_ = false;
  LatestJobWorker worker_;  // Last, so that its thread ends first.
};

}  // namespace fragstep
