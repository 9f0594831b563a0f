#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace fragstep {

// A thread that runs one job at a time. A newer job cancels the one that is running and replaces any that waits.
class LatestJobWorker {
 public:
  using Job = std::function<void(const std::stop_token&)>;  // Must not throw.

  LatestJobWorker() = default;
  ~LatestJobWorker();

  void submit(Job job);
  void cancel() { submit({}); }
  bool busy() const;
  void wait() const;

 private:
  void serve();

  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  Job waiting_;
  std::stop_source stop_;
  bool running_ = false;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace fragstep
