#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ui/toolkit/platform/fonts.h"
#include "ui/toolkit/platform/input_queue.h"
#include "ui/toolkit/platform/native_window.h"

namespace fragstep {

// Runs ImGui's frames in the native window, and only when there is something new to show.
class Platform {
 public:
  explicit Platform(Size size);  // As for NativeWindow.

  // Sleeps until there is a reason to draw, then calls `draw` inside an ImGui frame and shows the result.
  void runFrame(const std::function<void()>& draw);

  void setLook(bool dark, float zoom);  // From the next frame on.
  void setTitle(const std::string& title);
  Fonts& fonts() { return fonts_; }
  NativeWindow& window() { return window_; }

  // Keeps input queued for the next frames, while what the last input started gets ready for it.
  void holdInput(int frames) { heldFrames_ = frames; }
  // Keeps input queued until called with false. Whatever ends the wait must wake the window.
  void pauseInput(bool paused) { paused_ = paused; }

 private:
  void waitForWork();
  void updateLook();
  bool drawingChanged();
  void present();

  InputQueue input_;
  NativeWindow window_;
  Fonts fonts_;
  std::string title_;
  std::vector<char> shownDrawing_;
  bool dark_ = true;
  float zoom_ = 1;
  int heldFrames_ = 0;
  bool paused_ = false;
  int settlingFrames_ = 0;
  double presentedAt_ = 0;
};

}  // namespace fragstep
