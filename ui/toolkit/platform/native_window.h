#pragma once

#include <string>
#include <vector>

#include "interpreter/engine/pixels/frame.h"
#include "ui/toolkit/platform/input_queue.h"

namespace fragstep {

// A desktop's window or a page's canvas, with its OpenGL context and ImGui's. Only one may exist at a time.
class NativeWindow {
 public:
  // A zero `size` suits the monitor. Throws InputError if there is no display or no OpenGL.
  NativeWindow(Size size, InputQueue& input);
  ~NativeWindow();
  NativeWindow(const NativeWindow&) = delete;
  NativeWindow& operator=(const NativeWindow&) = delete;

  // Queues the input that has come. If there is none, waits for it or for wakeWindow; without limit if `seconds` < 0.
  void takeEvents(double seconds);
  void beginFrame();
  void swapBuffers();

  static float usualZoom();  // The text zoom that suits the monitor.
  float scale() const;       // The monitor's, in the window's coordinates.
  Size size() const;
  Size framebufferSize() const;
  void setTitle(const std::string& title);
  bool maximised() const;
  void maximise();

  bool takeCloseRequest();
  std::vector<std::string> takeDroppedFiles();

 private:
  static NativeWindow& of(GLFWwindow* window);
  void installCallbacks();

  InputQueue& input_;
  GLFWwindow* window_ = nullptr;  // Null in a browser.
  std::vector<std::string> dropped_;
};

}  // namespace fragstep
