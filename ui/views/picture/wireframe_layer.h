#pragma once

#include <cstddef>
#include <memory>

#include "ui/model/workbench.h"
#include "ui/views/picture/gpu_image.h"

namespace fragstep {

// Draws an edge on `canvas`, a transparent picture of the viewport's area with row 0 at the top. Gives the number of
// pixels along the edge.
std::size_t paintEdge(ShadedFrame& canvas, const Viewport& viewport, const Wireframe::Edge& edge);

// The edges of the picture's meshes. They are painted once into an image, a share in each frame, because there may be
// far more of them than a frame has time to draw.
class WireframeLayer {
 public:
  void draw(Workbench& bench, const Viewport& viewport);

 private:
  std::shared_ptr<const Wireframe> wireframe_;
  ImRect area_;
  ImRect bounds_;
  std::size_t painted_ = 0;  // Edges.
  ShadedFrame canvas_;
  GpuImage image_;
};

}  // namespace fragstep
