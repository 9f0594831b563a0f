#include "ui/shell/platform.h"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <utility>

#include "core/support/error.h"
#include "ui/gl/opengl.h"
#include "ui/toolkit/platform/navigation.h"
#include "ui/toolkit/theme/theme.h"

namespace fragstep {
namespace {

// ImGui sizes popups and tables over a few frames.
constexpr int kSettlingFrames = 3;
// While input is queued, frames are laid out but shown only this often, so a slow display never falls behind.
constexpr double kCatchUpSeconds = 0.1;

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

Platform::Platform(Size size) : window_(createWindow(size)) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // Blinking would keep an idle window drawing.
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.ConfigDragClickToInputText = true;
  io.KeyRepeatDelay = 1e6F;  // The desktop's repeats arrive as presses.
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;
#endif
  ImGui_ImplGlfw_InitForOpenGL(window_, false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  installCallbacks();
  glfwShowWindow(window_);
  settlingFrames_ = kSettlingFrames;
}

Platform::~Platform() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwDestroyWindow(window_);
  glfwTerminate();
}

Platform& Platform::of(GLFWwindow* window) { return *static_cast<Platform*>(glfwGetWindowUserPointer(window)); }

void Platform::installCallbacks() {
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

float Platform::usualZoom() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  return monitor != nullptr ? zoomForMonitor(monitor) : 1;
}

void Platform::setLook(bool dark, float zoom) {
  dark_ = dark;
  zoom_ = zoom;
}

void Platform::setTitle(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  glfwSetWindowTitle(window_, title.c_str());
}

Size Platform::size() const {
  Size size;
  glfwGetWindowSize(window_, &size.width, &size.height);
  return size;
}

bool Platform::takeCloseRequest() {
  const bool requested = glfwWindowShouldClose(window_) != 0;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return requested;
}

std::vector<std::string> Platform::takeDroppedFiles() { return std::exchange(dropped_, {}); }

void Platform::waitForWork() {
  const double redrawIn = std::exchange(frameInput().redrawIn, -1);
  const bool inputReady = !input_.empty() && !paused_;
  if (inputReady || settlingFrames_ > 0 || redrawIn == 0) {
    glfwPollEvents();
    settlingFrames_ = std::max(settlingFrames_ - 1, 0);
  } else {
    if (redrawIn > 0) {
      glfwWaitEventsTimeout(redrawIn);
    } else {
      glfwWaitEvents();
    }
    settlingFrames_ = 1;
  }
  if (!input_.empty() && !paused_) settlingFrames_ = kSettlingFrames;
}

void Platform::updateLook() {
  float monitorScale = 1;
  glfwGetWindowContentScale(window_, &monitorScale, nullptr);
  // Where the desktop scales the framebuffer itself, window coordinates are already logical ones.
  int framebufferWidth = 0;
  glfwGetFramebufferSize(window_, &framebufferWidth, nullptr);
  if (framebufferWidth > size().width) monitorScale = 1;
  const float scale = std::clamp(monitorScale * zoom_, 0.5F, 6.0F);
  applyTheme(dark_, scale);
  fonts_.setScale(scale);
  if (fonts_.update()) frameInput().repaint = true;
}

bool Platform::drawingChanged() {
  const ImDrawData& data = *ImGui::GetDrawData();
  std::vector<char> drawing;
  drawing.reserve(shownDrawing_.size());
  const auto append = [&](const void* bytes, std::size_t count) {
    drawing.resize(drawing.size() + count);
    if (count > 0) std::memcpy(&drawing[drawing.size() - count], bytes, count);
  };
  append(&data.DisplaySize, sizeof(ImVec2));
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList& list = *data.CmdLists[index];
    append(list.VtxBuffer.Data, list.VtxBuffer.size_in_bytes());
    append(list.CmdBuffer.Data, list.CmdBuffer.size_in_bytes());
  }
  shownDrawing_.swap(drawing);
  return drawing.size() != shownDrawing_.size() ||
         std::memcmp(drawing.data(), shownDrawing_.data(), drawing.size()) != 0;
}

void Platform::present() {
  if (!input_.empty() && !paused_ && glfwGetTime() - presentedAt_ < kCatchUpSeconds) return;
  const bool changed = drawingChanged();
  if (!std::exchange(frameInput().repaint, false) && !changed) return;
  int width = 0, height = 0;
  glfwGetFramebufferSize(window_, &width, &height);
  const ImVec4 background = ImGui::ColorConvertU32ToFloat4(palette().window);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, width, height);
  glClearColor(background.x, background.y, background.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window_);
  presentedAt_ = glfwGetTime();
}

void Platform::runFrame(const std::function<void()>& draw) {
  waitForWork();
  updateLook();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  input_.deliver(paused_ || heldFrames_ > 0);
  heldFrames_ = std::max(heldFrames_ - 1, 0);
  ImGui::NewFrame();
  beginNavigationFrame();
  draw();
  ImGui::Render();
  present();
}

}  // namespace fragstep
