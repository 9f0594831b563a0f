#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "interpreter/analysis/common/subject.h"
#include "interpreter/debugger/worker.h"

namespace fragstep {

// Runs one analysis at a time in the background; starting another cancels the first.
class AnalysisJob {
 public:
  using Finish = std::function<void()>;  // Runs on the window's thread.
  using Work = std::function<Finish(const AnalysisOptions&)>;

  void start(RunOptions run, Work work);
  void cancel();
  void poll();

  bool busy() const { return shared_ != nullptr; }
  const std::string& error() const { return error_; }  // The last analysis's error, or "Cancelled."
  // Draws the job's progress and a Cancel button, or its error, on the current line. False if there is neither.
  bool drawStatus();

 private:
  struct Shared {
    std::mutex mutex;
    std::string stage;
    float share = 0;
    std::optional<Finish> finish;
    std::string error;
  };

  std::shared_ptr<Shared> shared_;
  std::string error_;
  LatestJobWorker worker_;
};

}  // namespace fragstep
