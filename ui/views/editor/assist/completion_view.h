#pragma once

#include <cstddef>

#include "ui/documents/completion.h"
#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// Draws a Completion over everything else. It is no ImGui window, so the text keeps the keyboard.
class CompletionView {
 public:
  // Call before the text takes its own keys and clicks. True if the chosen name is to be put in.
  bool takeInput(Completion& completion);
  bool takeClick(Completion& completion) const;  // Only chooses the row that was clicked, if any.
  // `word` is the screen cell in which the word being typed starts.
  void draw(const Completion& completion, ImRect word);
  bool isPointedAt() const { return rows_.Contains(ImGui::GetMousePos()); }

 private:
  ImRect drawList(const Completion& completion, ImRect word);

  ImRect rows_;
  std::size_t firstRow_ = 0;
};

}  // namespace fragstep
