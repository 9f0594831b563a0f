#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <vector>

namespace fragstep {

// For showing a picture while it is being drawn.
struct RowHooks {
  // Called by the workers, never by two at once, when rows [begin, end) of pixels are final.
  std::function<void(int begin, int end)> done;
  // If set, each band of rows that is begun is the nearest of those left to the row that this gives then.
  std::function<int()> rowOfInterest;
};

// The order in which workers draw the bands of a picture, each of which has the same number of parts.
class RowSchedule {
 public:
  RowSchedule(const RowHooks& hooks, int height, int bandHeight, int partsOfBand);

  int parts() const { return partsOfBand_ * static_cast<int>(order_.size()); }
  int bandInPlace(int place);
  void finishPartOf(int band);

 private:
  const RowHooks& hooks_;
  int height_;
  int bandHeight_;
  int partsOfBand_;
  std::mutex orderMutex_;  // Guards the next two.
  std::vector<int> order_;
  int bandsBegun_ = 0;
  std::vector<std::atomic<int>> partsDone_;  // By band.
  std::mutex reportMutex_;
};

}  // namespace fragstep
