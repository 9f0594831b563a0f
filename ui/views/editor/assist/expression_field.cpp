#include "ui/views/editor/assist/expression_field.h"

#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "core/source/characters.h"
#include "interpreter/debugger/assist/expression_scope.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

void ExpressionField::follow(ImGuiInputTextCallbackData& field) {
  using enum Completion::Cause;
  std::optional<Completion::Cause> cause;
  // Tab and the arrows would also move the focus ring out of the field.
  if (field.EventFlag != ImGuiInputTextFlags_CallbackAlways) ImGui::NavMoveRequestCancel();
  if (field.EventFlag == ImGuiInputTextFlags_CallbackHistory) {
    completion_.moveChoice(field.EventKey == ImGuiKey_UpArrow ? -1 : 1);
  } else if (field.EventFlag == ImGuiInputTextFlags_CallbackCompletion || std::exchange(clicked_, false)) {
    const int start = field.CursorPos - byteLength(completion_.typed());
    if (start < 0 || completion_.list().empty()) return;
    field.DeleteChars(start, field.CursorPos - start);
    field.InsertChars(start, completion_.list()[completion_.chosen()]->name.c_str());
    cause = Moved;
  } else if (takePress({GLFW_KEY_SPACE, true})) {
    cause = Asked;
  } else if (field.BufTextLen != length_ && length_ >= 0) {
    cause = field.BufTextLen > length_ ? Typed : Erased;
  } else if (field.CursorPos != caret_) {
    cause = Moved;
  }
  length_ = field.BufTextLen;
  caret_ = field.CursorPos;
  const std::string_view before(field.Buf, static_cast<std::size_t>(caret_));
  if (!cause || !completion_.follow(*cause, 0, before, !isWordByte(field.Buf[caret_]))) return;
  suggestions_.ask([scope = std::make_shared<std::optional<ExpressionScope>>(ExpressionScope::ofWatches(*debugger_)),
                    text = std::string(before.substr(0, before.size() - completion_.typed().size()))] {
    return *scope ? (*scope)->suggest(text) : Suggestions();
  });
}

bool ExpressionField::draw(const char* id, std::string& text, const char* hint, const Debugger& debugger) {
  debugger_ = &debugger;
  ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways;
  if (!completion_.list().empty()) {
    flags |= ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory;
    clicked_ = view_.takeClick(completion_);
    // A click outside the field would take the keyboard from it.
    if (clicked_) ImGui::GetIO().MouseClicked[ImGuiMouseButton_Left] = false;
  }
  const auto callback = [](ImGuiInputTextCallbackData* field) {
    static_cast<ExpressionField*>(field->UserData)->follow(*field);
    return 0;
  };
  const bool entered = textField(id, text, hint, flags, callback, this);
  if (entered || !ImGui::IsItemActive()) {
    completion_.close();
    length_ = -1;
  }
  if (std::shared_ptr<const Suggestions> found; suggestions_.take(found)) completion_.setSuggestions(std::move(found));
  view_.draw(completion_, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
  return entered;
}

}  // namespace fragstep
