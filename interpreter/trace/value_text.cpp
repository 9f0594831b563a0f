#include "interpreter/trace/value_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

namespace fragstep {
namespace {

std::string formatBits(ir::Scalar scalar, ir::Word word) {
  const std::string bits = fmt::format("{:032b}", word);
  if (scalar == ir::Scalar::Float) return bits.substr(0, 1) + " " + bits.substr(1, 8) + " " + bits.substr(9);
  return bits.substr(0, 8) + " " + bits.substr(8, 8) + " " + bits.substr(16, 8) + " " + bits.substr(24);
}

std::string floatFromBits(ir::Word word, ir::Notation notation) {
  const std::string_view cast = notation == ir::Notation::Hlsl   ? "asfloat"
                                : notation == ir::Notation::Wgsl ? "bitcast<f32>"
                                                                 : "uintBitsToFloat";
  return fmt::format("{}(0x{:08x}u)", cast, word);
}

// WGSL's plain numbers are abstract, so there every literal has a suffix.
std::string scalarLiteral(const ir::Type& type, ir::Word word) {
  const ir::Scalar scalar = type.shape().scalar;
  const bool isWgsl = type.notation() == ir::Notation::Wgsl;
  std::string text = formatScalar(scalar, word);
  if (scalar == ir::Scalar::Bool) return text;
  if (scalar == ir::Scalar::Uint) return text + "u";
  if (scalar == ir::Scalar::Int && word == 0x80000000U) return isWgsl ? "i32(-2147483648)" : "(-2147483647 - 1)";
  if (scalar == ir::Scalar::Int) return isWgsl ? text + "i" : text;
  if (!std::isfinite(std::bit_cast<float>(word))) {
    return type.isHalf() ? "f16(" + floatFromBits(word, type.notation()) + ")" : floatFromBits(word, type.notation());
  }
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return isWgsl ? text + (type.isHalf() ? "h" : "f") : text;
}

void appendValue(std::string& out, const ir::Type& type, std::span<const ir::Word> words, Radix radix,
                 std::size_t maxLength) {
  if (type.isOpaque()) {
    out += fmt::format("{} #{}", type.name(), words[0]);
    return;
  }
  if (type.isScalar()) {
    out += formatScalar(type.shape().scalar, words[0], radix);
    return;
  }
  const std::string_view brackets = type.isStruct() ? "{}" : type.isArray() ? "[]" : "()";
  out += brackets[0];
  const std::size_t count = type.isStruct() ? type.fields().size() : type.length();
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) out += ", ";
    if (!type.isVector() && out.size() > maxLength) {
      out += "...";
      break;
    }
    if (type.isStruct()) out += type.fields()[i].name + ": ";
    const ir::Type part = type.isStruct() ? type.fields()[i].type : type.element();
    appendValue(out, part, words.subspan(type.isStruct() ? type.fieldOffset(i) : i * part.slots()), radix, maxLength);
  }
  out += brackets[1];
}

struct Conversion {
  bool left = false;
  bool plus = false;
  bool space = false;
  bool zeros = false;
  bool alternate = false;
  int width = 0;
  int precision = -1;
  char letter = 0;
};

int takeCount(std::string_view& text) {
  constexpr int kLargest = 200;
  int number = 0;
  for (; !text.empty() && text[0] >= '0' && text[0] <= '9'; text.remove_prefix(1)) {
    number = std::min(number * 10 + (text[0] - '0'), kLargest);
  }
  return number;
}

// Reads what follows a '%', and advances only past a valid conversion.
std::optional<Conversion> takeConversion(std::string_view& format) {
  std::string_view rest = format;
  const std::string_view flags = rest.substr(0, rest.find_first_not_of("-+ 0#"));
  rest.remove_prefix(flags.size());
  const auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
  Conversion conversion{has('-'), has('+'), has(' '), has('0'), has('#'), takeCount(rest)};
  if (rest.starts_with('.')) {
    rest.remove_prefix(1);
    conversion.precision = takeCount(rest);
  }
  if (rest.starts_with('v')) {
    rest.remove_prefix(1);
    takeCount(rest);
  }
  while (rest.starts_with('l') || rest.starts_with('h')) rest.remove_prefix(1);
  if (rest.empty() || std::string_view("diuoxXfFeEgGaAs").find(rest[0]) == std::string_view::npos) return std::nullopt;
  conversion.letter = rest[0];
  format = rest.substr(1);
  return conversion;
}

// A conversion that does not fit its operand still shows the true value, rather than reinterpreting it.
std::string convertScalar(const Conversion& conversion, ir::Scalar scalar, ir::Word word) {
  const char letter = conversion.letter;
  const bool whole = letter == 'd' || letter == 'i' || letter == 'u';
  const bool bits = letter == 'x' || letter == 'X' || letter == 'o';
  std::string spec = "{:";
  spec += conversion.left ? "<" : "";
  if (letter == 's' || (whole && scalar == ir::Scalar::Float)) {
    return fmt::format(fmt::runtime(conversion.left ? "{:<{}}" : "{:>{}}"), formatScalar(scalar, word),
                       conversion.width);
  }
  if (!bits) spec += conversion.plus ? "+" : conversion.space ? " " : "";
  if (conversion.alternate) spec += '#';
  if (conversion.width > 0)
    spec += (conversion.zeros && !conversion.left ? "0" : "") + std::to_string(conversion.width);
  if (bits) return fmt::format(fmt::runtime(spec + letter + "}"), scalar == ir::Scalar::Bool ? word & 1 : word);
  if (whole) return fmt::format(fmt::runtime(spec + "d}"), static_cast<std::int64_t>(numberOf(scalar, word)));
  if (conversion.precision >= 0) spec += "." + std::to_string(conversion.precision);
  const double number = numberOf(scalar, word);
  return fmt::format(fmt::runtime(spec + letter + "}"), std::isnan(number) ? std::abs(number) : number);
}

}  // namespace

ir::Scalar scalarAt(ir::Type type, std::uint32_t slot) {
  while (type.isArray() || type.isStruct()) {
    if (type.isArray()) {
      type = type.element();
      slot %= type.slots();
      continue;
    }
    std::size_t field = type.fields().size() - 1;
    while (type.fieldOffset(field) > slot) --field;
    slot -= type.fieldOffset(field);
    type = ir::Type(type.fields()[field].type);
  }
  return type.isOpaque() ? ir::Scalar::Int : type.shape().scalar;
}

std::string formatScalar(ir::Scalar scalar, ir::Word word, Radix radix) {
  if (scalar == ir::Scalar::Bool) return word != 0 ? "true" : "false";
  if (radix == Radix::Hex) return fmt::format("0x{:08x}", word);
  if (radix == Radix::Bits) return formatBits(scalar, word);
  if (scalar == ir::Scalar::Int) return std::to_string(static_cast<std::int32_t>(word));
  if (scalar == ir::Scalar::Uint) return std::to_string(word);
  const auto value = std::bit_cast<float>(word);
  return std::isnan(value) ? "nan" : fmt::format("{}", value);
}

std::string formatValue(const ir::Type& type, std::span<const ir::Word> words, Radix radix, std::size_t maxLength) {
  if (type.slots() == 0) return "void";
  std::string text;
  appendValue(text, type, words, radix, maxLength);
  return text;
}

std::string formatLiteral(const ir::Type& type, std::span<const ir::Word> words) {
  if (type.slots() == 0 || type.isOpaque() || words.size() < type.slots()) return type.name();
  if (type.isScalar()) return scalarLiteral(type, words[0]);
  // HLSL has no constructors for structs and arrays, only initialisers.
  const bool braced = type.notation() == ir::Notation::Hlsl && !type.isNumeric();
  const ir::Type named = type.isArray() ? ir::Type::array(type.element(), type.length()) : type;
  std::string text = braced ? "{" : named.name() + "(";
  const std::size_t count = type.isStruct() ? type.fields().size() : type.isArray() ? type.length() : type.slots();
  for (std::size_t i = 0; i < count; ++i) {
    const ir::Type part = type.isStruct()  ? type.fields()[i].type
                          : type.isArray() ? type.element()
                                           : type.resized(1, 1);
    text += (i > 0 ? ", " : "") + formatLiteral(part, words);
    words = words.subspan(part.slots());
  }
  return text + (braced ? "}" : ")");
}

std::string formatPrintf(std::string_view format, std::span<const ir::Type> types, std::span<const ir::Word> words) {
  std::string text;
  for (std::size_t percent = format.find('%'); percent != std::string_view::npos; percent = format.find('%')) {
    text += format.substr(0, percent);
    format.remove_prefix(percent + 1);
    const std::optional<Conversion> conversion = types.empty() ? std::nullopt : takeConversion(format);
    if (!conversion) {
      text += '%';
      if (format.starts_with('%')) format.remove_prefix(1);
      continue;
    }
    const std::vector<ir::Scalar> scalars = ir::scalarsOf(types[0]);
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      text += (i > 0 ? ", " : "") + convertScalar(*conversion, scalars[i], words[i]);
    }
    words = words.subspan(scalars.size());
    types = types.subspan(1);
  }
  return text.append(format);
}

std::string formatMessage(const TraceEvent& event, int lane) {
  const TraceSite& site = *event.site;
  if (site.kind == EventKind::Assert) return site.text.empty() ? "assertion failed" : "assertion failed: " + site.text;
  std::string text = formatPrintf(site.text, site.operands, event.words(lane));
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace fragstep
