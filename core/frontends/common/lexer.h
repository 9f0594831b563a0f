#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/token.h"
#include "core/source/source_set.h"

namespace fragstep {

// A token with what only the preprocessor needs to know.
struct Lexeme : Token {
  bool startsLine = false;
  bool afterSpace = false;
  bool frozen = false;  // A macro's name inside that macro's own expansion, which is never expanded.

  bool is(std::string_view spelling) const { return text == spelling; }
  bool isEnd() const { return kind == TokenKind::End; }
};
using Lexemes = std::vector<Lexeme>;

// Splits text into tokens, dropping comments and white space and joining lines that end in a backslash.
class Lexer {
 public:
  // A token that a line continuation splits has its text in `spellings`.
  Lexer(std::string_view text, FileId file, std::deque<std::string>& spellings);
  // Reads the file's code. The file must outlive the lexer.
  Lexer(const SourceFile& source, FileId file, std::deque<std::string>& spellings);

  Lexeme next();
  Lexemes restOfLine();  // Stops one token past limits::kTokens.
  Span here() const { return spanOf(offset_, offset_); }
  std::optional<Span> unclosedComment() const { return unclosedComment_; }

 private:
  char peek() const { return offset_ < text_.size() ? text_[offset_] : '\n'; }
  char peekSecond() const;
  void advance();
  bool accept(char wanted);
  std::size_t pastContinuations(std::size_t offset) const;
  Span spanOf(std::size_t begin, std::size_t end) const;

  void skipSpace(bool acrossLines);
  void skipComment();
  TokenKind scanToken();
  void scanNumber();
  bool scanString();
  bool scanPunctuation();

  std::string_view text_;
  FileId file_;
  const SourceFile* source_ = nullptr;
  std::deque<std::string>* spellings_;
  std::size_t offset_ = 0;  // Never at a line continuation.
  std::size_t end_ = 0;     // Just past the last character taken.
  bool startsLine_ = true;
  bool afterSpace_ = false;
  std::optional<Span> unclosedComment_;
};

// The tokens of text that is in no file. Their spans are invalid.
Lexemes lexText(std::string text, std::deque<std::string>& spellings);

// Text that reads as the same tokens.
std::string spell(const Lexemes& lexemes);

}  // namespace fragstep
