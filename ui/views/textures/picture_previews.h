#pragma once

#include <map>
#include <optional>
#include <string>

#include "interpreter/debugger/background/tasks.h"
#include "ui/views/picture/gpu_image.h"

namespace fragstep {

// Small pictures of the files in a dialog, decoded in the background as they come into sight.
class PicturePreviews {
 public:
  explicit PicturePreviews(BackgroundTasks& tasks) : tasks_(tasks) {}

  // Draws into the current window. Gives a line about the picture, which is empty for any other file.
  std::string draw(const std::string& path, ImRect box);

 private:
  struct Decoded {
    ShadedFrame picture;
    std::string description;
  };
  struct Preview {
    GpuImage image;
    std::string description;
  };

  static Decoded decode(const std::string& path);

  BackgroundTasks& tasks_;
  std::map<std::string, Preview> previews_;
  std::string decoding_;  // One at a time, since a big picture takes much memory.
  Task<Decoded> task_;
};

}  // namespace fragstep
