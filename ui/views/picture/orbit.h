#pragma once

#include <memory>
#include <optional>

#include "ui/model/cached.h"
#include "ui/model/workbench.h"
#include "ui/toolkit/widgets/viewport.h"

namespace fragstep {

// Moves the scene's camera with the pointer.
class Orbit {
 public:
  // Whether the camera has any effect on the picture: the host supplies one of its matrices, and the mesh is no quad.
  bool matters(const Workbench& bench);

  void drag(const Workbench& bench, const Viewport& viewport, ImVec2 distance, bool pans);
  void turnWheel(const Workbench& bench, float notches);
  // Call once a frame. A new camera cancels the picture that is being rendered, so during a drag it waits for that.
  void update(Workbench& bench, bool dragging);

 private:
  Camera& moved(const Workbench& bench);

  Cached<std::shared_ptr<const Player>, bool> matters_;
  std::optional<Camera> moved_;  // Not yet handed to the debugger.
};

}  // namespace fragstep
