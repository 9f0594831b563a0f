#pragma once

#include <functional>
#include <string>
#include <vector>

#include "interpreter/engine/pixels/frame.h"
#include "ui/toolkit/platform/fonts.h"
#include "ui/toolkit/platform/input_queue.h"

namespace fragstep {

// The desktop window, its OpenGL context and ImGui. Only one Platform may exist at a time.
class Platform {
 public:
  // A zero `size` suits the monitor. Throws InputError if there is no display or no OpenGL 3.3.
  explicit Platform(Size size);
  ~Platform();
  Platform(const Platform&) = delete;
  Platform& operator=(const Platform&) = delete;

  // Sleeps until there is a reason to draw, then calls `draw` inside an ImGui frame and shows the result.
  void runFrame(const std::function<void()>& draw);

  static float usualZoom();             // The text zoom that suits the monitor.
  void setLook(bool dark, float zoom);  // From the next frame on.
  void setTitle(const std::string& title);
  Fonts& fonts() { return fonts_; }
  Size size() const;
  bool maximised() const { return glfwGetWindowAttrib(window_, GLFW_MAXIMIZED) != 0; }
  void maximise() { glfwMaximizeWindow(window_); }

  // Keeps input queued for the next frames, while what the last input started gets ready for it.
  void holdInput(int frames) { heldFrames_ = frames; }
  // Keeps input queued until called with false. Whatever ends the wait must wake the window.
  void pauseInput(bool paused) { paused_ = paused; }

  bool takeCloseRequest();
  std::vector<std::string> takeDroppedFiles();

 private:
  static Platform& of(GLFWwindow* window);
  void installCallbacks();
  void waitForWork();
  void updateLook();
  bool drawingChanged();
  void present();

  GLFWwindow* window_ = nullptr;
  InputQueue input_;
  Fonts fonts_;
  std::string title_;
  std::vector<std::string> dropped_;
  std::vector<char> shownDrawing_;
  bool dark_ = true;
  float zoom_ = 1;
  int heldFrames_ = 0;
  bool paused_ = false;
  int settlingFrames_ = 0;
  double presentedAt_ = 0;
};

}  // namespace fragstep
