#include "core/frontends/glsl/builtins/reports.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/frontends/glsl/expressions/expressions.h"

namespace fragstep::check {

namespace {

std::string textOfString(const syntax::Expr& node) {
  const std::string_view quoted = node.token.text;
  std::string text;
  for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
    const bool escaped = quoted[i] == '\\';
    const char letter = quoted[escaped ? ++i : i];
    text += escaped && letter == 'n' ? '\n' : escaped && letter == 't' ? '\t' : letter;
  }
  return text;
}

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

bool checkConversion(Context& context, const Conversion& conversion, const Value& argument, Span format) {
  const bool wantsFloat = std::string_view("fFeEgGaA").find(conversion.letter) != std::string_view::npos;
  if (!wantsFloat && std::string_view("diuxXo").find(conversion.letter) == std::string_view::npos) {
    context.error(format, "'{}' is not a conversion; use one such as '%f', '%d', '%u', '%x' or '%v3f'",
                  conversion.text);
    return false;
  }
  const ir::Type& type = argument.type();
  const bool printable = type.isScalar() || type.isVector();
  const bool isFloat = argument.scalar() == ir::Scalar::Float;
  if (printable && type.slots() == conversion.components && isFloat == wantsFloat) return true;
  const std::string size = type.isVector() ? fmt::format("v{}", type.slots()) : "";
  const char letter = isFloat ? 'f' : argument.scalar() == ir::Scalar::Uint ? 'u' : 'd';
  context.error(argument.span(), "'{}' cannot print '{}'; {}", conversion.text, context.nameOf(type),
                printable ? fmt::format("use '%{}{}'", size, letter) : "print its parts");
  return false;
}

Value makeReport(ir::ReportKind kind, std::string text, std::span<Value> operands, Span span) {
  Value report =
      combine({.kind = ir::Expr::Kind::Report, .report = kind, .span = span, .text = std::move(text)}, operands);
  report.constant = false;
  return report;
}

Value checkPrint(Context& context, const syntax::Expr& call) {
  if (call.operands.size() < 2 || call.operands[1]->kind != syntax::Expr::Kind::String) {
    context.error(call.span, "'{}' needs a format in quotes as its first argument", call.operands[0]->token.text);
    return failure(call.span);
  }
  const std::string format = textOfString(*call.operands[1]);
  const std::vector<Conversion> conversions = conversionsIn(format);
  std::vector<Value> arguments = checkArguments(context, std::span(call.operands).subspan(2));
  if (anyFailed(arguments)) return failure(call.span);
  if (conversions.size() != arguments.size()) {
    context.error(call.operands[1]->span, "the format has {} conversion{}, but is given {} value{}", conversions.size(),
                  conversions.size() == 1 ? "" : "s", arguments.size(), arguments.size() == 1 ? "" : "s");
    return failure(call.span);
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!checkConversion(context, conversions[i], arguments[i], call.operands[1]->span)) return failure(call.span);
  }
  return makeReport(ir::ReportKind::Print, format, arguments, call.span);
}

Value checkAssertion(Context& context, const syntax::Expr& call) {
  const bool hasMessage = call.operands.size() == 3 && call.operands[2]->kind == syntax::Expr::Kind::String;
  if (call.operands.size() != 2 && !hasMessage) {
    context.error(call.span, "'assert' takes a condition, and perhaps a message in quotes");
    return failure(call.span);
  }
  Value condition = checkCondition(context, *call.operands[1]);
  if (condition.failed()) return failure(call.span);
  return makeReport(ir::ReportKind::Assert, hasMessage ? textOfString(*call.operands[2]) : "", {&condition, 1},
                    call.span);
}

}  // namespace

bool isReport(std::string_view name) { return name == "printf" || name == "debugPrintfEXT" || name == "assert"; }

Value checkReport(Context& context, const syntax::Expr& call) {
  return call.operands[0]->token.text == "assert" ? checkAssertion(context, call) : checkPrint(context, call);
}

}  // namespace fragstep::check
