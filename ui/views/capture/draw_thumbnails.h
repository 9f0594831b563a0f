#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "interpreter/debugger/debugger.h"
#include "ui/views/picture/gpu_image.h"

namespace fragstep {

// Each draw's target as the draw leaves it. A frame may have thousands, so only those in sight are made.
class DrawThumbnails {
 public:
  void beginFrame(const Debugger& debugger);  // Which must have a player.
  void draw(std::size_t pass, ImRect box);
  void finishFrame(const Debugger& debugger);  // Starts on those that were drawn and are missing.

 private:
  void follow(const std::shared_ptr<const Player>& player);

  std::shared_ptr<const Player> player_;
  std::map<std::size_t, GpuImage> images_;  // After an edit, the old ones stay until they are replaced.
  std::set<std::size_t> upToDate_;
  std::set<std::size_t> asked_;
  std::set<std::size_t> inSight_;
  std::mutex mutex_;
  std::map<std::size_t, ShadedFrame> finished_;
  LatestJobWorker worker_;
};

}  // namespace fragstep
