#pragma once

#include "ui/model/workbench.h"

namespace fragstep {

// One row: play, rewind, and the time (or with buffer passes the frame) to scrub or type.
class Transport {
 public:
  void draw(Workbench& bench);

 private:
  float reach_ = 0;  // The slider's end, which stays put during a drag.
  bool dragging_ = false;
};

}  // namespace fragstep
