#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "ui/toolkit/platform/gui.h"
#include "ui/toolkit/platform/input_queue.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"

namespace fragstep {

// Runs ImGui frames without a display. Input goes through the window's own queue, all at once.
class HeadlessGui {
 public:
  explicit HeadlessGui(std::function<void()> draw) : draw_(std::move(draw)), context_(ImGui::CreateContext()) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {800, 600};
#if IMGUI_VERSION_NUM >= 19200
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    io.Fonts->AddFontDefault();
#else
    io.Fonts->AddFontDefault();
    io.Fonts->Build();
#endif
    applyTheme(true, 1);
  }
  ~HeadlessGui() { ImGui::DestroyContext(context_); }
  HeadlessGui(const HeadlessGui&) = delete;
  HeadlessGui& operator=(const HeadlessGui&) = delete;

  void press(int key, int modifiers = 0) {
    for (const bool down : {true, false}) {
      queue_.push({.kind = InputEvent::Kind::Key, .code = key, .down = down, .modifiers = modifiers});
    }
  }
  void type(std::string_view text) {
    for (const char character : text) {
      press(character == '\n' ? GLFW_KEY_ENTER : GLFW_KEY_WORLD_1);
      if (character != '\n') queue_.push({.kind = InputEvent::Kind::Text, .code = character});
    }
  }
  void click(ImVec2 position) {
    queue_.push({.kind = InputEvent::Kind::Move, .amount = position});
    for (const bool down : {true, false}) queue_.push({.kind = InputEvent::Kind::Button, .down = down});
  }

  // Until the input is used up.
  void run() {
    do {
      queue_.deliver(false);
      ImGui::NewFrame();
      ImGui::SetNextWindowPos({0, 0});
      ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
      ImGui::Begin("test", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
      draw_();
      ImGui::End();
      ImGui::Render();
    } while (!queue_.empty());
  }

 private:
  std::function<void()> draw_;
  ImGuiContext* context_;
  InputQueue queue_;
};

}  // namespace fragstep
