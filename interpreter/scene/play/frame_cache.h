#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "interpreter/engine/texture/texture.h"

namespace fragstep {

// The outputs of a frame's passes, as far as they have been run; null for a pass that nothing reads.
using PassOutputs = std::vector<std::shared_ptr<const Texture>>;

// Keeps some frames of a run: every frame near the last stored frame, and ever fewer further away.
class FrameCache {
 public:
  FrameCache(std::size_t passes, std::size_t capacity) : passes_(passes), capacity_(capacity) {}

  PassOutputs at(int frame) const;
  // The last frame before `frame` whose passes have all been run, with their outputs. The frame is -1 if none is
  // cached.
  std::pair<int, PassOutputs> wholeBefore(int frame) const;
  void store(int frame, const PassOutputs& outputs);
  std::size_t size() const;

 private:
  std::size_t passes_;
  std::size_t capacity_;
  mutable std::mutex mutex_;
  std::map<int, PassOutputs> frames_;
};

}  // namespace fragstep
