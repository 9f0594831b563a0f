#include "interpreter/engine/machine/executor.h"

#include <algorithm>
#include <cfenv>
#include <chrono>
#include <exception>
#include <new>
#include <system_error>
#include <utility>

namespace fragstep {
namespace {

// Waking a thread takes as long as a small draw, so one that expects no long wait stays awake for a moment.
template <class IsOver>
void spinBriefly(std::unique_lock<std::mutex>& lock, IsOver isOver) {
  constexpr std::chrono::microseconds kLongestSpin{200};
  const auto end = std::chrono::steady_clock::now() + kLongestSpin;
  lock.unlock();
  while (!isOver() && std::chrono::steady_clock::now() < end) std::this_thread::yield();
  lock.lock();
}

}  // namespace

// One call of `run`. The executor's mutex guards all but `task`.
struct Executor::Job {
  const std::function<void(int)>& task;
  std::fenv_t floatingPoint{};  // The caller's mode, so that no result depends on which thread runs a task.
  int count = 0;
  int next = 0;
  std::atomic<int> running = 0;
  int failedIndex = 0;
  std::exception_ptr failure;
  std::condition_variable finished;
};

Executor::Executor() : Executor([](std::function<void()> body) { return std::thread(std::move(body)); }) {}

Executor::Executor(StartThread startThread) : startThread_(std::move(startThread)) {}

Executor::~Executor() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  workArrived_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

int Executor::cores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

void Executor::run(int count, const std::function<void(int)>& task) {
  if (count <= 0) return;
  if (count == 1) return task(0);
  Job job{.task = task, .count = count};
  std::fegetenv(&job.floatingPoint);
  std::unique_lock lock(mutex_);
  openJobs_.push_back(&job);
  waitingTasks_ += count;
  startThreads();
  workArrived_.notify_all();
  while (job.next < job.count) runNextTask(job, lock);
  spinBriefly(lock, [&] { return job.running == 0; });
  job.finished.wait(lock, [&] { return job.running == 0; });
  lock.unlock();
  if (job.failure) std::rethrow_exception(job.failure);
}

// Every waiting task gets a thread, so that a long frame does not starve an analysis. The caller takes one task itself.
void Executor::startThreads() {
  try {
    while (idleThreads_ < waitingTasks_ - 1) {
      threads_.reserve(threads_.size() + 1);
      threads_.push_back(startThread_([this] { serve(); }));
      ++idleThreads_;
    }
  } catch (const std::system_error&) {
    return;  // The callers and the threads that did start share the tasks.
  } catch (const std::bad_alloc&) {
    return;
  }
}

void Executor::serve() {
  std::unique_lock lock(mutex_);
  for (;;) {
    workArrived_.wait(lock, [&] { return closing_ || !openJobs_.empty(); });
    if (openJobs_.empty()) return;
    --idleThreads_;
    std::fesetenv(&openJobs_.front()->floatingPoint);
    runNextTask(*openJobs_.front(), lock);
    ++idleThreads_;
    spinBriefly(lock, [&] { return waitingTasks_ > 0; });
  }
}

void Executor::runNextTask(Job& job, std::unique_lock<std::mutex>& lock) {
  const int index = job.next++;
  --waitingTasks_;
  ++job.running;
  if (job.next == job.count) withdraw(job);
  lock.unlock();
  std::exception_ptr failure;
  try {
    job.task(index);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  if (failure && (!job.failure || index < job.failedIndex)) {
    job.failure = std::move(failure);
    job.failedIndex = index;
    withdraw(job);
  }
  // The caller destroys the job as soon as it gets the lock, so the notification must come while the lock is held.
  if (--job.running == 0) job.finished.notify_one();
}

void Executor::withdraw(Job& job) {
  waitingTasks_ -= job.count - job.next;
  job.next = job.count;
  std::erase(openJobs_, &job);
}

}  // namespace fragstep
