#include <cmath>
#include <limits>

#include "core/frontends/common/parsing/numbers.h"
#include "core/frontends/glsl/expressions/expressions.h"
#include "core/ir/build.h"

namespace fragstep::check {

namespace {

Value refuseNumber(Context& context, const syntax::Expr& node, std::string_view problem) {
  constexpr std::size_t kShown = 40;
  context.error(node.token.span, "'{}' {}", node.token.text.substr(0, kShown), problem);
  return failure(node.span);
}

Value checkFloat(Context& context, const syntax::Expr& node) {
  std::string_view digits = node.token.text;
  if (dropSuffix(digits, "lf", "LF")) return refuseNumber(context, node, "is a double, and doubles are not supported");
  const bool suffixed = dropSuffix(digits, "f", "F");
  const std::optional<float> read = readFloatLiteral(digits);
  if (!read) return refuseNumber(context, node, "is not a number");
  if (suffixed && !context.require(Feature::FloatSuffix, node.span)) return failure(node.span);
  const float number = *read;
  if (std::isinf(number) && context.dialect.rules.refusesInfiniteLiterals)
    return refuseNumber(context, node, "is too large for a float");
  return {.expr = ir::makeFloat(number, node.span), .constant = true};
}

Value checkInteger(Context& context, const syntax::Expr& node) {
  std::string_view digits = node.token.text;
  bool isUnsigned = dropSuffix(digits, "u", "U");
  if (isUnsigned && !context.require(Feature::Unsigned, node.span)) return failure(node.span);
  const IntegerLiteral read = readIntegerLiteral(digits, 32);
  if (!read.problem.empty()) return refuseNumber(context, node, read.problem);
  const auto number = static_cast<ir::Word>(read.value);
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
  const bool isFloat =
      text.find_first_of(context.dialect.offersEveryVersion ? ".eEfF" : ".eE") != std::string_view::npos;
  return isFloat && !isHexadecimal(text) ? checkFloat(context, node) : checkInteger(context, node);
}

}  // namespace fragstep::check
