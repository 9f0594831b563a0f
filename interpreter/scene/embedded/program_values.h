#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/source_part.h"
#include "interpreter/scene/embedded/program_language.h"

namespace fragstep::embedded {

// What an expression of the program gives.
struct ProgramValue {
  enum class Kind : std::uint8_t { Unknown, Text, Number, List };

  Kind kind = Kind::Unknown;
  TextRange where;  // The expression; for an unknown value, the part of it that is not known.
  SourcePart text;
  double number = 0;
  bool whole = false;               // An integer, in the languages that tell integers from floats.
  std::string spelling;             // A number's text, where that is fixed; or the name by which to fill an unknown.
  std::vector<ProgramValue> items;  // Of a list.

  bool isText() const { return kind == Kind::Text; }
  bool isNumber() const { return kind == Kind::Number; }
  bool isList() const { return kind == Kind::List; }
  bool isUnknown() const { return kind == Kind::Unknown; }
};

// Stands in a string's code for a value that is not known.
inline constexpr char kUnknownMark = '\x01';

// A number or a few words belong to the line that uses them. Whole statements stay where they are written.
inline bool isInlineText(std::string_view code) { return code.find_first_of(";{}\n\x01") == std::string_view::npos; }

ProgramValue textValue(SourcePart text, TextRange where);
ProgramValue textValue(std::string_view code, TextRange where);  // All of the code stands for `where`.
ProgramValue numberValue(double number, bool whole, TextRange where);
ProgramValue truthValue(bool holds, ProgramLanguage language, TextRange where);
std::optional<ProgramValue> readNumber(std::string_view literal, TextRange where);

// Whether a condition with this value holds; nothing if that is not known.
std::optional<bool> truthOf(const ProgramValue& value, ProgramLanguage language);

// The number as the language's own conversion to a string writes it.
std::string spellNumber(const ProgramValue& value, ProgramLanguage language);
// By a printf conversion without its '%', such as ".2f". Nothing for one that is not supported.
std::optional<std::string> formatNumber(const ProgramValue& value, std::string_view conversion);

// The first offset of shader code, from `at` on, that is in no comment.
std::size_t pastComments(std::string_view code, std::size_t at);

SourcePart sliceOf(const SourcePart& part, std::string_view fileText, std::size_t begin, std::size_t end);

}  // namespace fragstep::embedded
