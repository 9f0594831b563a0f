#include "core/frontends/glsl/parser/parser.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/frontends/glsl/parser/parse.h"
#include "core/support/limits.h"

namespace fragstep::syntax {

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

Parser::Level::Level(Parser& parser, int& counter, int limit, std::string_view what) : counter_(counter) {
  if (counter >= limit) parser.passLimit(what, limit);
  ++counter;
}

Parser::Level Parser::nest() { return {*this, nesting_, limits::kNesting, "brackets and blocks are nested"}; }

Parser::Level Parser::chain() {
  return {*this, chained_, limits::kExpressionDepth, "operators or 'else if' branches are chained"};
}

// A host's wrapper follows the user's text, and must not be blamed for what that text leaves open.
bool Parser::atEndOfUserText() const {
  const auto hidden = [&](Span span) { return span.valid() && sources_.file(span.file).hidden; };
  return atEnd() || (hidden(peek().span) && !hidden(previous().span));
}

bool Parser::atNewLine() const {
  const Location before = sources_.locate(previous().span);
  const Location here = sources_.locate(peek().span);
  return before.file != here.file || before.line != here.line;
}

bool Parser::forgivesGap() {
  if (!forgiving_ || !(atEnd() || at(";") || at(",") || at(")") || at("]") || at("{") || at("}"))) return false;
  report(peek().span, "the text is unfinished");
  return true;
}

const Token& Parser::take() {
  const Token& token = peek();
  if (!atEnd()) ++position_;
  return token;
}

bool Parser::accept(std::string_view text) {
  if (!at(text)) return false;
  take();
  return true;
}

void Parser::expect(std::string_view text) {
  if (accept(text) || ((text != "{" || atEnd()) && forgivesGap())) return;
  reportExpected(fmt::format("'{}'", text), atNewLine());
  if (forgiving_ && text == ")" && atNewLine()) return;
  throw SyntaxError{};
}

// A ';' that is missing at the end of a line is reported and then assumed, so that the next statement is parsed.
void Parser::expectSemicolon() {
  if (accept(";")) return;
  const bool endsHere = atEnd() || at("}") || (atNewLine() && atWord());
  reportExpected("';'", endsHere);
  if (!endsHere) throw SyntaxError{};
}

Name Parser::expectName(std::string_view what) {
  if (atEnd() && forgivesGap()) return {"", peek().span};
  if (!atWord() || isStatementKeyword(peek().text)) fail(what);
  const Token& token = take();
  return {token.text, token.span};
}

void Parser::report(Span span, std::string message) {
  tree_.damaged = true;
  if (lastError_ == position_ || (forgiving_ && diagnostics_.hasErrors())) return;
  lastError_ = position_;
  const bool inWrapper = span.valid() && sources_.file(span.file).hidden;
  if (!inWrapper || !diagnostics_.hasErrors()) diagnostics_.error(span, std::move(message));
  if (diagnostics_.full()) throw GiveUp{};
}

void Parser::reportExpected(std::string_view what, bool afterPrevious) {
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

void Parser::fail(std::string_view expected) {
  reportExpected(expected, false);
  throw SyntaxError{};
}

void Parser::passLimit(std::string_view what, int limit) {
  diagnostics_.error(peek().span, fmt::format("{} more than {} deep, which is the limit", what, limit));
  throw GiveUp{};
}

// Passes over the whole statement or declaration that began at `start`.
void Parser::skipStatement(std::size_t start, bool global) {
  const std::size_t failed = position_;
  const bool isFor = tokens_[start].text == "for";
  int braces = 0;
  int brackets = 0;
  for (position_ = start; !atEnd();) {
    const bool pastError = position_ >= failed;
    if (at("}") && braces == 0 && pastError && !global) return;
    const Token& token = take();
    if (token.kind == TokenKind::Word) tree_.skippedWords.insert(token.text);
    braces += (token.text == "{") - (token.text == "}");
    brackets += (token.text == "(") - (token.text == ")");
    const bool ends = token.text == "}" ? !at(";") : token.text == ";" && !(isFor && brackets > 0);
    if (ends && pastError && braces <= 0 && !at("else")) return;
  }
}

void Parser::readShader() {
  try {
    bool recovering = false;
    while (!atEnd()) {
      if (accept(";")) continue;
      const std::size_t start = position_;
      try {
        // A stray '}' puts the rest of a function at global scope, and a single message is enough for all that text.
        if (recovering && !atDeclaration()) throw SyntaxError{};
        tree_.globals.push_back(declaration());
        recovering = recovering && tree_.globals.back()->body == nullptr;
      } catch (const SyntaxError&) {
        skipStatement(start, true);
        recovering = true;
      }
    }
  } catch (const GiveUp&) {
    tree_.damaged = true;
    tree_.globals.clear();
  }
}

void Parser::readLoneExpression() {
  try {
    const Expr* read = expression();
    accept(";");
    if (!atEnd()) fail("an operator");
    tree_.expression = read;
  } catch (const SyntaxError&) {
    tree_.damaged = true;
  } catch (const GiveUp&) {
    tree_.expression = nullptr;
  }
}

std::unique_ptr<Tree> parseShader(std::span<const Token> tokens, const glsl::DialectRules& rules,
                                  const SourceSet& sources, Diagnostics& diagnostics, bool forgiving) {
  auto tree = std::make_unique<Tree>();
  Parser(tokens, rules, sources, diagnostics, *tree, forgiving).readShader();
  return tree;
}

std::unique_ptr<Tree> parseExpression(std::span<const Token> tokens, const glsl::DialectRules& rules,
                                      const SourceSet& sources, Diagnostics& diagnostics, bool forgiving) {
  auto tree = std::make_unique<Tree>();
  Parser(tokens, rules, sources, diagnostics, *tree, forgiving).readLoneExpression();
  return tree;
}

}  // namespace fragstep::syntax
