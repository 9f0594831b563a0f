#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace fragstep {

// Runs tasks on threads that start when first needed and last as long as the executor. Any number of threads may call
// `run` at once, and so may a task. A caller never waits for a free thread: it runs the tasks that no thread has taken.
class Executor {
 public:
  // Throws std::system_error where no thread can start.
  using StartThread = std::function<std::thread(std::function<void()> body)>;

  Executor();
  explicit Executor(StartThread startThread);
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor();  // No call of `run` may be in progress.

  // Calls `task` once with each index below `count`, side by side if threads allow, and returns when all calls have.
  // Once a task throws, no further task starts, and `run` throws the exception of the lowest index.
  void run(int count, const std::function<void(int index)>& task);

  static int cores();

 private:
  struct Job;

  void startThreads();
  void serve();
  void runNextTask(Job& job, std::unique_lock<std::mutex>& lock);
  void withdraw(Job& job);

  StartThread startThread_;
  std::mutex mutex_;
  std::condition_variable workArrived_;
  std::vector<Job*> openJobs_;  // The jobs that have tasks left to start, the oldest first.
  std::vector<std::thread> threads_;
  std::atomic<int> waitingTasks_ = 0;  // Changed only under the lock.
  int idleThreads_ = 0;
  bool closing_ = false;
};

}  // namespace fragstep
