#include "ui/views/editor/assist/typing_aid.h"

#include <memory>
#include <string_view>
#include <utility>

#include "core/source/characters.h"
#include "ui/toolkit/widgets/text_grid.h"

namespace fragstep {

bool TypingAid::takeInput(TextEditor& editor) {
  // An edit or a move from elsewhere, such as a step or Undo, leaves the list about some other word.
  if (editor_ != &editor || revision_ != editor.buffer().revision() || selection_ != editor.selection()) close();
  editor_ = &editor;
  revision_ = editor.buffer().revision();
  selection_ = editor.selection();

  using enum Completion::Cause;
  cause_.reset();
  const std::optional<Chord> press = frameInput().press;
  if (press == Chord{GLFW_KEY_BACKSPACE}) cause_ = Erased;
  if (press == Chord{GLFW_KEY_LEFT} || press == Chord{GLFW_KEY_RIGHT}) cause_ = Moved;
  if (!ImGui::GetIO().InputQueueCharacters.empty()) cause_ = Typed;
  if (takePress({GLFW_KEY_SPACE, true}) || std::exchange(asked_, false)) {
    // Some systems also type a space for Ctrl+Space.
    ImGui::GetIO().InputQueueCharacters.resize(0);
    cause_ = Asked;
  }
  if (!view_.takeInput(completion_)) return false;
  const TextPosition caret = editor.caret();
  editor.select({caret.line, caret.column - byteLength(completion_.typed())}, caret);
  editor.paste(completion_.list()[completion_.chosen()]->name);
  cause_ = Moved;
  return true;
}

void TypingAid::follow(const TextEditor& editor, const Suggester& suggester) {
  const bool changed = revision_ != editor.buffer().revision() || selection_ != editor.selection();
  revision_ = editor.buffer().revision();
  selection_ = editor.selection();
  const TextPosition caret = editor.caret();
  if (editor.readOnly() || !selection_.empty() || (changed && !cause_)) {
    close();
  } else if (cause_) {
    const std::string_view line = editor.buffer().line(caret.line);
    const bool atEndOfWord = caret.column == byteLength(line) || !isWordByte(line[caret.column]);
    if (completion_.follow(*cause_, caret.line, line.substr(0, caret.column), atEndOfWord)) {
      suggestions_.ask(
          suggester(editor.buffer().text({{}, {caret.line, caret.column - byteLength(completion_.typed())}})));
    }
  }
  cause_.reset();
  if (std::shared_ptr<const Suggestions> found; suggestions_.take(found)) completion_.setSuggestions(std::move(found));
}

void TypingAid::draw(ImRect caretCell) {
  caretCell.TranslateX(-cellWidth() * static_cast<float>(completion_.typed().size()));
  view_.draw(completion_, caretCell);
}

}  // namespace fragstep
