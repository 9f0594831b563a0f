#include "interpreter/scene/play/frame_cache.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "core/support/limits.h"

namespace fragstep {
namespace {

constexpr std::size_t kCheckpointBytes = 256 * limits::kMebibyte;

// The entry that leaves the smallest gap relative to its distance from `newest`. Those at `newest` and just before it
// are never chosen.
template <class Map, class PositionOf>
auto cheapestToDrop(Map& entries, double newest, PositionOf positionOf) {
  auto cheapest = entries.end();
  double least = std::numeric_limits<double>::infinity();
  double before = -1;
  for (auto entry = entries.begin(); entry != entries.end(); before = positionOf(entry->first), ++entry) {
    const double position = positionOf(entry->first);
    if (position == newest || position == newest - 1) continue;
    const auto next = std::next(entry);
    const double gap = (next == entries.end() ? position + 1 : positionOf(next->first)) - before;
    const double loss = gap / std::abs(position - newest);
    if (loss < least) {
      least = loss;
      cheapest = entry;
    }
  }
  return cheapest;
}

std::size_t bytesHeldBy(const FrameResults& results) {
  std::size_t bytes = 0;
  for (const auto& [version, contents] : results) {
    if (contents.colour)
      bytes += (contents.colour->frame.colours.size() + contents.colour->integers.size()) * sizeof(Colour) +
               contents.colour->split.bytes();
    if (contents.depth) bytes += contents.depth->depths.size() * sizeof(float);
  }
  return bytes;
}

FrameResults validAmong(FrameResults results, const std::function<bool(TargetVersion)>& valid) {
  std::erase_if(results, [&](const auto& entry) { return !valid(entry.first); });
  return results;
}

}  // namespace

FrameCache::FrameCache(std::size_t capacity, const FrameCache& other, const std::function<bool(TargetVersion)>& valid)
    : capacity_(capacity) {
  const std::scoped_lock lock(other.mutex_);
  for (const auto& [frame, results] : other.frames_) {
    FrameResults kept = validAmong(results, valid);
    if (!kept.empty() && frames_.size() < capacity_) frames_[frame] = std::move(kept);
  }
}

FrameResults FrameCache::at(int frame) const {
  const std::scoped_lock lock(mutex_);
  const auto found = frames_.find(frame);
  return found == frames_.end() ? FrameResults{} : found->second;
}

std::pair<int, FrameResults> FrameCache::wholeBefore(int frame, const std::set<TargetVersion>& carried) const {
  const std::scoped_lock lock(mutex_);
  for (auto entry = std::make_reverse_iterator(frames_.lower_bound(frame)); entry != frames_.rend(); ++entry) {
    if (std::ranges::all_of(carried, [&](TargetVersion version) { return entry->second.contains(version); })) {
      return *entry;
    }
  }
  return {-1, {}};
}

void FrameCache::store(int frame, TargetVersion version, const TargetContents& contents) {
  const std::scoped_lock lock(mutex_);
  frames_[frame].try_emplace(version, contents);
  if (frames_.size() <= capacity_) return;
  const auto cheapest = cheapestToDrop(frames_, frame, [](int number) { return static_cast<double>(number); });
  if (cheapest != frames_.end()) frames_.erase(cheapest);
}

std::size_t FrameCache::size() const {
  const std::scoped_lock lock(mutex_);
  return frames_.size();
}

Checkpoints::Checkpoints(const Checkpoints& other, const std::function<bool(TargetVersion)>& valid) {
  const std::scoped_lock lock(other.mutex_);
  frame_ = other.frame_;
  results_ = validAmong(other.results_, valid);
}

FrameResults Checkpoints::at(int frame) const {
  const std::scoped_lock lock(mutex_);
  return frame == frame_ ? results_ : FrameResults{};
}

void Checkpoints::store(int frame, TargetVersion version, const TargetContents& contents) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(frame_, frame) != frame) results_.clear();
  results_[version] = contents;
  while (bytesHeldBy(results_) > kCheckpointBytes) {
    std::map<std::size_t, bool> draws;
    for (const auto& [kept, held] : results_) draws[kept.draw] = true;
    const auto position = [](std::size_t draw) { return static_cast<double>(draw); };
    const auto cheapest = cheapestToDrop(draws, position(version.draw), position);
    if (cheapest == draws.end()) return;
    std::erase_if(results_, [&](const auto& entry) { return entry.first.draw == cheapest->first; });
  }
}

}  // namespace fragstep
