#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/frontends/glsl/expressions/expressions.h"
#include "core/ir/build.h"

namespace fragstep::check {

namespace {

bool dropSuffix(std::string_view& text, std::string_view lower, std::string_view upper) {
  if (!text.ends_with(lower) && !text.ends_with(upper)) return false;
  text.remove_suffix(lower.size());
  return true;
}

Value refuseNumber(Context& context, const syntax::Expr& node, std::string_view problem) {
  constexpr std::size_t kShown = 40;
  context.error(node.token.span, "'{}' {}", node.token.text.substr(0, kShown), problem);
  return failure(node.span);
}

// For a literal outside a float's range: true for an overflow, false for an underflow.
bool isHuge(std::string_view digits) {
  const std::size_t mark = std::min(digits.find_first_of("eE"), digits.size());
  std::string_view written = digits.substr(std::min(mark + 1, digits.size()));
  if (written.starts_with('+')) written.remove_prefix(1);
  int exponent = 0;
  if (std::from_chars(written.data(), written.data() + written.size(), exponent).ec == std::errc::result_out_of_range) {
    return !written.starts_with('-');
  }
  const auto point = static_cast<std::int64_t>(std::min(digits.find('.'), mark));
  return point - static_cast<std::int64_t>(digits.find_first_not_of("0.")) + exponent > 0;
}

Value checkFloat(Context& context, const syntax::Expr& node) {
  std::string_view digits = node.token.text;
  if (dropSuffix(digits, "lf", "LF")) return refuseNumber(context, node, "is a double, and doubles are not supported");
  const bool suffixed = dropSuffix(digits, "f", "F");
  float number = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (end != digits.data() + digits.size()) return refuseNumber(context, node, "is not a number");
  if (suffixed && !context.require(Feature::FloatSuffix, node.span)) return failure(node.span);
  if (problem == std::errc::result_out_of_range && isHuge(digits)) number = std::numeric_limits<float>::infinity();
  if (std::isinf(number) && context.dialect.rules.refusesInfiniteLiterals)
    return refuseNumber(context, node, "is too large for a float");
  return {.expr = ir::makeFloat(number, node.span), .constant = true};
}

Value checkInteger(Context& context, const syntax::Expr& node, bool hexadecimal) {
  std::string_view digits = node.token.text;
  bool isUnsigned = dropSuffix(digits, "u", "U");
  if (isUnsigned && !context.require(Feature::Unsigned, node.span)) return failure(node.span);
  const int base = hexadecimal ? 16 : digits.starts_with('0') ? 8 : 10;
  if (hexadecimal) digits.remove_prefix(2);
  ir::Word number = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  if (digits.empty() || end != digits.data() + digits.size()) {
    const bool decimal = !hexadecimal && digits.find_first_not_of("0123456789") == std::string_view::npos;
    return refuseNumber(context, node,
                        decimal ? "begins with 0, so it is octal and cannot hold 8 or 9" : "is not a number");
  }
  if (problem != std::errc()) return refuseNumber(context, node, "does not fit in 32 bits");
  // GLSL keeps the bits of a number too large for an int. SkSL keeps its value, and ignores the suffix.
  if (context.dialect.rules.untypedIntegerLiterals) isUnsigned = number > std::numeric_limits<std::int32_t>::max();
  const ir::Type type = ir::Type::scalar(isUnsigned ? ir::Scalar::Uint : ir::Scalar::Int);
  return {.expr = ir::makeConstant(type, {number}, node.span),
          .constant = true,
          .literal = !isUnsigned || context.dialect.rules.untypedIntegerLiterals};
}

}  // namespace

Value checkNumber(Context& context, const syntax::Expr& node) {
  const std::string_view text = node.token.text;
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  const bool isFloat =
      text.find_first_of(context.dialect.offersEveryVersion ? ".eEfF" : ".eE") != std::string_view::npos;
  return isFloat && !hexadecimal ? checkFloat(context, node) : checkInteger(context, node, hexadecimal);
}

}  // namespace fragstep::check
