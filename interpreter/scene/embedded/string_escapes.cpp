#include <algorithm>
#include <charconv>
#include <string>

#include "core/support/typed_text.h"
#include "interpreter/scene/embedded/program_tokens.h"

namespace fragstep::embedded {
namespace {

struct Escape {
  std::string code;
  std::size_t bytes = 2;
};

// `text` starts at the backslash. Beyond ASCII, a character can stand only in a shader's comments and names, so the
// escape's own letters serve as well as the character.
Escape numericEscape(std::string_view text, std::size_t first, std::size_t mostDigits, int base) {
  const bool braced = text.substr(first).starts_with('{');
  const std::string_view digits = text.substr(first + (braced ? 1 : 0), braced ? 8 : mostDigits);
  unsigned code = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, base).ptr;
  const std::string_view read = digits.substr(0, static_cast<std::size_t>(end - digits.data()));
  const std::size_t bytes = std::min(first + read.size() + (braced ? 2 : 0), text.size());
  if (code > 127) return {"u" + std::string(read), bytes};
  // People end a C string with "\0" out of habit.
  return {code < '\t' ? "" : std::string(1, static_cast<char>(code)), bytes};
}

Escape escapeAt(std::string_view text, ProgramLanguage language) {
  if (text.size() < 2) return {"\\", 1};
  const char letter = text[1];
  if (letter == '\n') return {""};
  if (letter == 'n') return {"\n"};
  if (std::string_view("trvf").find(letter) != std::string_view::npos) return {letter == 't' ? "\t" : " "};
  if (letter == 'x') return numericEscape(text, 2, 2, 16);
  if (letter == 'u' || letter == 'U') return numericEscape(text, 2, letter == 'u' ? 4 : 8, 16);
  if (language == ProgramLanguage::Lua) {
    if (letter == 'z') return {"", std::min(text.find_first_not_of(kBlankCharacters, 2), text.size())};
    if (letter >= '0' && letter <= '9') return numericEscape(text, 1, 3, 10);
  }
  if (letter >= '0' && letter <= '7') return numericEscape(text, 1, 3, 8);
  const bool keepsBackslash = language == ProgramLanguage::Python && letter != '\\' && letter != '"' && letter != '\'';
  return keepsBackslash ? Escape{"\\", 1} : Escape{std::string(1, letter)};
}

}  // namespace

SourcePart ProgramText::decode(const ProgramToken& string) const {
  SourcePart part;
  const auto first = static_cast<std::size_t>(string.text.data() - text.data());
  for (std::size_t at = 0; at < string.text.size();) {
    const std::size_t slash =
        string.raw ? string.text.size() : std::min(string.text.find('\\', at), string.text.size());
    part.copy(text, first + at, first + slash);
    if (slash == string.text.size()) break;
    Escape escape = escapeAt(string.text.substr(slash), language);
    // Only Lua keeps a line end that follows a backslash.
    if (isIn(ProgramLanguage::Lua) && string.text.substr(slash).starts_with("\\\n")) escape.code = "\n";
    at = slash + escape.bytes;
    part.substitute(escape.code, first + slash, first + at);
  }
  return part;
}

}  // namespace fragstep::embedded
