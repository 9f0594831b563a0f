#pragma once

// Emscripten's libc++ 19 lacks std::from_chars for floating point. The build includes this first in every file.
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdlib>
#include <string>
#include <string_view>

#if _LIBCPP_VERSION < 200000 && __cplusplus >= 202002L
namespace std {

template <floating_point Number>
from_chars_result from_chars(const char* first, const char* last, Number& value,
                             chars_format format = chars_format::general) {
  // strtod would also take spaces, a plus sign and "0x", so it is given only what may belong to the number.
  const bool isHex = format == chars_format::hex;
  const bool isNegative = first != last && *first == '-';
  const char* const digits = first + (isNegative ? 1 : 0);
  const char* end = digits;
  const auto belongs = [&](char letter) {
    if (letter == '+' || letter == '-') return end != digits && (end[-1] | ' ') == (isHex ? 'p' : 'e');
    if ((letter | ' ') == 'x' || ((letter | ' ') == 'e' && format == chars_format::fixed)) return false;
    return letter == '.' || ('0' <= letter && letter <= '9') || ('a' <= (letter | ' ') && (letter | ' ') <= 'z');
  };
  while (end != last && belongs(*end)) ++end;
  const string prefix = isHex ? "0x" : "";
  const string text = prefix + string(digits, end);

  char* stop = nullptr;
  const Number number = same_as<Number, float> ? strtof(text.c_str(), &stop) : strtod(text.c_str(), &stop);
  const ptrdiff_t taken = stop - text.c_str() - ssize(prefix);
  if (taken <= 0) return {first, errc::invalid_argument};
  const string_view mantissa =
      string_view(digits, taken).substr(0, text.find_first_of(isHex ? "pP" : "eE") - prefix.size());
  const bool overflows = isinf(number) && (*digits | ' ') != 'i';
  const bool underflows = number == 0 && mantissa.find_first_not_of("0.") != string_view::npos;
  if (overflows || underflows) return {digits + taken, errc::result_out_of_range};
  value = isNegative ? -number : number;
  return {digits + taken, errc()};
}

}  // namespace std
#endif
