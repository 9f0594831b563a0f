#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "core/source/source_part.h"
#include "interpreter/scene/embedded/program_language.h"

namespace fragstep::embedded {

struct ProgramToken {
  enum class Kind : std::uint8_t { Word, Number, String, Mark, End };

  Kind kind = Kind::End;
  bool raw = false;  // A string without escapes.
  bool startsLine = false;
  std::string_view text;  // Of a string, what lies between its quotes.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t partner = 0;  // The index of a bracket's other half; the End token's for one that is never closed.

  bool is(std::string_view spelling) const { return kind != Kind::String && text == spelling; }
  bool isAny(std::initializer_list<std::string_view> spellings) const;
  bool isWord() const { return kind == Kind::Word; }
  bool isString() const { return kind == Kind::String; }
  bool opens() const;
  bool closes() const;
};

// Indexes of tokens; `end` is excluded.
struct Tokens {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool holds(std::size_t token) const { return token >= begin && token < end; }
};

// A template literal or an f-string is a pair of brackets around strings and bracketed expressions.
inline constexpr std::string_view kTemplateOpen = "`(";
inline constexpr std::string_view kTemplateClose = ")`";
inline constexpr std::string_view kFieldOpen = "${";
inline constexpr std::string_view kFieldClose = "}$";
inline constexpr std::string_view kFieldFormat = ":$";  // In an f-string's field; a string such as ".2f" follows.

// An HTML script element that is not JavaScript.
struct ScriptBlock {
  std::string_view id;
  std::string_view type;
  TextRange body;
};

// Only as exact as finding strings needs: any text gives tokens, and none is an error.
struct ProgramText {
  ProgramText(std::string_view fileText, ProgramLanguage fileLanguage);

  std::string_view text;
  ProgramLanguage language;          // JavaScript for HTML.
  std::vector<ProgramToken> tokens;  // The last is End.
  std::vector<ScriptBlock> blocks;

  // End for any index out of range, so callers may look before the first token and past the last.
  const ProgramToken& operator[](std::size_t index) const {
    return index < tokens.size() ? tokens[index] : tokens.back();
  }
  std::size_t size() const { return tokens.size() - 1; }
  std::size_t after(std::size_t index) const;  // Past the token, or past all that it opens.
  std::size_t endOfLine(std::size_t index) const;
  bool isIn(ProgramLanguage other) const { return language == other; }

  SourcePart decode(const ProgramToken& string) const;
};

}  // namespace fragstep::embedded
