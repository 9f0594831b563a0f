#include "interpreter/pipeline/row_schedule.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <numeric>

namespace fragstep {

RowSchedule::RowSchedule(const RowHooks& hooks, int height, int bandHeight, int partsOfBand)
    : hooks_(hooks),
      height_(height),
      bandHeight_(bandHeight),
      partsOfBand_(partsOfBand),
      order_(static_cast<std::size_t>((height + bandHeight - 1) / bandHeight)),
      partsDone_(order_.size()) {
  std::iota(order_.begin(), order_.end(), 0);
}

int RowSchedule::bandInPlace(int place) {
  if (!hooks_.rowOfInterest) return place;
  const std::scoped_lock lock(orderMutex_);
  for (; bandsBegun_ <= place; ++bandsBegun_) {
    const auto distance = [wanted = hooks_.rowOfInterest() / bandHeight_](int band) { return std::abs(band - wanted); };
    const auto next = order_.begin() + bandsBegun_;
    std::iter_swap(next, std::ranges::min_element(next, order_.end(), {}, distance));
  }
  return order_[static_cast<std::size_t>(place)];
}

void RowSchedule::finishPartOf(int band) {
  if (!hooks_.done || ++partsDone_[static_cast<std::size_t>(band)] < partsOfBand_) return;
  const std::scoped_lock lock(reportMutex_);
  hooks_.done(band * bandHeight_, std::min((band + 1) * bandHeight_, height_));
}

}  // namespace fragstep
