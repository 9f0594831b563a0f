#include "core/frontends/wgsl/constants/constant.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>

#include "core/frontends/common/parsing/numbers.h"

namespace fragstep::wgsl {
namespace {

constexpr double kLargestHalf = 65504;

std::optional<double> roundedTo(Component component, double real) {
  const double largest = component == Component::F16   ? kLargestHalf
                         : component == Component::F32 ? double{std::numeric_limits<float>::max()}
                                                       : std::numeric_limits<double>::max();
  if (!(std::abs(real) <= largest)) return std::nullopt;
  if (component != Component::F16) return component == Component::F32 ? double{static_cast<float>(real)} : real;
  // A half has 11 significant bits, and its subnormals are multiples of 2^-24.
  int exponent = 0;
  std::frexp(real, &exponent);
  const int lastBit = std::max(exponent - 11, -24);
  return std::ldexp(std::nearbyint(std::ldexp(real, -lastBit)), lastBit);
}

bool holds(Component component, std::int64_t integer) {
  if (component == Component::I32) return std::in_range<std::int32_t>(integer);
  return component != Component::U32 || std::in_range<std::uint32_t>(integer);
}

// A float saturates at the largest integer that both types can hold.
std::int64_t truncated(double real, Component from, Component to) {
  const double limit = to == Component::I32 ? 0x1p31 : 0x1p32;
  const double largest = from == Component::AbstractFloat ? limit - 1 : limit - limit * 0x1p-24;
  return static_cast<std::int64_t>(std::clamp(real, to == Component::I32 ? -limit : 0, largest));
}

std::optional<Number> convertNumber(Number number, Component from, Component to) {
  if (from == to) return number;
  if (to == Component::Bool) return Number{.integer = (isFloat(from) ? number.real != 0 : number.integer != 0) ? 1 : 0};
  if (isFloat(to)) {
    const std::optional<double> real = roundedTo(to, isFloat(from) ? number.real : static_cast<double>(number.integer));
    return real ? std::optional(Number{.real = *real}) : std::nullopt;
  }
  if (isFloat(from)) return Number{.integer = truncated(number.real, from, to)};
  if (from != Component::AbstractInt) return numberOf(wordOf(number, from), to);
  return holds(to, number.integer) ? std::optional(number) : std::nullopt;
}

Literal readInteger(std::string_view digits, Component component) {
  if (!isHexadecimal(digits) && digits.size() > 1 && digits.front() == '0') return {.problem = "cannot begin with 0"};
  const IntegerLiteral read = readIntegerLiteral(digits, 64);
  if (!read.problem.empty()) return {.problem = read.problem};
  const auto integer = static_cast<std::int64_t>(read.value);
  if (integer < 0 || !holds(component, integer))
    return {.problem = fmt::format("does not fit in '{}'", spell(component))};
  return {component, {.integer = integer}};
}

Literal readReal(std::string_view digits, Component component) {
  const bool isWhole = digits.find_first_of(".eExX") == std::string_view::npos;
  if (isWhole && digits.size() > 1 && digits.front() == '0') return {.problem = "cannot begin with 0"};
  std::optional<double> real = readDoubleLiteral(digits);
  if (!real) return {.problem = "is not a number"};
  // Rounding twice could differ from rounding once.
  if (component == Component::F32) real = readFloatLiteral(digits);
  real = roundedTo(component, *real);
  if (!real) return {.problem = fmt::format("does not fit in '{}'", spell(component))};
  return {component, {.real = *real}};
}

}  // namespace

ir::Word wordOf(Number number, Component component) {
  if (isFloat(component)) return std::bit_cast<ir::Word>(static_cast<float>(number.real));
  if (component == Component::Bool) return number.integer != 0 ? ir::kTrue : 0;
  return static_cast<ir::Word>(number.integer);
}

Number numberOf(ir::Word word, Component component) {
  if (isFloat(component)) return {.real = std::bit_cast<float>(word)};
  if (component == Component::Bool) return {.integer = word != 0 ? 1 : 0};
  return {.integer = component == Component::U32 ? std::int64_t{word} : std::int64_t{static_cast<std::int32_t>(word)}};
}

std::string spell(Number number, Component component) {
  if (component == Component::Bool) return number.integer != 0 ? "true" : "false";
  if (!isFloat(component)) return std::to_string(number.integer);
  if (component == Component::AbstractFloat) return fmt::format("{}", number.real);
  return fmt::format("{}", static_cast<float>(number.real));
}

Folded convertNumbers(std::span<const Number> numbers, const Type& from, const Type& to) {
  const std::vector<Component> given = componentsOf(from);
  const std::vector<Component> wanted = componentsOf(to);
  Folded folded;
  folded.numbers.reserve(numbers.size());
  for (std::size_t slot = 0; slot < numbers.size(); ++slot) {
    const std::optional<Number> number = convertNumber(numbers[slot], given[slot], wanted[slot]);
    if (!number)
      return {.problem =
                  fmt::format("{} does not fit in '{}'", spell(numbers[slot], given[slot]), spell(wanted[slot]))};
    folded.numbers.push_back(*number);
  }
  return folded;
}

Literal readNumberLiteral(std::string_view text) {
  const bool hexadecimal = isHexadecimal(text);
  const char suffix = text.back();
  const std::string_view digits = text.substr(0, text.size() - 1);
  // Until a hexadecimal float has an exponent, its `f` is a digit.
  const bool takesFloatSuffix = !hexadecimal || text.find_first_of("pP") != std::string_view::npos;
  if (takesFloatSuffix && (suffix == 'f' || suffix == 'h'))
    return readReal(digits, suffix == 'f' ? Component::F32 : Component::F16);
  if (text.find_first_of(hexadecimal ? ".pP" : ".eE") != std::string_view::npos)
    return readReal(text, Component::AbstractFloat);
  if (suffix == 'i' || suffix == 'u') return readInteger(digits, suffix == 'i' ? Component::I32 : Component::U32);
  return readInteger(text, Component::AbstractInt);
}

}  // namespace fragstep::wgsl
