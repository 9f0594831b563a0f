#include "ui/toolkit/widgets/editing_keys.h"

#include <optional>
#include <string_view>

#include "ui/toolkit/platform/gui.h"
#include "ui/toolkit/platform/keys.h"

namespace fragstep {
namespace {

constexpr std::size_t kLongestFieldPaste = 4096;

bool applyControlKey(TextEditor& editor, Chord press, bool oneLine) {
  switch (press.key) {
    case GLFW_KEY_A: editor.selectAll(); return true;
    case GLFW_KEY_C:
    case GLFW_KEY_INSERT:
      if (!oneLine || !editor.selection().empty()) copyToClipboard(editor);
      return true;
    case GLFW_KEY_X:
      if (!oneLine || !editor.selection().empty()) cutToClipboard(editor);
      return true;
    case GLFW_KEY_V: pasteFromClipboard(editor, oneLine); return true;
    case GLFW_KEY_Y: editor.redo(); return true;
    case GLFW_KEY_Z: press.shift ? editor.redo() : editor.undo(); return true;
    default: return false;
  }
}

bool applyLineKey(TextEditor& editor, Chord press, bool oneLine) {
  if (press.alt) return false;
  if (press == Chord{.key = GLFW_KEY_INSERT, .shift = true}) return applyControlKey(editor, {GLFW_KEY_V}, oneLine);
  if (press == Chord{.key = GLFW_KEY_DELETE, .shift = true}) return applyControlKey(editor, {GLFW_KEY_X}, oneLine);
  const CaretMove left = press.ctrl ? CaretMove::WordLeft : CaretMove::Left;
  const CaretMove right = press.ctrl ? CaretMove::WordRight : CaretMove::Right;
  switch (press.key) {
    case GLFW_KEY_LEFT: editor.move(left, press.shift); return true;
    case GLFW_KEY_RIGHT: editor.move(right, press.shift); return true;
    case GLFW_KEY_HOME: editor.move(press.ctrl ? CaretMove::TextStart : CaretMove::LineStart, press.shift); return true;
    case GLFW_KEY_END: editor.move(press.ctrl ? CaretMove::TextEnd : CaretMove::LineEnd, press.shift); return true;
    case GLFW_KEY_BACKSPACE: editor.erase(left); return true;
    case GLFW_KEY_DELETE: editor.erase(right); return true;
    default: return press.ctrl && applyControlKey(editor, press, oneLine);
  }
}

bool applyTextKey(TextEditor& editor, Chord press, int linesInPage) {
  if (press.ctrl) {
    if (press.alt) return false;
    if (press.key == GLFW_KEY_SLASH || press.key == GLFW_KEY_KP_DIVIDE) {
      editor.toggleComment();
    } else if (press.key == GLFW_KEY_D) {
      editor.duplicateLines();
    } else if (press.key == GLFW_KEY_K && press.shift) {
      editor.deleteLines();
    } else {
      return false;
    }
    return true;
  }
  switch (press.key) {
    case GLFW_KEY_UP: press.alt ? editor.shiftLines(-1) : editor.moveByLines(-1, press.shift); return true;
    case GLFW_KEY_DOWN: press.alt ? editor.shiftLines(1) : editor.moveByLines(1, press.shift); return true;
    case GLFW_KEY_PAGE_UP: editor.moveByLines(-linesInPage, press.shift); return true;
    case GLFW_KEY_PAGE_DOWN: editor.moveByLines(linesInPage, press.shift); return true;
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: editor.newLine(); return true;
    case GLFW_KEY_TAB:
      if (press.alt) return false;
      press.shift ? editor.indent(-1) : editor.tab();
      return true;
    default: return false;
  }
}

}  // namespace

void copyToClipboard(const TextEditor& editor) { ImGui::SetClipboardText(editor.copy().c_str()); }

void cutToClipboard(TextEditor& editor) { ImGui::SetClipboardText(editor.cut().c_str()); }

void pasteFromClipboard(TextEditor& editor, bool oneLine) {
  const char* clipboard = ImGui::GetClipboardText();
  std::string_view text = clipboard != nullptr ? clipboard : "";
  if (oneLine) text = text.substr(0, text.find_first_of("\r\n")).substr(0, kLongestFieldPaste);
  editor.paste(text);
}

bool takeLineKeys(TextEditor& editor, bool oneLine) {
  std::optional<Chord>& press = frameInput().press;
  const bool pressed = press && applyLineKey(editor, *press, oneLine);
  if (pressed) press.reset();
  ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  const bool any = pressed || !typed.empty();
  for (const ImWchar character : typed) editor.type(character);
  typed.resize(0);
  return any;
}

bool takeTextKeys(TextEditor& editor, int linesInPage) {
  std::optional<Chord>& press = frameInput().press;
  const bool pressed = press && applyTextKey(editor, *press, linesInPage);
  if (pressed) press.reset();
  return takeLineKeys(editor, false) || pressed;
}

}  // namespace fragstep
