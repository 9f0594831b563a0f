#pragma once

#include "ui/model/workbench.h"

namespace fragstep {

// One row: play, rewind, and the time (or with buffer passes the frame) to scrub or type.
class Transport {
 public:
  void draw(Workbench& bench, const RenderedPicture& shown);

 private:
  float reach_ = 0;  // The slider's end, which stays put during a drag.
  bool dragging_ = false;
  bool editing_ = false;  // The number is being dragged or typed.
};

}  // namespace fragstep
