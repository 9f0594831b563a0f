#include "interpreter/debugger/worker.h"

#include <utility>

namespace fragstep {

LatestJobWorker::~LatestJobWorker() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    stop_.request_stop();
  }
  changed_.notify_all();
  if (thread_.joinable()) thread_.join();
}

void LatestJobWorker::submit(Job job) {
  {
    const std::scoped_lock lock(mutex_);
    stop_.request_stop();
    waiting_ = std::move(job);
    if (waiting_ && !thread_.joinable()) thread_ = std::thread([this] { serve(); });
  }
  changed_.notify_all();
}

bool LatestJobWorker::busy() const {
  const std::scoped_lock lock(mutex_);
  return running_ || waiting_;
}

void LatestJobWorker::wait() const {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !running_ && !waiting_; });
}

void LatestJobWorker::serve() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return closing_ || waiting_; });
    if (closing_) return;
    Job job = std::exchange(waiting_, nullptr);
    stop_ = std::stop_source();
    const std::stop_token stop = stop_.get_token();
    running_ = true;
    lock.unlock();
    job(stop);
    job = nullptr;
    lock.lock();
    running_ = false;
    changed_.notify_all();
  }
}

}  // namespace fragstep
