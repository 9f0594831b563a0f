#include "core/frontends/common/checking/formats.h"
#include "core/support/counted.h"

#include <algorithm>
#include <vector>

namespace fragstep {
namespace {

struct Conversion {
  std::string_view text;
  std::uint32_t components = 1;
  char letter = 0;  // 0 if the format ends too soon.
};

std::vector<Conversion> conversionsIn(std::string_view format) {
  std::vector<Conversion> conversions;
  const auto letterAt = [&](std::size_t at) { return at < format.size() ? format[at] : '\0'; };
  for (std::size_t start = format.find('%'); start != std::string_view::npos;) {
    std::size_t at = std::min(format.find_first_not_of("-+ #.0123456789", start + 1), format.size());
    Conversion conversion;
    if (letterAt(at) == 'v' && letterAt(at + 1) >= '2' && letterAt(at + 1) <= '4') {
      conversion.components = static_cast<std::uint32_t>(letterAt(at + 1) - '0');
      at += 2;
    }
    conversion.letter = letterAt(at);
    conversion.text = format.substr(start, at + 1 - start);
    if (conversion.text != "%%") conversions.push_back(conversion);
    start = format.find('%', at + 1);
  }
  return conversions;
}

bool checkConversion(Checker& checker, const Conversion& conversion, const PrintedValue& argument, Span format) {
  const bool wantsFloat = std::string_view("fFeEgGaA").find(conversion.letter) != std::string_view::npos;
  if (!wantsFloat && std::string_view("diuxXo").find(conversion.letter) == std::string_view::npos) {
    checker.error(format, "'{}' is not a conversion; use one such as '%f', '%d', '%u', '%x' or '%v3f'",
                  conversion.text);
    return false;
  }
  const ir::Type& type = argument.type;
  const bool printable = type.isScalar() || type.isVector();
  const bool isFloat = type.shape().scalar == ir::Scalar::Float;
  if (printable && type.slots() == conversion.components && isFloat == wantsFloat) return true;
  const std::string size = type.isVector() ? fmt::format("v{}", type.slots()) : "";
  const char letter = isFloat ? 'f' : type.shape().scalar == ir::Scalar::Uint ? 'u' : 'd';
  checker.error(argument.span, "'{}' cannot print '{}'; {}", conversion.text, argument.typeName,
                printable ? fmt::format("use '%{}{}'", size, letter) : "print its parts");
  return false;
}

}  // namespace

std::string textOfString(std::string_view quoted) {
  std::string text;
  for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
    const bool escaped = quoted[i] == '\\';
    const char letter = quoted[escaped ? ++i : i];
    text += escaped && letter == 'n' ? '\n' : escaped && letter == 't' ? '\t' : letter;
  }
  return text;
}

bool checkFormat(Checker& checker, std::string_view format, Span span, std::span<const PrintedValue> values) {
  const std::vector<Conversion> conversions = conversionsIn(format);
  if (conversions.size() != values.size()) {
    checker.error(span, "the format has {}, but is given {}", counted(conversions.size(), "conversion"),
                  counted(values.size(), "value"));
    return false;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!checkConversion(checker, conversions[i], values[i], span)) return false;
  }
  return true;
}

}  // namespace fragstep
