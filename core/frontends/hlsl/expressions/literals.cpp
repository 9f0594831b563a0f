#include <algorithm>
#include <limits>
#include <optional>

#include "core/frontends/common/parsing/numbers.h"
#include "core/frontends/hlsl/expressions/expressions.h"

namespace fragstep::hlsl {
namespace {

Value integerLiteral(Context& context, const syntax::Name& number, std::string_view digits) {
  if (dropSuffix(digits, "ll", "LL") || dropSuffix(digits, "llu", "LLU")) {
    context.refuseFeature(number.span, number.text, "64-bit types are");
    return failure(number.span);
  }
  const bool isLong = dropSuffix(digits, "l", "L");
  const bool isUnsigned = dropSuffix(digits, "u", "U");
  if (!isLong) dropSuffix(digits, "l", "L");
  const IntegerLiteral read = readIntegerLiteral(digits, 32);
  if (!read.problem.empty()) {
    context.error(number.span, "'{}' {}", number.text, read.problem);
    return failure(number.span);
  }
  const bool fitsInt = read.value <= static_cast<std::uint64_t>(std::numeric_limits<std::int32_t>::max());
  const ir::Type type = numbers(isUnsigned || !fitsInt ? ir::Scalar::Uint : ir::Scalar::Int);
  return {.expr = ir::makeConstant(type, {static_cast<ir::Word>(read.value)}, number.span),
          .constant = true,
          .literal = !isUnsigned};
}

Value floatLiteral(Context& context, const syntax::Name& number) {
  std::string_view digits = number.text;
  if (dropSuffix(digits, "l", "L")) {
    context.refuseFeature(number.span, number.text, "64-bit types are");
    return failure(number.span);
  }
  const bool isHalf = dropSuffix(digits, "h", "H");
  const bool hasSuffix = isHalf || dropSuffix(digits, "f", "F");
  const std::optional<float> read = readFloatLiteral(digits);
  if (!read) {
    context.error(number.span, "'{}' is not a number", number.text);
    return failure(number.span);
  }
  Value value{.expr = ir::makeFloat(*read, number.span), .constant = true, .literal = !hasSuffix};
  value.expr.type = Numeric{ir::Scalar::Float, isHalf ? Width::Half : Width::Plain}.type();
  return value;
}

}  // namespace

Value checkNumber(Context& context, const syntax::Name& number) {
  const std::string_view text = number.text;
  if (text == syntax::kInfinityLiteral) {
    Value infinity{.expr = ir::makeFloat(std::numeric_limits<float>::infinity(), number.span), .constant = true};
    infinity.expr.type = numbers(ir::Scalar::Float);
    return infinity;
  }
  // The lexer takes the swizzle of `1.xxx` for part of the number.
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string_view swizzle = text.substr(std::min(point + 1, text.size()));
  const auto repeats = [&](char letter) { return swizzle.find_first_not_of(letter) == std::string_view::npos; };
  if (!swizzle.empty() && swizzle.size() <= 4 && (repeats('x') || repeats('r'))) {
    Value value = integerLiteral(context, number, text.substr(0, point));
    if (value.failed()) return value;
    value.expr.words.resize(swizzle.size(), ir::Word{value.expr.words.front()});
    value.expr.type = value.numeric().singleOrVector(static_cast<int>(swizzle.size())).type();
    return value;
  }
  const bool isFloat = !isHexadecimal(text) && text.find_first_of(".eEfFhH") != std::string_view::npos;
  return isFloat ? floatLiteral(context, number) : integerLiteral(context, number, text);
}

}  // namespace fragstep::hlsl
