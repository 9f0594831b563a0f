#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <limits>
#include <stop_token>
#include <utility>

#include "interpreter/engine/machine/run.h"

namespace fragstep {

// The workers of one draw. Of several tasks that fail, the first is reported, whatever the number of workers.
class Crew {
 public:
  explicit Crew(const RunOptions& options, int mostWorkers = std::numeric_limits<int>::max());

  int size() const { return static_cast<int>(workers_.size()); }
  // For the worker's machines: these options also stop a task once an earlier task has failed.
  const RunOptions& optionsOf(int worker) const { return workers_[static_cast<std::size_t>(worker)].options; }

  // Calls `task` once for each index below `count`. After it has thrown, the crew is of no further use.
  void forEach(int count, const std::function<void(int worker, int index)>& task);

 private:
  struct Worker {
    explicit Worker(RunOptions shared) : options(std::move(shared)) { options.stop = stop.get_token(); }

    RunOptions options;
    std::stop_source stop;
    std::atomic<int> index = 0;  // Of the task that the worker has taken.
  };

  const RunOptions& options_;
  std::deque<Worker> workers_;
};

}  // namespace fragstep
