#include "ui/views/editor/find_bar.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/source/characters.h"
#include "core/support/error.h"
#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {
namespace {

float findFieldWidth() { return std::clamp(ImGui::GetContentRegionAvail().x - scaled(280), scaled(70), scaled(320)); }

}  // namespace

void FindBar::open(Mode mode, const TextEditor& editor) {
  mode_ = mode == Mode::Replace && editor.readOnly() ? Mode::Find : mode;
  inReplacement_ = false;
  outcome_.clear();
  line_.set("");
  const TextSelection& selection = editor.selection();
  if (mode != Mode::GoToLine && !selection.empty() && selection.anchor.line == selection.caret.line) {
    query_.text = editor.selectedText();
    wanted_.set(query_.text);
  }
  wanted_.selectAll();
}

void FindBar::close() {
  mode_ = Mode::Closed;
  found_.reset();
}

std::span<const TextPiece> FindBar::matches(const TextEditor& editor) {
  if (mode_ != Mode::Find && mode_ != Mode::Replace) return {};
  const std::uint64_t revision = editor.buffer().revision();
  if (!found_ || found_->editor != &editor || found_->revision != revision || found_->query != query_) {
    found_ = Found{&editor, revision, query_, findAll(editor.buffer(), query_)};
  }
  return found_->ranges;
}

std::string FindBar::summary(const TextEditor& editor) {
  const std::span<const TextPiece> all = matches(editor);
  if (!outcome_.empty() || query_.text.empty()) return outcome_;
  if (all.empty()) return "No matches";
  const auto current = std::ranges::lower_bound(all, editor.selection().range().begin, {}, &TextPiece::begin);
  if (current == all.end() || *current != editor.selection().range()) return fmt::format("{} found", all.size());
  return fmt::format("{} of {}", current - all.begin() + 1, all.size());
}

void FindBar::drawFindRow(TextEditor& editor, bool focused, Events& events) {
  const TextQuery before = query_;
  if (wanted_.draw("wanted", findFieldWidth(), focused, "Find")) {
    events.clicked = true;
    inReplacement_ = false;
  }
  query_.text = wanted_.text();
  ImGui::SameLine();
  if (toggleButton("case", "Aa", query_.matchCase, "Match case")) query_.matchCase = !query_.matchCase;
  ImGui::SameLine(0, 0);
  if (toggleButton("word", "Word", query_.wholeWord, "Whole words only")) query_.wholeWord = !query_.wholeWord;
  ImGui::SameLine(0, 0);
  const bool previous = iconButton("previous", Icon::Previous, "Previous match (Shift+F3)") ||
                        (focused && takePress({.key = GLFW_KEY_ENTER, .shift = true}));
  ImGui::SameLine(0, 0);
  const bool next = iconButton("next", Icon::Next, "Next match (F3)") || (focused && takeEnter());
  if (query_ != before) editor.placeCaret(editor.selection().range().begin);
  if (query_ != before || previous || next) {
    outcome_.clear();
    events.moved = editor.find(query_, previous);
  }
}

void FindBar::drawReplaceRow(TextEditor& editor, bool focused, Events& events) {
  if (replacement_.draw("replacement", findFieldWidth(), focused, "Replace with")) {
    events.clicked = inReplacement_ = true;
  }
  ImGui::SameLine();
  if (ImGui::Button("Replace") || (focused && takeEnter())) {
    editor.replaceAndFind(query_, replacement_.text());
    events.moved = true;
  }
  ImGui::SameLine();
  const bool all = ImGui::Button("Replace all") || (focused && takePress({.key = GLFW_KEY_ENTER, .ctrl = true}));
  tooltip("Ctrl+Enter");
  try {
    if (all) outcome_ = fmt::format("Replaced {}", editor.replaceAll(query_, replacement_.text()));
  } catch (const InputError& error) {
    outcome_ = error.what();
  }
}

void FindBar::drawLineRow(TextEditor& editor, bool focused, Events& events) {
  const TextBuffer& buffer = editor.buffer();
  events.clicked = line_.draw("line", findFieldWidth(), focused, fmt::format("Go to line 1-{}", buffer.lineCount()));
  if (!focused || !takeEnter()) return;
  std::istringstream typed(line_.text());
  int line = 0;
  if (!(typed >> line)) {
    outcome_ = "Type LINE or LINE:COLUMN";
    line_.selectAll();
    return;
  }
  line = std::clamp(line, 1, buffer.lineCount()) - 1;
  int column = 0;
  const bool hasColumn = typed.get() == ':' && typed >> column && column > 0;
  editor.placeCaret({line, hasColumn ? column - 1 : indentLength(buffer.line(line))});
  events.moved = events.closed = true;
}

FindBar::Events FindBar::draw(TextEditor& editor, bool focused) {
  Events events;
  if (!isOpen()) return events;
  if (focused && mode_ == Mode::Replace && (takePress({GLFW_KEY_TAB}) || takePress({GLFW_KEY_TAB, false, true}))) {
    inReplacement_ = !inReplacement_;
    (inReplacement_ ? replacement_ : wanted_).selectAll();
  }
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + scaled(4));
  ImGui::Indent(scaled(8));
  if (mode_ == Mode::GoToLine) {
    drawLineRow(editor, focused, events);
  } else {
    drawFindRow(editor, focused && !inReplacement_, events);
  }
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  const float closeAt = right - ImGui::GetFrameHeight() - scaled(4);
  label(fitText(summary(editor), closeAt - ImGui::GetCursorPosX()), palette().dimText);
  ImGui::SameLine();
  ImGui::SetCursorPosX(closeAt);
  if (iconButton("close", Icon::Close, "Close (Escape)", palette().dimText)) events.closed = true;
  if (mode_ == Mode::Replace) drawReplaceRow(editor, focused && inReplacement_, events);
  ImGui::Unindent(scaled(8));
  if (focused && takePress({GLFW_KEY_ESCAPE})) events.closed = true;
  if (events.closed) close();
  return events;
}

}  // namespace fragstep
