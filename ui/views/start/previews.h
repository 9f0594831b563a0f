#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "interpreter/debugger/worker.h"
#include "ui/views/picture/gpu_image.h"

namespace fragstep {

// Pictures of shaders that are not open, made one after another in the background.
class Previews {
 public:
  static constexpr Size kSize{256, 144};

  void start(std::vector<std::string> locations);  // Paths, or "sample:NAME". Drops the earlier pictures.
  void stop() { worker_.cancel(); }
  void draw(const std::string& location, ImRect box);  // The picture, or why there is none.

 private:
  struct Made {
    std::string location;
    ShadedFrame frame;
    bool flipped = false;
    std::string problem;
  };
  struct Shown {
    GpuImage image;
    bool flipped = false;
    std::string problem;
  };

  void uploadFinished();

  std::map<std::string, Shown> shown_;
  std::mutex mutex_;
  std::vector<Made> finished_;
  LatestJobWorker worker_;
};

}  // namespace fragstep
