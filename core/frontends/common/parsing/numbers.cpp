#include "core/frontends/common/parsing/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

namespace fragstep {
namespace {

// For a literal outside a float's range: true for an overflow, false for an underflow.
bool isHuge(std::string_view digits, bool hexadecimal) {
  const std::size_t mark = std::min(digits.find_first_of(hexadecimal ? "pP" : "eE"), digits.size());
  std::string_view written = digits.substr(std::min(mark + 1, digits.size()));
  if (written.starts_with('+')) written.remove_prefix(1);
  int exponent = 0;
  if (std::from_chars(written.data(), written.data() + written.size(), exponent).ec == std::errc::result_out_of_range) {
    return !written.starts_with('-');
  }
  const auto point = static_cast<std::int64_t>(std::min(digits.find('.'), mark));
  const std::int64_t places = point - static_cast<std::int64_t>(digits.find_first_not_of("0."));
  return places * (hexadecimal ? 4 : 1) + exponent > 0;
}

template <class Real>
std::optional<Real> readReal(std::string_view digits) {
  const bool hexadecimal = isHexadecimal(digits);
  if (hexadecimal) digits.remove_prefix(2);
  Real number = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), number,
                                              hexadecimal ? std::chars_format::hex : std::chars_format::general);
  if (digits.empty() || end != digits.data() + digits.size()) return std::nullopt;
  const bool overflows = problem == std::errc::result_out_of_range && isHuge(digits, hexadecimal);
  return overflows ? std::numeric_limits<Real>::infinity() : number;
}

}  // namespace

bool dropSuffix(std::string_view& text, std::string_view lower, std::string_view upper) {
  if (!text.ends_with(lower) && !text.ends_with(upper)) return false;
  text.remove_suffix(lower.size());
  return true;
}

bool isHexadecimal(std::string_view text) { return text.starts_with("0x") || text.starts_with("0X"); }

IntegerLiteral readIntegerLiteral(std::string_view digits, int bits) {
  const bool hexadecimal = isHexadecimal(digits);
  const int base = hexadecimal ? 16 : digits.starts_with('0') ? 8 : 10;
  if (hexadecimal) digits.remove_prefix(2);
  IntegerLiteral literal;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), literal.value, base);
  if (digits.empty() || end != digits.data() + digits.size()) {
    const bool decimal = !hexadecimal && digits.find_first_not_of("0123456789") == std::string_view::npos;
    literal.problem = decimal ? "begins with 0, so it is octal and cannot hold 8 or 9" : "is not a number";
  } else if (problem != std::errc() || (bits < 64 && literal.value >> bits != 0)) {
    literal.problem = fmt::format("does not fit in {} bits", bits);
  }
  return literal;
}

std::optional<float> readFloatLiteral(std::string_view digits) { return readReal<float>(digits); }
std::optional<double> readDoubleLiteral(std::string_view digits) { return readReal<double>(digits); }

}  // namespace fragstep
