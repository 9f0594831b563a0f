#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/scene/capture/image_history.h"
#include "interpreter/scene/scene.h"

namespace fragstep::capture {

// A draw of the scene, before it has a name and targets.
struct PlannedPass {
  SceneSource vertex;
  SceneSource fragment;
  DrawState state;
  std::vector<std::optional<ImagePlace>> colours;
  std::optional<ImagePlace> depth;
  RecordedDraw recorded;
};

// Adds draws, clears and copies to a scene. A clear waits, so that the next draw on its image can carry it.
class FrameBuilder {
 public:
  FrameBuilder(ImageHistory& images, Scene& scene, RecordedFrame& frame, std::optional<std::size_t> screen)
      : images_(images), scene_(scene), frame_(frame), screen_(screen) {}

  void leaveOut(std::string what) { leftOut_.push_back(std::move(what)); }  // Goes with the next pass.
  void addClear(ImagePlace place, const Clear& clear);
  void addDraw(PlannedPass pass);
  // The rectangles are given by two corners, as to glBlitFramebuffer.
  void addCopy(ImagePlace from, ImagePlace to, std::array<int, 4> fromRect, std::array<int, 4> toRect, bool linear,
               std::optional<Rect> scissor);

  void dropClear(ImagePlace place) { clears_.erase(place); }
  void settle(std::size_t texture);  // Makes its waiting clears, since it is about to be read.
  void finish();

 private:
  void makeClear(ImagePlace place);
  Clear takeClears(const PlannedPass& pass);
  void leaveOutOfMultisampling(const PlannedPass& pass, int samples);
  void addPass(PlannedPass pass, const Clear& clear);
  std::string targetOf(ImagePlace place, const Clear& clear);

  ImageHistory& images_;
  Scene& scene_;
  RecordedFrame& frame_;
  std::optional<std::size_t> screen_;
  std::map<ImagePlace, Clear> clears_;
  std::map<std::string, int> usesOfName_;
  std::vector<std::string> leftOut_;
};

}  // namespace fragstep::capture
