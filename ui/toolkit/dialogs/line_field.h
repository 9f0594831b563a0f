#pragma once

#include <string>
#include <string_view>

#include "ui/documents/text_editor.h"
#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// A single-line text field whose owner decides when the field has the keyboard. ImGui::InputText takes a few frames
// to gain focus, and loses what is typed meanwhile.
class LineField {
 public:
  std::string text() const { return editor_.buffer().text(); }
  void set(std::string_view text);  // Also selects the text, so that typing replaces it.
  void selectAll() { editor_.selectAll(); }
  void moveToEnd() { editor_.move(CaretMove::TextEnd); }

  // If `focused`, takes this frame's keys except Enter, Escape, Tab, Up and Down. True if the field was clicked.
  bool draw(const char* id, float width, bool focused, std::string_view hint = {});
  TextEditor& editor() { return editor_; }
  ImRect caretCell() const { return caretCell_; }  // On the screen, as last drawn.

 private:
  TextEditor editor_;
  float scroll_ = 0;
  ImRect caretCell_;
};

}  // namespace fragstep
