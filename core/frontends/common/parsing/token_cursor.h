#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>

#include "core/frontends/common/token.h"
#include "core/source/diagnostics.h"

namespace fragstep {

// What syntax errors cost a tree.
struct ParseDamage {
  bool damaged = false;  // Text was skipped after a syntax error.
  // The words in the skipped text. That text may have declared them, so they are not reported as unknown names.
  std::unordered_set<std::string_view> skippedWords;
};

// The base of a recursive-descent parser: its place among the tokens, its messages and its recovery from errors.
class TokenCursor {
 protected:
  // `tokens` ends with End. A `forgiving` cursor serves an editor, and assumes what unfinished text leaves out.
  TokenCursor(std::span<const Token> tokens, const SourceSet& sources, Diagnostics& diagnostics, ParseDamage& damage,
              bool forgiving)
      : tokens_(tokens), sources_(sources), diagnostics_(diagnostics), damage_(damage), forgiving_(forgiving) {}

  struct SyntaxError {};  // Reported already; unwinds to the nearest statement or declaration.
  struct GiveUp {};       // A limit was passed.

  // Counts a level of recursion until destroyed.
  class Level {
   public:
    Level(TokenCursor& cursor, int& counter, int limit, std::string_view what);
    ~Level() { --counter_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    int& counter_;
  };
  Level nest();   // Brackets and blocks.
  Level chain();  // Operators that group to the right, and `else if`.

  const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(position_ + ahead, tokens_.size() - 1)]; }
  const Token& previous() const { return tokens_[position_ == 0 ? 0 : position_ - 1]; }
  bool at(std::string_view text, std::size_t ahead = 0) const { return peek(ahead).text == text; }
  bool atWord(std::size_t ahead = 0) const { return peek(ahead).kind == TokenKind::Word; }
  bool atEnd() const { return peek().kind == TokenKind::End; }
  bool atEndOfUserText() const;
  bool atNewLine() const;
  bool forgivesGap();  // Whether to assume what is missing before the next token.
  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  void expectSemicolon();
  WrittenName expectName(std::string_view what);
  Span since(Span start) const { return join(start, previous().span); }

  void report(Span span, std::string message);
  void reportExpected(std::string_view what, bool afterPrevious);
  [[noreturn]] void fail(std::string_view expected);
  [[noreturn]] void passLimit(std::string_view what, int limit);
  // Passes over the whole statement or declaration that began at token `start`.
  void skipStatement(std::size_t start, bool global);

  // The expression that `read` gives, which must be the whole text but for a ';'. Null after an error.
  template <class Read>
  auto readAlone(const Read& read) -> decltype(read()) {
    try {
      const auto whole = read();
      accept(";");
      if (!atEnd()) fail("an operator");
      return whole;
    } catch (const SyntaxError&) {
      damage_.damaged = true;
    } catch (const GiveUp&) {
      damage_.damaged = true;
    }
    return nullptr;
  }

  std::span<const Token> tokens_;
  const SourceSet& sources_;
  Diagnostics& diagnostics_;
  ParseDamage& damage_;
  bool forgiving_;
  std::size_t position_ = 0;
  int chained_ = 0;

 private:
  std::optional<std::size_t> lastError_;
  int nesting_ = 0;
};

}  // namespace fragstep
