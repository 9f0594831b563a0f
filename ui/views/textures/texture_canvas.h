#pragma once

#include <optional>
#include <utility>

#include "interpreter/debugger/background/tasks.h"
#include "interpreter/engine/texture/footprint.h"
#include "ui/toolkit/widgets/viewport.h"
#include "ui/views/picture/gpu_image.h"
#include "ui/views/textures/texture_slice.h"

namespace fragstep {

// A texture's slice that zooms and pans, with a sample's marks on it. Only what is in sight goes to the GPU, so the
// texture's size does not matter.
class TextureCanvas {
 public:
  struct Subject {
    TextureSlice slice;
    Shading shading;
    ir::Origin origin = ir::Origin::BottomLeft;
    const SampleFootprint* footprint = nullptr;
  };

  // Draws an ImGui item. With the keyboard on it, Page Up and Page Down zoom, Home fits, and Enter marks a texel
  // that the arrows then move.
  void draw(const char* id, ImVec2 size, const Subject& subject, BackgroundTasks& tasks);
  void fit() { viewport_.fit(); }
  // At the next draw, the few texels around `point` fill the canvas. Its coordinates run from 0 to 1.
  void magnify(ImVec2 point) { magnified_ = point; }

  std::optional<Pixel> pointed() const { return pointed_; }  // Under the pointer, or else marked by the keyboard.
  float zoom() const { return viewport_.zoom(); }

 private:
  struct Tile {
    TextureSlice slice;
    Shading shading;
    Pixel corner;
    Size count;
    int stride = 1;

    bool operator==(const Tile&) const = default;
  };

  void handlePointer();
  void handleKeys();
  ImVec2 onScreen(ImVec2 point) const;
  std::pair<Pixel, Pixel> visibleTexels() const;  // The least and the greatest.
  void drawTexels(const Subject& subject, BackgroundTasks& tasks);
  void drawNumbers(const Subject& subject) const;
  void drawFootprint(const Subject& subject) const;
  void drawPoint(const Subject& subject) const;

  Viewport viewport_;
  std::optional<ImVec2> magnified_;
  std::optional<Pixel> marked_;
  std::optional<Pixel> pointed_;
  Awaited<Tile, ShadedFrame> shaded_;
  Tile uploaded_;
  GpuImage image_;
};

}  // namespace fragstep
