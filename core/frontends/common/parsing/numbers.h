#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The digits of number literals. Which suffixes there are, and what they mean, is each language's own matter.
namespace fragstep {

bool dropSuffix(std::string_view& text, std::string_view lower, std::string_view upper);
bool isHexadecimal(std::string_view text);

struct IntegerLiteral {
  std::uint64_t value = 0;
  std::string problem;  // Follows the quoted literal in a message: "is not a number". Empty if there is none.
};
// Decimal, octal after 0, or hexadecimal after 0x. `bits` is at most 64.
IntegerLiteral readIntegerLiteral(std::string_view digits, int bits);

// Decimal, or hexadecimal after 0x. Rounded once; too large a number is infinite, and too small a number is zero.
std::optional<float> readFloatLiteral(std::string_view digits);
std::optional<double> readDoubleLiteral(std::string_view digits);

}  // namespace fragstep
