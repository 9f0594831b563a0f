#include "interpreter/scene/embedded/program_tokens.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "core/source/characters.h"
#include "core/support/typed_text.h"
#include "core/system/read_file.h"
#include "interpreter/scene/embedded/embedded_limits.h"
#include "interpreter/scene/embedded/html_scripts.h"

namespace fragstep {

std::optional<ProgramLanguage> programLanguageOfExtension(std::string_view fileName) {
  const std::string extension = extensionOf(fileName);
  for (const ProgramLanguageInfo& row : kProgramLanguages) {
    if (!extension.empty() && row.extensions.find(extension + " ") != std::string_view::npos) return row.language;
  }
  return std::nullopt;
}

}  // namespace fragstep

namespace fragstep::embedded {
namespace {

// Longer marks come first.
constexpr auto kLongMarks =
    std::to_array<std::string_view>({"===", "!==", "...", "..", "==", "!=", "~=", "<=", ">=", "=>",
                                     "+=",  "-=",  "*=",  "/=", "%=", "|=", "&=", "++", "--", "&&",
                                     "||",  "??",  "::",  "<<", "->", "**", "//", "##"});

bool isDecimal(char c) { return c >= '0' && c <= '9'; }

class ProgramScanner {
 public:
  using Kind = ProgramToken::Kind;

  ProgramScanner(ProgramText& program, TextRange range, int depth = 0)
      : program_(program), text_(program.text.substr(0, range.end)), at_(range.begin), depth_(depth) {
    startsLine_ = depth == 0;
  }

  void scan() {
    while (at_ < text_.size()) {
      if (!skipSpaceOrComment()) scanToken();
    }
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool sees(std::string_view wanted) const { return text_.substr(at_).starts_with(wanted); }
  std::size_t next(std::string_view wanted, std::size_t from) const {
    return std::min(text_.find(wanted, from), text_.size());
  }
  bool isIn(ProgramLanguage language) const { return program_.isIn(language); }

  void add(Kind kind, std::string_view spelling, std::size_t end, bool raw = false) {
    end = std::min(end, text_.size());
    program_.tokens.push_back({kind, raw, std::exchange(startsLine_, false), spelling, static_cast<std::uint32_t>(at_),
                               static_cast<std::uint32_t>(end)});
    at_ = end;
  }
  void addString(std::size_t begin, std::size_t end, std::size_t closerBytes, bool raw) {
    begin = std::min(begin, end);
    add(Kind::String, text_.substr(begin, end - begin), end + closerBytes, raw);
  }

  // The closer of the Lua long bracket at `from`, such as "]==]"; empty if there is none.
  std::string longCloserAt(std::size_t from) const {
    if (from >= text_.size() || text_[from] != '[') return {};
    const std::size_t second = text_.find_first_not_of('=', from + 1);
    if (second == std::string_view::npos || text_[second] != '[') return {};
    return "]" + std::string(second - from - 1, '=') + "]";
  }

  bool skipSpaceOrComment() {
    const bool slashes = isIn(ProgramLanguage::JavaScript) || isIn(ProgramLanguage::Cpp);
    if (peek() == '\n') startsLine_ = true;
    if (static_cast<unsigned char>(peek()) <= ' ') {
      ++at_;
    } else if (sees("\\\n")) {
      at_ += 2;
    } else if (slashes && sees("/*")) {
      at_ = next("*/", at_ + 2) + 2;
    } else if (isIn(ProgramLanguage::Lua) && sees("--")) {
      const std::string closer = longCloserAt(at_ + 2);
      at_ = closer.empty() ? next("\n", at_) : next(closer, at_) + closer.size();
    } else if (slashes ? sees("//") : isIn(ProgramLanguage::Python) && peek() == '#') {
      at_ = next("\n", at_);
    } else {
      return false;
    }
    return true;
  }

  void scanToken() {
    const char first = peek();
    if (first == '"' || first == '\'') return scanQuoted(0);
    if (isDecimal(first) || (first == '.' && isDecimal(peek(1)))) return scanNumber();
    if (isWordByte(first) || first == '$') return scanWord();
    if (isIn(ProgramLanguage::JavaScript) && scanTemplateOrPattern()) return;
    if (const std::string closer = isIn(ProgramLanguage::Lua) ? longCloserAt(at_) : ""; !closer.empty()) {
      // Lua drops a line end that follows the opening bracket.
      const std::size_t begin = at_ + closer.size() + (peek(closer.size()) == '\n' ? 1 : 0);
      return addString(begin, next(closer, begin), closer.size(), true);
    }
    const auto mark = std::ranges::find_if(
        kLongMarks, [&](std::string_view spelling) { return spelling[0] == first && sees(spelling); });
    const std::size_t length = mark != kLongMarks.end() ? mark->size() : 1;
    add(Kind::Mark, text_.substr(at_, length), at_ + length);
  }

  void scanNumber() {
    std::size_t end = at_ + 1;
    for (; end < text_.size(); ++end) {
      const char c = text_[end];
      const bool sign = (c == '-' || c == '+') && (text_[end - 1] == 'e' || text_[end - 1] == 'E');
      const bool separator = c == '\'' && isIn(ProgramLanguage::Cpp);
      if (!isWordByte(c) && !sign && !separator && (c != '.' || text_.substr(end).starts_with(".."))) break;
    }
    add(Kind::Number, text_.substr(at_, end - at_), end);
  }

  void scanWord() {
    std::size_t length = 1;
    while (isWordByte(peek(length)) || peek(length) == '$') ++length;
    const std::string_view word = text_.substr(at_, length);
    const bool quoteFollows = peek(length) == '"' || peek(length) == '\'';
    const std::string_view prefixLetters = isIn(ProgramLanguage::Python) ? "rbufRBUF"
                                           : isIn(ProgramLanguage::Cpp)  ? "LuU8R"
                                                                         : "";
    if (quoteFollows && length <= 3 && word.find_first_not_of(prefixLetters) == std::string_view::npos)
      return scanQuoted(length);
    add(Kind::Word, word, at_ + length);
  }

  void scanQuoted(std::size_t prefixBytes) {
    const std::string prefix = lowerCase(text_.substr(at_, prefixBytes));
    const bool raw = prefix.find('r') != std::string::npos;
    const std::size_t quote = at_ + prefixBytes;
    if (raw && isIn(ProgramLanguage::Cpp)) {
      constexpr std::size_t kLongestDelimiter = 16;
      const std::string_view start = text_.substr(quote + 1, kLongestDelimiter + 1);
      const std::string closer = ")" + std::string(start.substr(0, start.find('('))) + '"';
      return addString(quote + closer.size(), next(closer, quote + closer.size()), closer.size(), true);
    }
    const bool triple = isIn(ProgramLanguage::Python) && text_.substr(quote, 3) == std::string(3, text_[quote]);
    const std::string_view closer = text_.substr(quote, triple ? 3 : 1);
    std::size_t end = quote + closer.size();
    while (end < text_.size() && !text_.substr(end).starts_with(closer) && (triple || text_[end] != '\n')) {
      const bool skipsSpace = isIn(ProgramLanguage::Lua) && text_.substr(end).starts_with("\\z");
      end = skipsSpace ? text_.find_first_not_of(kBlankCharacters, end + 2) : end + (text_[end] == '\\' ? 2 : 1);
    }
    end = std::min(end, text_.size());
    const std::size_t closerBytes = text_.substr(end).starts_with(closer) ? closer.size() : 0;
    if (prefix.find('f') == std::string::npos || depth_ > limits::kEmbeddedDepth)
      return addString(quote + closer.size(), end, closerBytes, raw);
    add(Kind::Mark, kTemplateOpen, quote + closer.size());
    while (at_ < end) scanFormatted(end, raw);
    add(Kind::Mark, kTemplateClose, end + closerBytes);
  }

  // One stretch of an f-string's text, and the field that follows it.
  void scanFormatted(std::size_t end, bool raw) {
    const std::string_view body = text_.substr(0, end);
    const std::size_t brace = std::min(body.find_first_of("{}", at_), end);
    const bool doubled = brace + 1 < end && body[brace + 1] == body[brace];
    if (doubled || brace == end || body[brace] == '}') {
      return addString(at_, std::min(brace + 1, end), doubled ? 1 : 0, raw);
    }
    addString(at_, brace, 0, raw);
    add(Kind::Mark, kFieldOpen, brace + 1);
    std::size_t close = at_;
    std::size_t colon = end;
    for (int open = 0; close < end && (body[close] != '}' || open > 0); ++close) {
      if (body[close] == '(' || body[close] == '[' || body[close] == '{') ++open;
      if (body[close] == ')' || body[close] == ']' || body[close] == '}') --open;
      if (body[close] == ':' && open == 0) colon = std::min(colon, close);
    }
    ProgramScanner(program_, {at_, std::min(colon, close)}, depth_ + 1).scan();
    at_ = std::min(colon, close);
    if (colon < close) {
      add(Kind::Mark, kFieldFormat, colon + 1);
      addString(at_, close, 0, true);
    }
    add(Kind::Mark, kFieldClose, std::min(close + 1, end));
  }

  bool scanTemplateOrPattern() {
    if (peek() == '`') {
      const bool raw = !program_.tokens.empty() && program_.tokens.back().is("raw");
      add(Kind::Mark, kTemplateOpen, at_ + 1);
      scanTemplateText(raw);
      return true;
    }
    if (peek() == '{' && !fields_.empty()) ++fields_.back().openBraces;
    if (peek() == '}' && !fields_.empty() && fields_.back().openBraces-- == 0) {
      const bool raw = fields_.back().raw;
      fields_.pop_back();
      add(Kind::Mark, kFieldClose, at_ + 1);
      scanTemplateText(raw);
      return true;
    }
    return peek() == '/' && scanPattern();
  }

  void scanTemplateText(bool raw) {
    std::size_t end = at_;
    while (end < text_.size() && text_[end] != '`' && !text_.substr(end).starts_with("${"))
      end += text_[end] == '\\' ? 2 : 1;
    addString(at_, std::min(end, text_.size()), 0, raw);
    if (peek() != '$') return add(Kind::Mark, kTemplateClose, at_ + 1);
    fields_.push_back({.raw = raw});
    add(Kind::Mark, kFieldOpen, at_ + 2);
  }

  // A regular expression may hold quotes. A slash starts one wherever no value stands before it.
  bool scanPattern() {
    const ProgramToken last = program_.tokens.empty() ? ProgramToken{} : program_.tokens.back();
    const bool afterValue = last.kind == Kind::Mark ? last.closes() || last.isAny({"++", "--", "<"})
                                                    : last.kind != Kind::End && !last.isAny({"return", "case"});
    if (afterValue) return false;
    bool inClass = false;
    std::size_t end = at_ + 1;
    for (; end < text_.size() && text_[end] != '\n' && (inClass || text_[end] != '/'); ++end) {
      inClass = text_[end] == '[' || (inClass && text_[end] != ']');
      if (text_[end] == '\\') ++end;
    }
    add(Kind::Number, text_.substr(at_, 1), end + 1);
    return true;
  }

  struct OpenField {
    int openBraces = 0;
    bool raw = false;
  };

  ProgramText& program_;
  std::string_view text_;
  std::size_t at_;
  int depth_;
  bool startsLine_ = true;
  std::vector<OpenField> fields_;
};

void pairBrackets(std::vector<ProgramToken>& tokens) {
  const auto last = static_cast<std::uint32_t>(tokens.size() - 1);
  std::vector<std::uint32_t> open;
  for (std::uint32_t index = 0; index < last; ++index) {
    tokens[index].partner = last;
    if (tokens[index].opens()) open.push_back(index);
    if (!tokens[index].closes() || open.empty()) continue;
    tokens[index].partner = open.back();
    tokens[open.back()].partner = index;
    open.pop_back();
  }
}

}  // namespace

bool ProgramToken::isAny(std::initializer_list<std::string_view> spellings) const {
  return kind != Kind::String && std::ranges::find(spellings, text) != spellings.end();
}

bool ProgramToken::opens() const { return kind == Kind::Mark && isAny({"(", "[", "{", kTemplateOpen, kFieldOpen}); }
bool ProgramToken::closes() const { return kind == Kind::Mark && isAny({")", "]", "}", kTemplateClose, kFieldClose}); }

ProgramText::ProgramText(std::string_view fileText, ProgramLanguage fileLanguage)
    : text(fileText), language(fileLanguage == ProgramLanguage::Html ? ProgramLanguage::JavaScript : fileLanguage) {
  if (fileLanguage != ProgramLanguage::Html) ProgramScanner(*this, {0, text.size()}).scan();
  for (const ScriptBlock& block :
       fileLanguage == ProgramLanguage::Html ? scriptsOf(text) : std::vector<ScriptBlock>{}) {
    if (holdsJavaScript(block, text)) {
      ProgramScanner(*this, block.body).scan();
    } else {
      blocks.push_back(block);
    }
  }
  const auto end = static_cast<std::uint32_t>(text.size());
  tokens.push_back({.startsLine = true, .begin = end, .end = end});
  pairBrackets(tokens);
}

std::size_t ProgramText::after(std::size_t index) const {
  return std::min<std::size_t>(((*this)[index].opens() ? (*this)[index].partner : index) + 1, size());
}

std::size_t ProgramText::endOfLine(std::size_t index) const {
  do ++index;
  while (!(*this)[index].startsLine);
  return std::min(index, size());
}

}  // namespace fragstep::embedded
