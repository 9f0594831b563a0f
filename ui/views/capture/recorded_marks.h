#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "ui/model/workbench.h"
#include "ui/views/picture/gpu_image.h"

namespace fragstep {

// Where the replay of a capture differs from what the captured program's own driver drew.
class RecordedMarks {
 public:
  void update(Workbench& bench, const RenderedPicture& picture);
  void drawMarks(const Viewport& viewport) const;
  void drawCount(const Viewport& viewport);  // A plate, which turns the marks on and off.
  void drawReadout(const Workbench& bench, std::optional<Pixel> pixel) const;

 private:
  struct Differences {
    ShadedFrame marks;  // Clear where the two agree.
    std::size_t count = 0;
  };

  RenderedPicture compared_;
  const Frame* recorded_ = nullptr;  // Held by `compared_`. Null if the driver's picture of this view was not kept.
  Task<Differences> task_;
  std::optional<Differences> differences_;
  GpuImage image_;
  bool marksAll_ = false;
};

}  // namespace fragstep
