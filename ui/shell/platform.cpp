#include "ui/shell/platform.h"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "ui/toolkit/opengl/opengl.h"
#include "ui/toolkit/platform/navigation.h"
#include "ui/toolkit/theme/theme.h"

namespace fragstep {
namespace {

// ImGui sizes popups and tables over a few frames.
constexpr int kSettlingFrames = 3;
// While input is queued, frames are laid out but shown only this often, so a slow display never falls behind.
constexpr double kCatchUpSeconds = 0.1;

}  // namespace

Platform::Platform(Size size) : window_(size, input_), settlingFrames_(kSettlingFrames) {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // Blinking would keep an idle window drawing.
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.ConfigDragClickToInputText = true;
  io.KeyRepeatDelay = 1e6F;  // The desktop's repeats arrive as presses.
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;
#endif
}

void Platform::setLook(bool dark, float zoom) {
  dark_ = dark;
  zoom_ = zoom;
}

void Platform::setTitle(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  window_.setTitle(title);
}

void Platform::waitForWork() {
  const double redrawIn = std::exchange(frameInput().redrawIn, -1);
  const bool inputReady = !input_.empty() && !paused_;
  if (inputReady || settlingFrames_ > 0 || redrawIn == 0) {
    window_.takeEvents(0);
    settlingFrames_ = std::max(settlingFrames_ - 1, 0);
  } else {
    window_.takeEvents(redrawIn);
    settlingFrames_ = 1;
  }
  if (!input_.empty() && !paused_) settlingFrames_ = kSettlingFrames;
}

void Platform::updateLook() {
  const float scale = std::clamp(window_.scale() * zoom_, 0.5F, 6.0F);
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
  if (!input_.empty() && !paused_ && windowClock() - presentedAt_ < kCatchUpSeconds) return;
  const bool changed = drawingChanged();
  if (!std::exchange(frameInput().repaint, false) && !changed) return;
  const auto [width, height] = window_.framebufferSize();
  const ImVec4 background = ImGui::ColorConvertU32ToFloat4(palette().window);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, width, height);
  glClearColor(background.x, background.y, background.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  window_.swapBuffers();
  presentedAt_ = windowClock();
}

void Platform::runFrame(const std::function<void()>& draw) {
  waitForWork();
  updateLook();
  ImGui_ImplOpenGL3_NewFrame();
  window_.beginFrame();
  input_.deliver(paused_ || heldFrames_ > 0);
  heldFrames_ = std::max(heldFrames_ - 1, 0);
  ImGui::NewFrame();
  beginNavigationFrame();
  draw();
  ImGui::Render();
  present();
}

}  // namespace fragstep
