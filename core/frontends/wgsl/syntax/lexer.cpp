#include "core/frontends/wgsl/syntax/lexer.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "core/source/utf8.h"
#include "core/support/limits.h"

namespace fragstep::wgsl {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isAsciiLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

// Unicode's XID_Start and XID_Continue, going by general categories.
bool startsIdentifier(char32_t code) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) || category == UTF8PROC_CATEGORY_NL;
}

bool continuesIdentifier(char32_t code) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return startsIdentifier(code) || category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ||
         category == UTF8PROC_CATEGORY_ND || category == UTF8PROC_CATEGORY_PC;
}

bool breaksLine(char32_t code) {
  return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

bool isBlankspace(char32_t code) {
  return code == ' ' || code == '\t' || breaksLine(code) || code == 0x200E || code == 0x200F;
}

// The longest come first.
constexpr std::array<std::string_view, 21> kLongOperators{"<<=", ">>=", "->", "&&", "||", "++", "--",
                                                          "<<",  ">>",  "<=", ">=", "==", "!=", "+=",
                                                          "-=",  "*=",  "/=", "%=", "&=", "|=", "^="};

// Finds template lists as it goes, by the specification's "template list discovery".
class Scanner {
 public:
  Scanner(TokenList& list, Diagnostics& diagnostics) : list_(list), diagnostics_(diagnostics) {}

  // False if the text cannot be read to its end.
  bool read(const SourceFile& file, FileId id) {
    file_ = &file;
    id_ = id;
    text_ = file.code();
    at_ = 0;
    if (const std::size_t null = text_.find('\0'); null != std::string_view::npos) {
      diagnostics_.error(file.spanOf(id, null, null + 1), "a null character cannot be used in a shader");
      return false;
    }
    while (skipBlankspace()) {
      const std::size_t begin = at_;
      const TokenKind kind = scanToken();
      const Token token{kind, text_.substr(begin, at_ - begin), spanFrom(begin)};
      if (!isWithinLimits(token)) return false;
      if (token.text == "#") {
        diagnostics_.error(token.span, "WGSL has no preprocessor; open the text that your tools make from this file");
        return false;
      }
      list_.tokens.push_back(token);
      list_.bracketsTemplate.push_back(false);
      if (kind == TokenKind::Punctuation) trackTemplates(token.text);
    }
    return true;
  }

 private:
  struct Candidate {
    std::size_t token = 0;
    int depth = 0;
  };

  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool lookingAt(std::string_view start) const { return text_.substr(at_).starts_with(start); }
  Span spanFrom(std::size_t begin) const { return file_->spanOf(id_, begin, at_); }

  bool isWithinLimits(const Token& token) {
    if (token.text.size() > limits::kTokenBytes) {
      diagnostics_.error(token.span,
                         fmt::format("this is longer than {} bytes, which is the limit", limits::kTokenBytes));
      return false;
    }
    if (list_.tokens.size() < limits::kTokens) return true;
    diagnostics_.error(token.span,
                       fmt::format("the shader has more than {} tokens, which is the limit", limits::kTokens));
    return false;
  }

  // False at the end of the text.
  bool skipBlankspace() {
    while (at_ < text_.size()) {
      if (lookingAt("//")) {
        while (at_ < text_.size() && !breaksLine(characterAt(text_, at_).code)) at_ += characterAt(text_, at_).bytes;
      } else if (lookingAt("/*")) {
        skipBlockComment();
      } else if (const Character next = characterAt(text_, at_); isBlankspace(next.code)) {
        at_ += next.bytes;
      } else {
        return true;
      }
    }
    return false;
  }

  void skipBlockComment() {
    const std::size_t begin = at_;
    for (std::size_t open = 0; at_ < text_.size();) {
      if (lookingAt("/*")) {
        at_ += 2;
        ++open;
      } else if (lookingAt("*/")) {
        at_ += 2;
        if (--open == 0) return;
      } else {
        ++at_;
      }
    }
    diagnostics_.error(file_->spanOf(id_, begin, begin + 2),
                       "this comment has no end; in WGSL each '/*' needs its own '*/'");
  }

  TokenKind scanToken() {
    if (isDigit(peek()) || (peek() == '.' && isDigit(peek(1)))) return scanNumber();
    if (peek() == '"') return scanString();
    const Character first = characterAt(text_, at_);
    if (isAsciiLetter(peek()) || startsIdentifier(first.code)) {
      while (at_ < text_.size() && continuesIdentifier(characterAt(text_, at_).code))
        at_ += characterAt(text_, at_).bytes;
      return TokenKind::Word;
    }
    const auto longer = std::ranges::find_if(kLongOperators, [&](std::string_view one) { return lookingAt(one); });
    const bool known = std::string_view("&@/!=[]{}:,<>%-.+|();*~^").find(peek()) != std::string_view::npos;
    at_ += longer != kLongOperators.end() && !closesTemplate(peek()) ? longer->size() : first.bytes;
    return known ? TokenKind::Punctuation : TokenKind::Invalid;
  }

  // Takes all that could be meant as one number. The checker judges its form.
  TokenKind scanNumber() {
    const bool hexadecimal = lookingAt("0x") || lookingAt("0X");
    const std::string_view exponents = hexadecimal ? "pP" : "eE";
    for (++at_;; ++at_) {
      const bool signsExponent =
          (peek() == '+' || peek() == '-') && exponents.find(text_[at_ - 1]) != std::string_view::npos;
      if (!isDigit(peek()) && !isAsciiLetter(peek()) && peek() != '.' && !signsExponent) return TokenKind::Number;
    }
  }

  // WGSL has no strings, but fragstep's `printf` and `assert` take them.
  TokenKind scanString() {
    for (++at_; peek() != '\0' && peek() != '\n'; ++at_) {
      if (peek() == '"') {
        ++at_;
        return TokenKind::String;
      }
      if (peek() == '\\' && peek(1) != '\0' && peek(1) != '\n') ++at_;
    }
    return TokenKind::Invalid;
  }

  bool closesTemplate(char c) const { return c == '>' && !pending_.empty() && pending_.back().depth == depth_; }

  void trackTemplates(std::string_view text) {
    const std::size_t here = list_.tokens.size() - 1;
    const bool compares = text == "==" || text == "!=" || text == "<=" || text == ">=";
    if (text == "<") {
      if (here > 0 && list_.tokens[here - 1].kind == TokenKind::Word) pending_.push_back({here, depth_});
    } else if (closesTemplate(text.front())) {
      list_.bracketsTemplate[pending_.back().token] = true;
      list_.bracketsTemplate[here] = true;
      pending_.pop_back();
    } else if (text == "(" || text == "[") {
      ++depth_;
    } else if (text == ")" || text == "]" || text == "&&" || text == "||") {
      while (!pending_.empty() && pending_.back().depth >= depth_) pending_.pop_back();
      if (text.size() == 1) depth_ = std::max(depth_ - 1, 0);
    } else if (text == ";" || text == "{" || text == ":" || (text.ends_with('=') && !compares)) {
      pending_.clear();
      depth_ = 0;
    }
  }

  TokenList& list_;
  Diagnostics& diagnostics_;
  const SourceFile* file_ = nullptr;
  FileId id_ = kNoFile;
  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<Candidate> pending_;  // Each '<' that may yet turn out to open a template list.
  int depth_ = 0;                   // Of round and square brackets.
};

}  // namespace

TokenList tokenise(const SourceSet& sources, std::span<const FileId> files, Diagnostics& diagnostics) {
  TokenList list;
  Scanner scanner(list, diagnostics);
  Span end;
  for (const FileId id : files) {
    const SourceFile& file = sources.file(id);
    end = file.spanOf(id, file.code().size(), file.code().size());
    if (scanner.read(file, id)) continue;
    list = {};
    break;
  }
  list.tokens.push_back({.span = end});
  list.bracketsTemplate.push_back(false);
  return list;
}

}  // namespace fragstep::wgsl
