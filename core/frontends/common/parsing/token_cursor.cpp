#include "core/frontends/common/parsing/token_cursor.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/support/limits.h"

namespace fragstep {
namespace {

std::string describeToken(const Token& token) {
  constexpr std::size_t kLongest = 40;
  if (token.kind == TokenKind::String) return "a string";
  return token.text.size() > kLongest ? "a very long word" : fmt::format("'{}'", token.text);
}

bool isStatementKeyword(std::string_view word) {
  constexpr std::array<std::string_view, 12> kWords{"if",   "else",    "for",   "while",    "do",     "switch",
                                                    "case", "default", "break", "continue", "return", "discard"};
  return std::ranges::find(kWords, word) != kWords.end();
}

}  // namespace

TokenCursor::Level::Level(TokenCursor& cursor, int& counter, int limit, std::string_view what) : counter_(counter) {
  if (counter >= limit) cursor.passLimit(what, limit);
  ++counter;
}

TokenCursor::Level TokenCursor::nest() { return {*this, nesting_, limits::kNesting, "brackets and blocks are nested"}; }

TokenCursor::Level TokenCursor::chain() {
  return {*this, chained_, limits::kExpressionDepth, "operators or 'else if' branches are chained"};
}

// A host's wrapper follows the user's text, and must not be blamed for what that text leaves open.
bool TokenCursor::atEndOfUserText() const {
  const auto hidden = [&](Span span) { return span.valid() && sources_.file(span.file).hidden; };
  return atEnd() || (hidden(peek().span) && !hidden(previous().span));
}

bool TokenCursor::atNewLine() const {
  const Location before = sources_.locate(previous().span);
  const Location here = sources_.locate(peek().span);
  return before.file != here.file || before.line != here.line;
}

bool TokenCursor::forgivesGap() {
  if (!forgiving_ || !(atEnd() || at(";") || at(",") || at(")") || at("]") || at("{") || at("}"))) return false;
  report(peek().span, "the text is unfinished");
  return true;
}

const Token& TokenCursor::take() {
  const Token& token = peek();
  if (!atEnd()) ++position_;
  return token;
}

bool TokenCursor::accept(std::string_view text) {
  if (!at(text)) return false;
  take();
  return true;
}

void TokenCursor::expect(std::string_view text) {
  if (accept(text) || ((text != "{" || atEnd()) && forgivesGap())) return;
  reportExpected(fmt::format("'{}'", text), atNewLine());
  if (forgiving_ && text == ")" && atNewLine()) return;
  throw SyntaxError{};
}

// A ';' that is missing at the end of a line is reported and then assumed, so that the next statement is parsed.
void TokenCursor::expectSemicolon() {
  if (accept(";")) return;
  const bool endsHere = atEnd() || at("}") || (atNewLine() && atWord());
  reportExpected("';'", endsHere);
  if (!endsHere) throw SyntaxError{};
}

WrittenName TokenCursor::expectName(std::string_view what) {
  if (atEnd() && forgivesGap()) return {"", peek().span};
  if (!atWord() || isStatementKeyword(peek().text)) fail(what);
  const Token& token = take();
  return {token.text, token.span};
}

void TokenCursor::report(Span span, std::string message) {
  damage_.damaged = true;
  if (lastError_ == position_ || (forgiving_ && diagnostics_.hasErrors())) return;
  lastError_ = position_;
  const bool inWrapper = span.valid() && sources_.file(span.file).hidden;
  if (!inWrapper || !diagnostics_.hasErrors()) diagnostics_.error(span, std::move(message));
  if (diagnostics_.full()) throw GiveUp{};
}

void TokenCursor::reportExpected(std::string_view what, bool afterPrevious) {
  const Token& token = peek();
  if (token.kind == TokenKind::Invalid) {
    report(token.span, token.text.starts_with('"')
                           ? "this string has no closing quote"
                           : fmt::format("{} cannot be used in a shader", describeToken(token)));
    return;
  }
  const bool ended = atEndOfUserText();
  const Span last = previous().span;
  const Span place = (ended || afterPrevious) && position_ > 0 ? Span{last.file, last.end, last.end} : token.span;
  report(place, ended ? fmt::format("expected {}, but the text ends here", what)
                      : fmt::format("expected {} before {}", what, describeToken(token)));
}

void TokenCursor::fail(std::string_view expected) {
  reportExpected(expected, false);
  throw SyntaxError{};
}

void TokenCursor::passLimit(std::string_view what, int limit) {
  diagnostics_.error(peek().span, fmt::format("{} more than {} deep, which is the limit", what, limit));
  throw GiveUp{};
}

void TokenCursor::skipStatement(std::size_t start, bool global) {
  const std::size_t failed = position_;
  const bool isFor = tokens_[start].text == "for";
  int braces = 0;
  int brackets = 0;
  for (position_ = start; !atEnd();) {
    const bool pastError = position_ >= failed;
    if (at("}") && braces == 0 && pastError && !global) return;
    const Token& token = take();
    if (token.kind == TokenKind::Word) damage_.skippedWords.insert(token.text);
    braces += (token.text == "{") - (token.text == "}");
    brackets += (token.text == "(") - (token.text == ")");
    const bool ends = token.text == "}" ? !at(";") : token.text == ";" && !(isFor && brackets > 0);
    if (ends && pastError && braces <= 0 && !at("else")) return;
  }
}

}  // namespace fragstep
