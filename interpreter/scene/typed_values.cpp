#include "interpreter/scene/typed_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <tuple>
#include <utility>

#include "core/support/counted.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/text.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/pictures/picture.h"

namespace fragstep {
namespace typed {
namespace {

// Replaces the characters that documents and web pages have in place of a minus, a space or an x.
std::string plainText(std::string_view text) {
  constexpr auto kLookAlikes = std::to_array<std::pair<std::string_view, char>>(
      {{"\u2212", '-'}, {"\u2013", '-'}, {"\u00a0", ' '}, {"\u202f", ' '}, {"\u00d7", 'x'}});
  std::string plain;
  while (!text.empty()) {
    const auto found = std::ranges::find_if(kLookAlikes, [&](const auto& row) { return text.starts_with(row.first); });
    plain += found == kLookAlikes.end() ? text.front() : found->second;
    text.remove_prefix(found == kLookAlikes.end() ? 1 : found->first.size());
  }
  return plain;
}

bool dropAnySuffix(std::string_view& text, std::initializer_list<std::string_view> suffixes) {
  const auto found = std::ranges::find_if(suffixes, [&](std::string_view suffix) { return text.ends_with(suffix); });
  if (found != suffixes.end()) text.remove_suffix(found->size());
  return found != suffixes.end();
}

template <class Number, class... Base>
std::optional<Number> readAll(std::string_view text, Base... base) {
  text = trimmed(text);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// A scalar, vector or matrix type of GLSL, SkSL, HLSL or WGSL.
struct ValueType {
  enum class Scalar : std::uint8_t { Float, Integer, Bool };
  Scalar scalar = Scalar::Float;
  std::size_t columns = 1;  // More than one for a matrix.
  std::size_t rows = 1;
};

// `name` is in lower case, and `argument` is WGSL's "f32" in "vec3<f32>".
std::optional<ValueType> typeNamed(std::string_view name, std::string_view argument) {
  using enum ValueType::Scalar;
  constexpr auto kStems = std::to_array<std::pair<std::string_view, ValueType::Scalar>>(
      {{"vec", Float},      {"dvec", Float},  {"f16vec", Float}, {"ivec", Integer}, {"uvec", Integer},
       {"bvec", Bool},      {"mat", Float},   {"dmat", Float},   {"float", Float},  {"half", Float},
       {"double", Float},   {"fixed", Float}, {"int", Integer},  {"uint", Integer}, {"short", Integer},
       {"ushort", Integer}, {"bool", Bool},   {"f32", Float},    {"f16", Float},    {"i32", Integer},
       {"u32", Integer}});
  dropPrefix(name, "min16");
  const auto stem = std::ranges::find_if(kStems, [&](const auto& row) { return dropPrefix(name, row.first); });
  if (stem == kStems.end()) return std::nullopt;
  const auto takeLength = [&]() -> std::size_t {
    if (dropPrefix(name, "2")) return 2;
    if (dropPrefix(name, "3")) return 3;
    return dropPrefix(name, "4") ? 4 : 1;
  };
  ValueType type{.scalar = stem->second, .rows = takeLength()};
  const bool matrix = stem->first.ends_with("mat");
  if (type.rows == 1 && (matrix || stem->first.ends_with("vec"))) return std::nullopt;
  if (matrix) type.columns = type.rows;
  if (type.rows > 1 && dropPrefix(name, "x")) type.columns = std::exchange(type.rows, takeLength());
  if (name == "i" || name == "u" || argument == "i32" || argument == "u32") type.scalar = Integer;
  if (argument == "bool") type.scalar = Bool;
  const bool known = name.empty() || name == "f" || name == "h" || name == "i" || name == "u";
  return known ? std::optional(type) : std::nullopt;
}

// Reads this grammar, where a type may also be an array such as "float[2]":
//   list = value {"," value}        value = number | "#" hex | [type] bracket list [","] bracket
class ValueReader {
 public:
  // `padColours` gives the alpha 1 to each colour that has none.
  ValueReader(std::string_view text, bool padColours)
      : whole_(text), rest_(text), spacesSeparate_(text.find(',') == std::string_view::npos), padColours_(padColours) {}

  void read() {
    readList('\0', 0);
    take(';');
    if (!trimmed(rest_).empty()) failToParse(trimmed(rest_), "a comma or the end");
  }

  std::vector<double> numbers;
  std::size_t rgbNumbers = 0;   // How many of the numbers come straight from colours with no alpha,
  std::size_t rgbaNumbers = 0;  // and how many from colours with alpha.

 private:
  void skipBlanks() { rest_.remove_prefix(std::min(rest_.find_first_not_of(kBlankCharacters), rest_.size())); }

  bool take(char wanted) {
    skipBlanks();
    return dropPrefix(rest_, {&wanted, 1});
  }

  std::string_view takeUntil(std::string_view stops) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(taken.size());
    return trimmed(taken);
  }

  void close(char bracket) {
    if (!take(bracket)) failToParse(whole_, fmt::format("a closing '{}'", bracket));
  }

  // Up to the '>' that matches one already taken, as in `array<vec2<f32>, 2>`.
  std::string_view takeTemplateArguments() {
    std::size_t end = 0;
    for (int depth = 0; end < rest_.size() && (depth > 0 || rest_[end] != '>'); ++end)
      depth += static_cast<int>(rest_[end] == '<') - static_cast<int>(rest_[end] == '>');
    const std::string_view arguments = trimmed(rest_.substr(0, end));
    rest_.remove_prefix(end);
    close('>');
    return arguments;
  }

  // Gives the number of values. `closer` is the bracket that ends the list, or 0 at the top.
  std::size_t readList(char closer, int depth) {
    if (depth > limits::kNesting) {
      throw InputError("", fmt::format("brackets are nested past the limit of {}", limits::kNesting));
    }
    for (std::size_t count = 1;; ++count) {
      readValue(depth);
      const bool comma = take(',');
      if (closer != '\0' && take(closer)) return count;
      const bool more = !rest_.empty() && std::string_view(")]};").find(rest_.front()) == std::string_view::npos;
      if (comma || (spacesSeparate_ && more)) continue;
      if (closer != '\0') close(closer);
      return count;
    }
  }

  void readValue(int depth) {
    for (const std::string_view brackets : {"()", "[]", "{}"}) {
      if (!take(brackets[0])) continue;
      readList(brackets[1], depth + 1);
      return;
    }
    const std::string_view word = takeUntil(spacesSeparate_ ? ",;()[]{}< \t\r\n" : ",;()[]{}<");
    if (word.starts_with('#')) {
      readColour(word);
    } else if (const std::optional<double> number = readNumber(word)) {
      numbers.push_back(*number);
    } else {
      readConstructor(word, depth);
    }
  }

  void readColour(std::string_view word) {
    const std::string_view digits = word.substr(1);
    const std::size_t width = digits.size() > 4 ? 2 : 1;
    const std::size_t channels = digits.size() / width;
    if (channels < 3 || channels > 4 || digits.size() % width != 0 || !readAll<std::uint32_t>(digits, 16)) {
      failToParse(word, "a colour such as #ff8800, with 3, 4, 6 or 8 hexadecimal digits");
    }
    for (std::size_t at = 0; at < digits.size(); at += width) {
      numbers.push_back(*readAll<int>(digits.substr(at, width), 16) * (width == 1 ? 17 : 1) / 255.0);
    }
    (channels == 3 ? rgbNumbers : rgbaNumbers) += channels;
    if (channels == 3 && padColours_) numbers.push_back(1);
  }

  void readConstructor(std::string_view word, int depth) {
    const std::string_view argument = take('<') ? takeTemplateArguments() : "";
    bool array = sameIgnoringCase(word, "array");
    if (take('[')) {
      takeUntil("]");
      close(']');
      array = true;
    }
    if (word.empty() || !take('(')) failToParse(word, "a number");
    const std::optional<ValueType> type = typeNamed(lowerCase(word), argument);
    if (!type && !array) failToParse(word, "a type such as vec3, float4 or mat2");
    const std::size_t first = numbers.size();
    if (type && !array && take(')')) return numbers.resize(first + type->columns * type->rows);  // WGSL's zero value.
    const std::pair coloursBefore{rgbNumbers, rgbaNumbers};
    const std::size_t arguments = readList(')', depth + 1);
    if (array) return;
    const bool loneRgb = arguments == 1 && rgbNumbers == coloursBefore.first + 3;
    if (loneRgb && numbers.size() - first == 3 && type->rows == 4) numbers.push_back(1);
    std::tie(rgbNumbers, rgbaNumbers) = coloursBefore;
    construct(word, *type, first, arguments);
  }

  // Turns the numbers from `first` on into a value of the type, by GLSL's rules.
  void construct(std::string_view name, const ValueType& type, std::size_t first, std::size_t arguments) {
    const std::size_t given = numbers.size() - first;
    const std::size_t wanted = type.columns * type.rows;
    const bool shortensVector = arguments == 1 && type.columns == 1 && given > wanted && given <= 4;
    if (given != 1 && given != wanted && !shortensVector) {
      throw InputError("", fmt::format("'{}' takes {}, but was given {}", name, counted(wanted, "value"), given));
    }
    const double lone = numbers[first];
    numbers.resize(first + wanted);
    for (std::size_t index = 0; index < wanted; ++index) {
      double& number = numbers[first + index];
      if (given == 1) number = type.columns == 1 || index / type.rows == index % type.rows ? lone : 0;
      if (type.scalar == ValueType::Scalar::Integer) number = std::trunc(number);
      if (type.scalar == ValueType::Scalar::Bool) number = number != 0 ? 1 : 0;
    }
  }

  std::string_view whole_;
  std::string_view rest_;
  bool spacesSeparate_;  // Only in text with no commas, as "1,5 2,5" may hold decimal commas.
  bool padColours_;
};

// The commonest form, which also takes spellings that the grammar would cut up, such as "1.5 f" and "nan(1)".
std::optional<std::vector<double>> readPlainList(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::optional<double> number = readNumber(text.substr(start, end - start));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
    start = end + 1;
  }
  return numbers;
}

// Two numbers in the range of an int, with an x between them or in any form that parseValues reads.
std::array<double, 2> parsePair(std::string_view text, std::string_view wanted) {
  const std::string lower = lowerCase(plainText(text));
  std::string_view rest = trimmed(lower);
  dropAnySuffix(rest, {"px"});
  std::vector<double> numbers;
  const std::size_t times = rest.find_first_of("x*");
  const auto before = readAll<double>(rest.substr(0, times));
  const auto after = times == std::string_view::npos ? std::nullopt : readAll<double>(rest.substr(times + 1));
  try {
    numbers = before && after ? std::vector{*before, *after} : parseNumbers(rest);
  } catch (const InputError&) {
    failToParse(text, wanted);
  }
  const auto fits = [](double number) { return std::abs(number) <= std::numeric_limits<int>::max(); };
  if (numbers.size() != 2 || !std::ranges::all_of(numbers, fits)) failToParse(text, wanted);
  return {numbers[0], numbers[1]};
}

[[noreturn]] void failToParseNumber(std::string_view text, std::string_view wanted) {
  if (text.find(',') == std::string_view::npos) failToParse(text, wanted);
  throw InputError("",
                   fmt::format("expected {}, but found '{:.80}', which has a comma; write decimals with a point, as "
                               "in 1.5",
                               wanted, text));
}

}  // namespace
}  // namespace typed

void failToParse(std::string_view text, std::string_view wanted) {
  throw InputError("", fmt::format("expected {}, but found '{:.80}'", wanted, text));
}

std::optional<double> readNumber(std::string_view text) {
  const std::string lower = lowerCase(typed::plainText(text));
  std::string_view digits = trimmed(lower);
  if (digits == "true" || digits == "false") return digits == "true" ? 1 : 0;
  dropPrefix(digits, "+");
  typed::dropAnySuffix(digits, {"ul", "u", "l", "i"});
  const bool negative = digits.starts_with("-0x");
  if (negative || digits.starts_with("0x")) {
    const auto bits = typed::readAll<std::uint32_t>(digits.substr(negative ? 3 : 2), 16);
    if (bits) return negative ? -static_cast<double>(*bits) : *bits;
  }
  if (!digits.ends_with("inf")) typed::dropAnySuffix(digits, {"lf", "hf", "f", "h"});
  return typed::readAll<double>(digits);
}

std::optional<std::int64_t> readWholeNumber(std::string_view text, std::int64_t least, std::int64_t most) {
  const std::optional<double> number = readNumber(text);
  const bool hasDigit = text.find_first_of("0123456789") != std::string_view::npos;  // "true" is no count.
  if (!number || !hasDigit || *number != std::trunc(*number) || *number < static_cast<double>(least) ||
      *number > static_cast<double>(most)) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(*number);
}

double parseNumber(std::string_view text) {
  const std::optional<double> number = readNumber(text);
  if (!number) typed::failToParseNumber(text, "a number");
  return *number;
}

TypedValues parseValues(std::string_view text) {
  if (std::optional<std::vector<double>> numbers = typed::readPlainList(text)) return {std::move(*numbers)};
  const std::string plain = typed::plainText(text);
  typed::ValueReader reader(plain, false);
  reader.read();
  const bool onlyColours = reader.rgbNumbers + reader.rgbaNumbers == reader.numbers.size();
  if (!onlyColours || reader.rgbaNumbers == 0) return {std::move(reader.numbers), onlyColours};
  // In a list of colours of which some have alpha, all get alpha.
  typed::ValueReader padded(plain, true);
  padded.read();
  return {std::move(padded.numbers)};
}

std::vector<double> parseNumbers(std::string_view text) { return parseValues(text).numbers; }

double parseTime(std::string_view text) {
  const std::string lower = lowerCase(text);
  std::string_view digits = trimmed(lower);
  const bool milliseconds = typed::dropAnySuffix(digits, {"ms"});
  if (!milliseconds) typed::dropAnySuffix(digits, {"seconds", "sec", "s"});
  // "1h" is an hour, and not a number with the suffix of a half float.
  const std::optional<double> number = digits.ends_with('h') ? std::nullopt : readNumber(digits);
  if (!number) typed::failToParseNumber(text, "a time such as 1.5, 1.5s or 1500ms");
  return milliseconds ? *number / 1000 : *number;
}

Size parseSize(std::string_view text) {
  constexpr std::string_view kWanted = "a size such as 640x360";
  const auto [width, height] = typed::parsePair(text, kWanted);
  if (width != std::trunc(width) || height != std::trunc(height)) failToParse(text, kWanted);
  const Size size{static_cast<int>(width), static_cast<int>(height)};
  checkPictureSize(size, "");
  return size;
}

Pixel parsePixel(std::string_view text) {
  const auto [x, y] = typed::parsePair(text, "a pixel such as 3,4");
  return {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))};
}

std::optional<std::string> hexColoursOf(std::span<const double> rgb) {
  if (rgb.empty() || rgb.size() % 3 != 0) return std::nullopt;
  std::string text;
  for (std::size_t index = 0; index < rgb.size(); ++index) {
    const int byte = toByte(static_cast<float>(rgb[index]));
    if (byte / 255.0 != rgb[index]) return std::nullopt;
    if (index % 3 == 0) text += index == 0 ? "#" : ", #";
    text += fmt::format("{:02x}", byte);
  }
  return text;
}

}  // namespace fragstep
