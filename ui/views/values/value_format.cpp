#include "ui/views/values/value_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace fragstep {
namespace {

constexpr int kMostRoundedDigits = 6;
constexpr int kFewestDigits = 3;

std::string roundedText(const NamedValue& value, int digits) {
  std::string text;
  for (const ir::Word word : value.words) {
    const std::string exact = formatScalar(ir::Scalar::Float, word);
    const std::string rounded = fmt::format("{:.{}g}", std::bit_cast<float>(word), digits);
    text += (text.empty() ? "" : ", ") + (exact.size() <= rounded.size() ? exact : rounded);
  }
  return value.words.size() == 1 ? text : "(" + text + ")";
}

}  // namespace

std::string fitValue(const NamedValue& value, Radix radix, std::size_t characters) {
  std::string exact = value.text(radix);
  const bool roundable = radix == Radix::Decimal && (value.type.isScalar() || value.type.isVector()) &&
                         value.type.shape().scalar == ir::Scalar::Float && !value.words.empty();
  if (exact.size() <= characters || !roundable) return exact;
  std::string crampedExact = exact;
  std::erase(crampedExact, ' ');
  if (crampedExact.size() <= characters) return crampedExact;
  const auto fits = [&](const std::string& rounded) { return rounded.size() < characters; };
  std::string rounded;
  for (int digits = kMostRoundedDigits; digits >= kFewestDigits; --digits) {
    rounded = roundedText(value, digits);
    if (fits(rounded)) return "≈" + rounded;
  }
  // Cramped components are still better than missing ones.
  for (const int digits : {kFewestDigits, kFewestDigits - 1}) {
    std::string cramped = roundedText(value, digits);
    std::erase(cramped, ' ');
    if (fits(cramped)) return "≈" + cramped;
  }
  return rounded.size() < exact.size() ? "≈" + rounded : exact;
}

NamedValue withDigits(NamedValue value, int digits) {
  constexpr std::size_t kMostShown = 256;
  for (std::uint32_t slot = 0; digits > 0 && slot < std::min(value.words.size(), kMostShown); ++slot) {
    if (scalarAt(value.type, slot) != ir::Scalar::Float) continue;
    auto number = std::bit_cast<float>(value.words[slot]);
    const std::string text = fmt::format("{:.{}g}", number, digits);
    if (std::isfinite(number)) std::from_chars(text.data(), text.data() + text.size(), number);
    value.words[slot] = std::bit_cast<ir::Word>(number);
  }
  return value;
}

NamedValue colourValue(const Colour& colour) {
  NamedValue value;
  value.type = ir::Type::vector(ir::Scalar::Float, 4);
  for (const float channel : colour) value.words.push_back(std::bit_cast<ir::Word>(channel));
  return value;
}

Colour colourOf(const NamedValue& value) {
  Colour colour{0, 0, 0, 1};
  for (std::size_t channel = 0; channel < value.words.size() && channel < colour.size(); ++channel) {
    colour[channel] = std::bit_cast<float>(value.words[channel]);
  }
  return colour;
}

std::string grouped(std::size_t count) {
  std::string text = std::to_string(count);
  for (std::ptrdiff_t place = std::ssize(text) - 3; place > 0; place -= 3)
    text.insert(static_cast<std::size_t>(place), ",");
  return text;
}

}  // namespace fragstep
