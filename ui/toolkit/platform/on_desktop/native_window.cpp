#include "ui/toolkit/platform/native_window.h"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <utility>

#include "core/support/error.h"
#include "ui/toolkit/opengl/opengl.h"

namespace fragstep {
namespace {

[[noreturn]] void failToOpen(const std::string& what) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  const std::string message = what + (reason != nullptr ? std::string(" (") + reason + ")" : "");
  glfwTerminate();
  throw InputError("", message + "; 'fragstep trace' and 'fragstep render' work without a window");
}

// Some desktops leave a 4K screen unscaled, where text of the usual size is too small to read.
float zoomForMonitor(GLFWmonitor* monitor) {
  float scale = 1;
  glfwGetMonitorContentScale(monitor, &scale, nullptr);
  const GLFWvidmode* mode = glfwGetVideoMode(monitor);
  return scale < 1.2F && mode != nullptr && mode->width >= 3840 && mode->height >= 2000 ? 2 : 1;
}

GLFWwindow* createWindow(Size size) {
  if (glfwInit() == 0) failToOpen("there is no display");
  int left = 0, top = 0, width = 1280, height = 720;
  float scale = 1;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, &left, &top, &width, &height);
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    scale *= zoomForMonitor(monitor);
  }
  if (size.pixels() == 0) size = {static_cast<int>(1600 * scale), static_cast<int>(960 * scale)};
  size = {std::min(size.width, width), std::min(size.height, height)};
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "fragstep");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "fragstep");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "fragstep");
#endif
  GLFWwindow* window = glfwCreateWindow(size.width, size.height, "fragstep", nullptr, nullptr);
  if (window == nullptr) failToOpen("the window needs OpenGL 3.3");
  glfwSetWindowSizeLimits(window, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowPos(window, left + (width - size.width) / 2, top + (height - size.height) / 2);
  glfwMakeContextCurrent(window);
  if (!loadOpenGl(glfwGetProcAddress)) failToOpen("the window needs OpenGL 3.3");
  glfwSwapInterval(1);
  return window;
}

// GLFW names keys by their place on a US keyboard; shortcuts go by what is printed on them.
int printedKey(int key, int scancode) {
  if (key == GLFW_KEY_KP_ENTER) return GLFW_KEY_ENTER;
  if (key >= GLFW_KEY_ESCAPE) return key;
  const char* name = glfwGetKeyName(key, scancode);
  if (name == nullptr || std::strlen(name) != 1) return key;
  if (name[0] == '+') return GLFW_KEY_EQUAL;
  const bool named =
      std::isalpha(static_cast<unsigned char>(name[0])) != 0 || std::strchr("-=,./;[]", name[0]) != nullptr;
  return named ? std::toupper(name[0]) : key;
}

}  // namespace

NativeWindow::NativeWindow(Size size, InputQueue& input) : input_(input), window_(createWindow(size)) {
  ImGui::CreateContext();
  ImGui_ImplGlfw_InitForOpenGL(window_, false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  installCallbacks();
  glfwShowWindow(window_);
}

NativeWindow::~NativeWindow() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwDestroyWindow(window_);
  glfwTerminate();
}

NativeWindow& NativeWindow::of(GLFWwindow* window) {
  return *static_cast<NativeWindow*>(glfwGetWindowUserPointer(window));
}

void NativeWindow::installCallbacks() {
  using Kind = InputEvent::Kind;
  glfwSetWindowUserPointer(window_, this);
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    if (key == GLFW_KEY_UNKNOWN) return;
    key = printedKey(key, scancode);
    // GLFW also reports a quick second press as a repeat.
    if (action == GLFW_REPEAT) of(window).input_.push({Kind::Key, key, false, modifiers});
    of(window).input_.push({Kind::Key, key, action != GLFW_RELEASE, modifiers});
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
    of(window).input_.push({Kind::Text, static_cast<int>(character)});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
    of(window).input_.push({Kind::Button, button, action == GLFW_PRESS, modifiers});
  });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    of(window).input_.push({.kind = Kind::Move, .amount = {static_cast<float>(x), static_cast<float>(y)}});
  });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
    if (entered == 0 && !ImGui::IsAnyMouseDown())
      of(window).input_.push({.kind = Kind::Move, .amount = {-FLT_MAX, -FLT_MAX}});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
    of(window).input_.push({.kind = Kind::Wheel, .amount = {static_cast<float>(x), static_cast<float>(y)}});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    of(window).dropped_.assign(paths, paths + count);
  });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow*) { frameInput().repaint = true; });
}

float NativeWindow::usualZoom() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  return monitor != nullptr ? zoomForMonitor(monitor) : 1;
}

Size NativeWindow::size() const {
  Size size;
  glfwGetWindowSize(window_, &size.width, &size.height);
  return size;
}

bool NativeWindow::takeCloseRequest() {
  const bool requested = glfwWindowShouldClose(window_) != 0;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return requested;
}

std::vector<std::string> NativeWindow::takeDroppedFiles() { return std::exchange(dropped_, {}); }

void NativeWindow::takeEvents(double seconds) {
  if (seconds == 0) return glfwPollEvents();
  seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwWaitEvents();
}

void wakeWindow() { glfwPostEmptyEvent(); }

void NativeWindow::beginFrame() { ImGui_ImplGlfw_NewFrame(); }
void NativeWindow::swapBuffers() { glfwSwapBuffers(window_); }

float NativeWindow::scale() const {
  float monitorScale = 1;
  glfwGetWindowContentScale(window_, &monitorScale, nullptr);
  // Where the desktop scales the framebuffer itself, window coordinates are already logical ones.
  return framebufferSize().width > size().width ? 1 : monitorScale;
}

Size NativeWindow::framebufferSize() const {
  Size size;
  glfwGetFramebufferSize(window_, &size.width, &size.height);
  return size;
}

void NativeWindow::setTitle(const std::string& title) { glfwSetWindowTitle(window_, title.c_str()); }
bool NativeWindow::maximised() const { return glfwGetWindowAttrib(window_, GLFW_MAXIMIZED) != 0; }
void NativeWindow::maximise() { glfwMaximizeWindow(window_); }

}  // namespace fragstep
