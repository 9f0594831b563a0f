#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "ui/model/workbench.h"
#include "ui/views/capture/recorded_marks.h"
#include "ui/views/picture/draw_hint.h"
#include "ui/views/picture/gpu_image.h"
#include "ui/views/picture/orbit.h"
#include "ui/views/picture/transport.h"
#include "ui/views/picture/wireframe_layer.h"

namespace fragstep {

// The picture with its controls. A click debugs a pixel, a drag pans, the wheel zooms, and a right drag is the mouse
// that the shader sees. While a mesh is shown whole, a drag and the wheel move the camera instead.
class PictureView {
 public:
  using Overlays = std::function<void(const Viewport&)>;

  void draw(Workbench& bench, const Overlays& overlays);
  void reset();  // Call when another shader opens.

 private:
  void refresh(Workbench& bench);
  void takeShaded();
  void drawControls(Workbench& bench);
  void drawMeshControls(Workbench& bench);
  void drawOptions(Workbench& bench);
  void drawCanvas(Workbench& bench, ImRect area, const Overlays& overlays);
  void handlePointer(Workbench& bench);
  void drawCounts(Workbench& bench) const;
  void drawBackend(const Workbench& bench) const;
  void drawReadout(const Workbench& bench) const;

  Playback::Shown shown_;
  Shading shading_;
  std::shared_ptr<const Frame> shadedFrame_;
  Shading shadedWith_;
  Task<ShadedFrame> shadeTask_;
  ShadedFrame shaded_;
  GpuImage image_;
  Viewport viewport_;
  Transport transport_;
  DrawHint hint_;
  Orbit orbit_;
  WireframeLayer wireframe_;
  RecordedMarks recorded_;
  bool grid_ = true;
  bool dragged_ = false;
  std::optional<Pixel> hovered_;
  std::optional<Pixel> selected_;
  int typedSize_[2] = {};
};

}  // namespace fragstep
