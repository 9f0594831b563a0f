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

// Keeps some frames of a run: all those near the latest one stored, and ever fewer further away.
class FrameCache {
 public:
  FrameCache(std::size_t passes, std::size_t capacity) : passes_(passes), capacity_(capacity) {}

  PassOutputs at(int frame) const;
  // The last frame before `frame` whose passes have all been run, and its outputs; -1 if there is none.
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
