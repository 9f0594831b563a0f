#include "interpreter/pipeline/crew.h"

#include <algorithm>
#include <exception>
#include <limits>
#include <mutex>

#include "core/support/cancellation.h"

namespace fragstep {

Crew::Crew(const RunOptions& options, int mostWorkers) : options_(options) {
  const int threads = options.threads > 0 ? options.threads : Executor::cores();
  for (int count = std::max(1, std::min(threads, mostWorkers)); count > 0; --count) workers_.emplace_back(options);
}

void Crew::forEach(int count, const std::function<void(int, int)>& task) {
  const std::stop_callback passOnStop(options_.stop, [&] {
    for (Worker& worker : workers_) worker.stop.request_stop();
  });
  std::atomic<int> next = 0;
  std::atomic<int> failedIndex = std::numeric_limits<int>::max();
  std::exception_ptr failure;
  std::mutex mutex;
  for (Worker& worker : workers_) worker.index = 0;

  options_.executor->run(std::min(size(), count), [&](int number) {
    Worker& worker = workers_[static_cast<std::size_t>(number)];
    try {
      for (worker.index = next++; worker.index < count && worker.index < failedIndex; worker.index = next++) {
        throwIfCancelled(worker.options.stop);
        task(number, worker.index);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (worker.index > failedIndex) return;
      failedIndex = worker.index.load();
      failure = std::current_exception();
      for (Worker& other : workers_) {
        if (other.index > failedIndex) other.stop.request_stop();
      }
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace fragstep
