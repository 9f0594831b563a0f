#include "interpreter/scene/play/frame_cache.h"

#include <cstdlib>
#include <iterator>
#include <limits>

namespace fragstep {

PassOutputs FrameCache::at(int frame) const {
  const std::scoped_lock lock(mutex_);
  const auto found = frames_.find(frame);
  return found == frames_.end() ? PassOutputs{} : found->second;
}

std::pair<int, PassOutputs> FrameCache::wholeBefore(int frame) const {
  const std::scoped_lock lock(mutex_);
  for (auto entry = std::make_reverse_iterator(frames_.lower_bound(frame)); entry != frames_.rend(); ++entry) {
    if (entry->second.size() == passes_) return *entry;
  }
  return {-1, {}};
}

void FrameCache::store(int frame, const PassOutputs& outputs) {
  const std::scoped_lock lock(mutex_);
  PassOutputs& kept = frames_[frame];
  if (kept.size() < outputs.size()) kept = outputs;
  if (frames_.size() <= capacity_) return;

  // Drop the frame that leaves the smallest gap relative to its distance from the frame just stored.
  auto cheapest = frames_.end();
  double least = std::numeric_limits<double>::infinity();
  int before = -1;
  for (auto entry = frames_.begin(); entry != frames_.end(); before = entry->first, ++entry) {
    if (entry->first == frame || entry->first == frame - 1) continue;
    const auto next = std::next(entry);
    const int gap = (next == frames_.end() ? entry->first + 1 : next->first) - before;
    const double loss = static_cast<double>(gap) / std::abs(entry->first - frame);
    if (loss < least) {
      least = loss;
      cheapest = entry;
    }
  }
  if (cheapest != frames_.end()) frames_.erase(cheapest);
}

std::size_t FrameCache::size() const {
  const std::scoped_lock lock(mutex_);
  return frames_.size();
}

}  // namespace fragstep
