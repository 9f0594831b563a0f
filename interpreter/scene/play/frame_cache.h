#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <utility>

#include "interpreter/pipeline/targets.h"

namespace fragstep {

// A target as one draw leaves it.
struct TargetVersion {
  std::size_t draw = 0;
  std::size_t target = 0;

  auto operator<=>(const TargetVersion&) const = default;
};

// What a target holds, in the forms that are needed. Nothing changes contents that are in a cache.
struct TargetContents {
  std::shared_ptr<const Texture> texture;  // To be sampled.
  std::shared_ptr<ColourTarget> colour;    // These three are to be drawn on.
  std::shared_ptr<DepthTarget> depth;
  std::shared_ptr<StencilTarget> stencil;
  bool cached = false;  // A cache has these three too, so a draw must copy them.

  bool canBeDrawnOn() const { return colour || depth; }
};

using FrameResults = std::map<TargetVersion, TargetContents>;

// Keeps some frames of a run: every frame near the last stored frame, and ever fewer further away.
class FrameCache {
 public:
  explicit FrameCache(std::size_t capacity) : capacity_(capacity) {}
  // Starts with the results of `other` that are still `valid`.
  FrameCache(std::size_t capacity, const FrameCache& other, const std::function<bool(TargetVersion)>& valid);

  FrameResults at(int frame) const;
  // The last frame before `frame` that has all of `carried`, with its results. The frame is -1 if none is cached.
  std::pair<int, FrameResults> wholeBefore(int frame, const std::set<TargetVersion>& carried) const;
  void store(int frame, TargetVersion version, const TargetContents& contents);
  std::size_t size() const;

 private:
  std::size_t capacity_;
  mutable std::mutex mutex_;
  std::map<int, FrameResults> frames_;
};

// Keeps targets from the middle of one frame, so that a draw can start from there and not from the frame's first.
class Checkpoints {
 public:
  Checkpoints() = default;
  Checkpoints(const Checkpoints& other, const std::function<bool(TargetVersion)>& valid);

  FrameResults at(int frame) const;
  // Forgets any other frame. Past a limit of bytes, the results furthest from one another stay.
  void store(int frame, TargetVersion version, const TargetContents& contents);

 private:
  mutable std::mutex mutex_;
  int frame_ = 0;
  FrameResults results_;
};

}  // namespace fragstep
