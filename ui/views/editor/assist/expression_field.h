#pragma once

#include <string>

#include "interpreter/debugger/assist/latest_answer.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/views/editor/assist/completion_view.h"

namespace fragstep {

class Debugger;

// A text field for an expression, which completes the names that the selected frame sees. Only Tab or a click takes a
// completion, since a watch may well name what is not yet in scope.
class ExpressionField {
 public:
  bool draw(const char* id, std::string& text, const char* hint, const Debugger& debugger);  // True on Enter.

 private:
  void follow(ImGuiInputTextCallbackData& field);

  const Debugger* debugger_ = nullptr;
  Completion completion_;
  CompletionView view_;
  int length_ = -1;  // Of the text as last seen; -1 while the field lacks the keyboard.
  int caret_ = 0;
  bool clicked_ = false;
  LatestAnswer<Suggestions> suggestions_{wakeWindow};
};

}  // namespace fragstep
