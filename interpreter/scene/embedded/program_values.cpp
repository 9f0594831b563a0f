#include "interpreter/scene/embedded/program_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace fragstep::embedded {

ProgramValue textValue(SourcePart text, TextRange where) {
  return {.kind = ProgramValue::Kind::Text, .where = where, .text = std::move(text)};
}

ProgramValue textValue(std::string_view code, TextRange where) {
  SourcePart text;
  text.substitute(code, where.begin, where.end);
  return textValue(std::move(text), where);
}

ProgramValue numberValue(double number, bool whole, TextRange where) {
  return {.kind = ProgramValue::Kind::Number, .where = where, .number = number, .whole = whole};
}

ProgramValue truthValue(bool holds, ProgramLanguage language, TextRange where) {
  ProgramValue truth = numberValue(holds ? 1 : 0, true, where);
  if (language == ProgramLanguage::Python) {
    truth.spelling = holds ? "True" : "False";
  } else if (language != ProgramLanguage::Cpp) {
    truth.spelling = holds ? "true" : "false";
  }
  return truth;
}

std::optional<bool> truthOf(const ProgramValue& value, ProgramLanguage language) {
  if (value.isUnknown() || value.text.code().find(kUnknownMark) != std::string::npos) return std::nullopt;
  // In Lua, 0 and "" are true.
  if (language == ProgramLanguage::Lua) return value.spelling != "false";
  if (value.isNumber()) return value.number != 0;
  if (language == ProgramLanguage::Cpp) return true;
  return value.isText() ? !value.text.code().empty() : language != ProgramLanguage::Python || !value.items.empty();
}

std::optional<ProgramValue> readNumber(std::string_view literal, TextRange where) {
  if (literal == "true" || literal == "True" || literal == "false" || literal == "False") {
    ProgramValue truth = numberValue(literal.size() == 4 ? 1 : 0, true, where);
    truth.spelling = literal;
    return truth;
  }
  std::string digits(literal);
  std::erase_if(digits, [](char c) { return c == '_' || c == '\''; });
  const char* const end = digits.data() + digits.size();
  if (digits.starts_with("0x") || digits.starts_with("0X")) {
    std::uint64_t number = 0;
    if (std::from_chars(digits.data() + 2, end, number, 16).ptr != end) return std::nullopt;
    return numberValue(static_cast<double>(number), true, where);
  }
  double number = 0;
  const auto [stop, failure] = std::from_chars(digits.data(), end, number);
  const bool onlySuffix = std::string_view(stop, end).find_first_not_of("fFuUlL") == std::string_view::npos;
  if (failure != std::errc() || !onlySuffix || !std::isfinite(number)) return std::nullopt;
  return numberValue(number, digits.find_first_of(".eE") == std::string::npos, where);
}

std::string spellNumber(const ProgramValue& value, ProgramLanguage language) {
  if (!value.spelling.empty()) return value.spelling;
  if (language == ProgramLanguage::Lua) return fmt::format("{:.14g}", value.number);
  if (language == ProgramLanguage::Cpp && !value.whole) return fmt::format("{:g}", value.number);
  const std::string shortest = fmt::format("{}", value.number);
  const bool needsPoint = language == ProgramLanguage::Python && !value.whole;
  return needsPoint && shortest.find_first_of(".en") == std::string::npos ? shortest + ".0" : shortest;
}

std::optional<std::string> formatNumber(const ProgramValue& value, std::string_view conversion) {
  constexpr int kMostDigits = 100;
  if (conversion.empty()) return std::nullopt;
  int digits = 6;
  if (const std::size_t point = conversion.find('.'); point != std::string_view::npos)
    std::from_chars(conversion.data() + point + 1, conversion.data() + conversion.size(), digits);
  digits = std::clamp(digits, 0, kMostDigits);
  switch (conversion.back()) {
    case 'd':
    case 'i':
    case 'u': return fmt::format("{:.0f}", std::trunc(value.number));
    case 'f': return fmt::format("{:.{}f}", value.number, digits);
    case 'e': return fmt::format("{:.{}e}", value.number, digits);
    case 'g': return fmt::format("{:.{}g}", value.number, digits);
    default: return std::nullopt;
  }
}

std::size_t pastComments(std::string_view code, std::size_t at) {
  while (at + 1 < code.size() && code[at] == '/' && (code[at + 1] == '/' || code[at + 1] == '*')) {
    const std::string_view closer = code[at + 1] == '/' ? "\n" : "*/";
    at = std::min(code.find(closer, at + 2), code.size()) + closer.size();
  }
  return at;
}

SourcePart sliceOf(const SourcePart& part, std::string_view fileText, std::size_t begin, std::size_t end) {
  SourcePart slice;
  for (std::size_t at = begin; at < end; ++at) {
    const TextRange from = part.rangeInFile(at, at + 1);
    if (from.end == from.begin + 1 && fileText[from.begin] == part.code()[at]) {
      slice.copy(fileText, from.begin, from.end);
    } else {
      slice.substitute(std::string_view(part.code()).substr(at, 1), from.begin, from.end);
    }
  }
  return slice;
}

}  // namespace fragstep::embedded
