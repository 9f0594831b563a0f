#include "ui/documents/text_editor.h"

#include <random>
#include <string>
#include <vector>

#include "core/source/characters.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

// '|' marks the caret and '^' the other end of the selection.
TextEditor editorShowing(std::string marked) {
  const auto take = [&](char mark) {
    const std::size_t at = marked.find(mark);
    std::string before = marked.substr(0, at);
    std::erase_if(before, [](char c) { return c == '|' || c == '^'; });
    return positionAfter({}, before);
  };
  const TextPosition caret = take('|');
  const TextPosition anchor = marked.find('^') == std::string::npos ? caret : take('^');
  std::erase_if(marked, [](char c) { return c == '|' || c == '^'; });
  TextEditor editor(marked);
  editor.select(anchor, caret);
  return editor;
}

std::string shownBy(const TextEditor& editor) {
  const TextBuffer& buffer = editor.buffer();
  const TextPiece range = editor.selection().range();
  const bool forwards = editor.caret() == range.end;
  const std::string middle = range.empty() ? "|" : (forwards ? "^" : "|") + buffer.text(range) + (forwards ? "|" : "^");
  return buffer.text({{}, range.begin}) + middle + buffer.text({range.end, buffer.end()});
}

template <class Action, class... Arguments>
std::string afterAction(const std::string& marked, Action action, Arguments... arguments) {
  TextEditor editor = editorShowing(marked);
  (editor.*action)(arguments...);
  return shownBy(editor);
}

void typeInto(TextEditor& editor, std::u32string_view text) {
  for (const char32_t character : text) character == '\n' ? editor.newLine() : editor.type(character);
}

TEST_CASE("the caret moves by whole characters, words and lines", "[documents]") {
  const auto moved = [](const char* text, CaretMove how) { return afterAction(text, &TextEditor::move, how, false); };
  CHECK(moved("a|é€", CaretMove::Right) == "aé|€");
  CHECK(moved("aé€|", CaretMove::Left) == "aé|€");
  CHECK(moved("a|\nb", CaretMove::Right) == "a\n|b");
  CHECK(moved("a\n|b", CaretMove::WordLeft) == "a|\nb");
  CHECK(moved("|a", CaretMove::Left) == "|a");
  CHECK(moved("a|", CaretMove::Right) == "a|");
  CHECK(moved("x|  my_2d += 1", CaretMove::WordRight) == "x  my_2d| += 1");
  CHECK(moved("x += |1", CaretMove::WordLeft) == "x |+= 1");
  CHECK(moved("  ab|", CaretMove::LineStart) == "  |ab");
  CHECK(moved("  |ab", CaretMove::LineStart) == "|  ab");
  CHECK(moved("a^bc|d", CaretMove::Left) == "a|bcd");
  CHECK(afterAction("a|b\nc", &TextEditor::move, CaretMove::TextEnd, true) == "a^b\nc|");
}

TEST_CASE("moving down keeps the screen column across short lines and tabs", "[documents]") {
  TextEditor editor = editorShowing("abcde|f\nx\n\tyz");
  editor.moveByLines(1);
  CHECK(shownBy(editor) == "abcdef\nx|\n\tyz");
  editor.moveByLines(1);
  CHECK(shownBy(editor) == "abcdef\nx\n\ty|z");
  editor.moveByLines(9);
  CHECK(shownBy(editor) == "abcdef\nx\n\tyz|");
  CHECK(cellOfColumn("a\t漢é", 7) == 7);
}

TEST_CASE("typing indents as the file does", "[documents]") {
  TextEditor editor = editorShowing("a {\n  b;\n}\n|");
  typeInto(editor, U"f() {\nπ = '😀';\n}");
  CHECK(shownBy(editor) == "a {\n  b;\n}\nf() {\n  π = '😀';\n}|");
  CHECK(afterAction("\tif (x) {|}", &TextEditor::newLine) == "\tif (x) {\n\t\t|\n\t}");
  CHECK(afterAction("a|b", &TextEditor::tab) == "a   |b");
  CHECK(afterAction("^a\n\nb\n|c", &TextEditor::tab) == "    ^a\n\n    b\n|c");
  CHECK(afterAction("    a^\n b|", &TextEditor::indent, -1) == "a^\nb|");
}

TEST_CASE("line commands work on every selected line", "[documents]") {
  CHECK(afterAction("  a^\n\n   b|", &TextEditor::toggleComment) == "  // a^\n\n  //  b|");
  CHECK(afterAction("  // a^\n//b|", &TextEditor::toggleComment) == "  a^\nb|");
  CHECK(afterAction("a|b\nc", &TextEditor::duplicateLines) == "ab\na|b\nc");
  CHECK(afterAction("a\nb|", &TextEditor::deleteLines) == "a|");
  CHECK(afterAction("a|\nb", &TextEditor::shiftLines, 1) == "b\na|");
  CHECK(afterAction("a\nb|", &TextEditor::shiftLines, -1) == "b|\na");
  CHECK(afterAction("a|\nb", &TextEditor::shiftLines, -1) == "a|\nb");
  CHECK(afterAction("one two|", &TextEditor::erase, CaretMove::WordLeft) == "one |");
  TextEditor editor = editorShowing("a\nb|b\nc");
  CHECK(editor.cut() == "bb\n");
  CHECK(shownBy(editor) == "a\nc|");
}

TEST_CASE("undo takes back a word at a time and restores the selection", "[documents]") {
  TextEditor editor = editorShowing("^old|");
  typeInto(editor, U"one two");
  editor.undo();
  CHECK(shownBy(editor) == "one|");
  editor.undo();
  CHECK(shownBy(editor) == "^old|");
  editor.redo();
  typeInto(editor, U"!");
  CHECK_FALSE(editor.buffer().canRedo());
  editor.undo();
  CHECK(shownBy(editor) == "one|");
}

TEST_CASE("pasted text is cleaned, and refused past the source limit", "[documents]") {
  TextEditor editor;
  editor.paste("a\r\nb\rcaf\xE9");
  CHECK(shownBy(editor) == "a\nb\ncafé|");
  CHECK_THROWS_AS(editor.paste(std::string(limits::kSourceBytes + 1, 'x')), InputError);
  CHECK(shownBy(editor) == "a\nb\ncafé|");
}

TEST_CASE("read-only text ignores edits", "[documents]") {
  TextEditor editor("a\nb", true);
  typeInto(editor, U"x\n");
  editor.paste("y");
  editor.cut();
  editor.tab();
  editor.shiftLines(1);
  CHECK(editor.replaceAll({"a"}, "b") == 0);
  CHECK(editor.buffer().text() == "a\nb");
}

TEST_CASE("find goes round, and honours case and whole words", "[documents]") {
  TextEditor editor = editorShowing("uv UV| uvs\nuv");
  CHECK(findAll(editor.buffer(), {"uv"}).size() == 4);
  CHECK(findAll(editor.buffer(), {.text = "uv", .matchCase = true, .wholeWord = true}).size() == 2);
  const TextQuery word{.text = "uv", .wholeWord = true};
  REQUIRE(editor.find(word));
  CHECK(shownBy(editor) == "uv UV uvs\n^uv|");
  editor.find(word);
  CHECK(shownBy(editor) == "^uv| UV uvs\nuv");
  editor.find(word, true);
  editor.replaceAndFind(word, "p");
  CHECK(shownBy(editor) == "^uv| UV uvs\np");
  CHECK_FALSE(editor.find({"%s##"}));
  CHECK(editor.replaceAll({"uv"}, "uv.x") == 3);
  CHECK(editor.buffer().text() == "uv.x uv.x uv.xs\np");
  editor.undo();
  CHECK(editor.buffer().text() == "uv UV uvs\np");
}

TEST_CASE("another version of the text leaves the caret with its line", "[documents]") {
  CHECK(afterAction("a\nb|c\nd", &TextEditor::assign, "new\na\nbc") == "new\na\nb|c");
  CHECK(afterAction("a\nb|c", &TextEditor::assign, "") == "|");
}

TEST_CASE("undoing any edits gives back the text, and redoing them the result", "[documents]") {
  std::mt19937 random(7);
  const auto randomText = [&] {
    const std::vector<std::string> pieces{"a", "é", "\n", "\n", " ", "\t", "{", "}", "//"};
    std::string text;
    for (auto count = random() % 14; count > 0; --count) text += pieces[random() % pieces.size()];
    return text;
  };
  for (int round = 0; round < 300; ++round) {
    const std::string original = randomText();
    TextEditor editor(original);
    for (int step = 0; step < 30; ++step) {
      const int sign = random() % 2 == 0 ? 1 : -1;
      const auto how = static_cast<CaretMove>(random() % 8);
      const std::string text = randomText();
      switch (random() % 14) {
        case 0: editor.move(how, sign > 0); break;
        case 1: editor.moveByLines(sign, random() % 2 == 0); break;
        case 2: editor.type(sign > 0 ? U'}' : U'€'); break;
        case 3: editor.newLine(); break;
        case 4: editor.erase(how); break;
        case 5: editor.paste(text); break;
        case 6: editor.indent(sign); break;
        case 7: editor.toggleComment(); break;
        case 8: editor.shiftLines(sign); break;
        case 9: editor.cut(); break;
        case 10: editor.duplicateLines(); break;
        case 11: editor.replaceAll({"a"}, "éa"); break;
        case 12: editor.undo(); break;
        default: editor.assign(text); REQUIRE(editor.buffer().text() == text);
      }
      REQUIRE(editor.buffer().clamp(editor.caret()) == editor.caret());
    }
    const std::string result = editor.buffer().text();
    REQUIRE(editor.buffer().size() == result.size());
    int steps = 0;
    for (; editor.buffer().canUndo(); ++steps) editor.undo();
    REQUIRE(editor.buffer().text() == original);
    for (; steps > 0; --steps) editor.redo();
    REQUIRE(editor.buffer().text() == result);
  }
}

}  // namespace
}  // namespace fragstep
