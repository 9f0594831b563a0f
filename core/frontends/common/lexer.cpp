#include "core/frontends/common/lexer.h"

#include <cstdint>
#include <utility>

#include "core/source/utf8.h"
#include "core/support/limits.h"

namespace fragstep {
namespace {

bool isDecimalDigit(char c) { return c >= '0' && c <= '9'; }
bool startsWord(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool continuesWord(char c) { return startsWord(c) || isDecimalDigit(c); }

// The last character is the end-of-file mark of old DOS editors.
bool isBlankCharacter(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\v' || c == '\f' || c == '\x1A'; }

std::string withoutContinuations(std::string_view text) {
  std::string joined;
  for (const char c : text) {
    if (c == '\n') {
      joined.pop_back();
    } else {
      joined += c;
    }
  }
  return joined;
}

}  // namespace

Lexer::Lexer(std::string_view text, FileId file, std::deque<std::string>& spellings)
    : text_(text), file_(file), spellings_(&spellings), offset_(pastContinuations(0)) {}

Lexer::Lexer(const SourceFile& source, FileId file, std::deque<std::string>& spellings)
    : Lexer(source.code(), file, spellings) {
  source_ = &source;
}

std::size_t Lexer::pastContinuations(std::size_t offset) const {
  while (offset + 1 < text_.size() && text_[offset] == '\\' && text_[offset + 1] == '\n') offset += 2;
  return offset;
}

char Lexer::peekSecond() const {
  const std::size_t second = pastContinuations(offset_ + 1);
  return second < text_.size() ? text_[second] : '\n';
}

void Lexer::advance() {
  end_ = offset_ + 1;
  offset_ = pastContinuations(end_);
}

bool Lexer::accept(char wanted) {
  if (peek() != wanted) return false;
  advance();
  return true;
}

Span Lexer::spanOf(std::size_t begin, std::size_t end) const {
  if (file_ == kNoFile) return {};
  if (source_ != nullptr) return source_->spanOf(file_, begin, end);
  return {file_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}

void Lexer::skipComment() {
  const std::size_t begin = offset_;
  advance();
  if (accept('/')) {
    while (peek() != '\n') advance();
    return;
  }
  advance();
  while (offset_ < text_.size()) {
    const bool star = peek() == '*';
    advance();
    if (star && accept('/')) return;
  }
  unclosedComment_ = spanOf(begin, begin + 2);
}

void Lexer::skipSpace(bool acrossLines) {
  while (offset_ < text_.size()) {
    const char c = peek();
    if (isBlankCharacter(c)) {
      advance();
    } else if (c == '\n' && acrossLines) {
      startsLine_ = true;
      advance();
    } else if (c == '/' && (peekSecond() == '/' || peekSecond() == '*')) {
      skipComment();
    } else {
      if (static_cast<unsigned char>(c) < 0x80) return;
      const Character character = characterAt(text_, offset_);
      if (!isUnicodeSpace(character.code)) return;
      offset_ = pastContinuations(offset_ + character.bytes);
    }
    afterSpace_ = true;
  }
}

// Unlike in C, a number ends at a second point or at a sign after hexadecimal digits: 1.0.xxx and 0xE+1 are valid.
void Lexer::scanNumber() {
  const bool hexadecimal = peek() == '0' && (peekSecond() == 'x' || peekSecond() == 'X');
  while (isDecimalDigit(peek())) advance();
  if (accept('.')) {
    while (isDecimalDigit(peek())) advance();
  }
  if (!hexadecimal && (accept('e') || accept('E')) && !accept('+')) accept('-');
  while (continuesWord(peek())) advance();
}

bool Lexer::scanString() {
  advance();
  while (peek() != '\n') {
    if (accept('"')) return true;
    if (!accept('\\') || peek() != '\n') advance();
  }
  return false;
}

bool Lexer::scanPunctuation() {
  const char first = peek();
  const auto among = [first](std::string_view characters) { return characters.find(first) != std::string_view::npos; };
  if (!among("(),;.=*+-/[]{}<>?:!&|^%~#")) return false;
  advance();
  const bool doubled = peek() == first && among("+-&|^<>#") && accept(first);
  if (peek() == '=' && (doubled ? among("<>") : among("+-*/%&|^<>=!"))) advance();
  return true;
}

TokenKind Lexer::scanToken() {
  const char first = peek();
  if (startsWord(first)) {
    while (continuesWord(peek())) advance();
    return TokenKind::Word;
  }
  if (isDecimalDigit(first) || (first == '.' && isDecimalDigit(peekSecond()))) {
    scanNumber();
    return TokenKind::Number;
  }
  if (first == '"') return scanString() ? TokenKind::String : TokenKind::Invalid;
  if (scanPunctuation()) return TokenKind::Punctuation;
  offset_ += characterAt(text_, offset_).bytes - 1;
  advance();
  return TokenKind::Invalid;
}

Lexeme Lexer::next() {
  skipSpace(true);
  Lexeme lexeme;
  lexeme.startsLine = std::exchange(startsLine_, false);
  lexeme.afterSpace = std::exchange(afterSpace_, false);
  const std::size_t begin = offset_;
  if (begin >= text_.size()) {
    lexeme.span = spanOf(text_.size(), text_.size());
    return lexeme;
  }
  lexeme.kind = scanToken();
  lexeme.span = spanOf(begin, end_);
  lexeme.text = text_.substr(begin, end_ - begin);
  if (lexeme.text.find('\n') != std::string_view::npos) {
    lexeme.text = spellings_->emplace_back(withoutContinuations(lexeme.text));
  }
  return lexeme;
}

Lexemes Lexer::restOfLine() {
  Lexemes line;
  for (skipSpace(false); peek() != '\n' && line.size() <= limits::kTokens; skipSpace(false)) line.push_back(next());
  return line;
}

Lexemes lexText(std::string text, std::deque<std::string>& spellings) {
  Lexer lexer(spellings.emplace_back(std::move(text)), kNoFile, spellings);
  Lexemes lexemes;
  for (Lexeme lexeme = lexer.next(); !lexeme.isEnd(); lexeme = lexer.next()) lexemes.push_back(lexeme);
  return lexemes;
}

std::string spell(const Lexemes& lexemes) {
  std::string text;
  for (const Lexeme& lexeme : lexemes) {
    if (lexeme.afterSpace && !text.empty()) text += ' ';
    text += lexeme.text;
  }
  return text;
}

}  // namespace fragstep
