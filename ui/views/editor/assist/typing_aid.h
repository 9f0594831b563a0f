#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "interpreter/debugger/assist/latest_answer.h"
#include "ui/documents/text_editor.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/views/editor/assist/completion_view.h"

namespace fragstep {

// Completion and signature help for a TextEditor that has the keyboard.
class TypingAid {
 public:
  // Given the text before the word being typed, makes the work that finds its suggestions in the background.
  using Suggester = std::function<std::function<Suggestions()>(std::string before)>;

  bool takeInput(TextEditor& editor);  // Call before the editor takes its keys. True if a name was put in.
  void follow(const TextEditor& editor, const Suggester& suggester);  // Call after the editor has taken them.
  void draw(ImRect caretCell);

  void ask() { asked_ = true; }
  void close() { completion_.close(); }
  const Completion& completion() const { return completion_; }
  bool isPointedAt() const { return !completion_.list().empty() && view_.isPointedAt(); }
  void wait() const { suggestions_.wait(); }

 private:
  Completion completion_;
  CompletionView view_;
  const TextEditor* editor_ = nullptr;
  std::uint64_t revision_ = 0;
  TextSelection selection_;
  std::optional<Completion::Cause> cause_;  // What this frame's key does, if it may keep the aid open.
  bool asked_ = false;
  LatestAnswer<Suggestions> suggestions_{wakeWindow};
};

}  // namespace fragstep
