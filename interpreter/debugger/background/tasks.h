#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>
#include <vector>

namespace fragstep {

// Work on another thread, and its result. Dropping a task cancels the work.
template <class Value>
class Task {
 public:
  bool started() const { return state_ != nullptr; }
  bool running() const { return started() && !state_->done; }
  // Null until the work is done. Throws what the work threw.
  Value* result() const {
    if (!started() || !state_->done) return nullptr;
    if (state_->failure) std::rethrow_exception(state_->failure);
    return &*state_->value;
  }

 private:
  friend class BackgroundTasks;

  struct State {
    std::stop_source stop;
    std::optional<Value> value;
    std::exception_ptr failure;
    std::atomic<bool> done = false;
  };

  std::shared_ptr<State> state_;
  std::shared_ptr<std::stop_source> canceller_;  // Requests a stop when the last copy of the task goes.
};

// Runs work that may be slow for one thread that must stay responsive. That thread waits a little for each result, so
// quick work looks synchronous, and only slow work arrives later.
class BackgroundTasks {
 public:
  using Patience = std::optional<std::chrono::milliseconds>;

  // `patience` is for all the tasks of one frame; without it, every task is waited for. `wake` is called from another
  // thread when a task that was not waited for ends.
  BackgroundTasks(Patience patience, std::function<void()> wake)
      : patience_(patience), left_(patience.value_or(std::chrono::milliseconds())), wake_(std::move(wake)) {}
  ~BackgroundTasks();  // Cancels all tasks, and waits for their threads.
  BackgroundTasks(const BackgroundTasks&) = delete;
  BackgroundTasks& operator=(const BackgroundTasks&) = delete;

  // Calls work(stop), which must own all that it uses.
  template <class Work, class Value = std::invoke_result_t<Work, const std::stop_token&>>
  Task<Value> start(Work work) {
    Task<Value> task;
    task.state_ = std::make_shared<typename Task<Value>::State>();
    task.canceller_ = {&task.state_->stop, [state = task.state_](std::stop_source* stop) { stop->request_stop(); }};
    run(task.state_->stop, true, [state = task.state_, work = std::move(work)]() mutable {
      try {
        state->value.emplace(work(state->stop.get_token()));
      } catch (...) {
        state->failure = std::current_exception();
      }
      state->done = true;
    });
    return task;
  }
  void dispose(std::shared_ptr<const void> garbage);  // Freeing a big trace takes longer than a frame.

  void beginFrame();  // Renews the patience.
  bool busy() const;
  void wait();

 private:
  struct Thread {
    std::stop_source stop;
    std::future<void> ended;
  };

  void run(std::stop_source stop, bool hasResult, std::function<void()> work);

  Patience patience_;
  std::chrono::steady_clock::duration left_;
  std::function<void()> wake_;
  std::vector<Thread> threads_;
};

// A value that is made again in the background when its key changes.
template <class Key, class Value>
class Awaited {
 public:
  // Null while the value for `key` is being made. `start` gives a Task<Value>.
  template <class Start>
  const Value* get(const Key& key, Start start) {
    if (key_ != key) {
      task_ = {};
      task_ = start();
      key_ = key;
    }
    return task_.result();
  }
  void reset() { *this = {}; }

 private:
  std::optional<Key> key_;
  Task<Value> task_;
};

}  // namespace fragstep
