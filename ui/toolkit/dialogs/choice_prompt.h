#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// A modal question. Enter takes the first choice and Escape the last.
class ChoicePrompt {
 public:
  void open(std::string question, std::vector<const char*> choices);
  bool isOpen() const { return open_; }
  std::optional<int> draw();  // Call once a frame.

 private:
  bool open_ = false;
  std::string question_;
  std::vector<const char*> choices_;
};

// A strip across the current window, for a question that can wait. Gives the index of the choice clicked.
std::optional<int> drawNotice(const char* id, std::string_view text, ImU32 colour,
                              std::span<const char* const> choices);

// Begins a centred modal dialog with a bold title, which takes the keyboard. If true, call ImGui::EndPopup.
bool beginDialog(const char* id, std::string_view title, float width);

bool takeEnter();  // takePress for Enter, unless Enter would press the control that has the focus ring.

}  // namespace fragstep
