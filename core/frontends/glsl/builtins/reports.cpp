#include "core/frontends/glsl/builtins/reports.h"

#include <string>
#include <utility>
#include <vector>

#include "core/frontends/common/checking/formats.h"
#include "core/frontends/glsl/expressions/expressions.h"

namespace fragstep::check {

namespace {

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
  const std::string format = textOfString(call.operands[1]->token.text);
  std::vector<Value> arguments = checkArguments(context, std::span(call.operands).subspan(2));
  if (anyFailed(arguments)) return failure(call.span);
  std::vector<PrintedValue> printed;
  printed.reserve(arguments.size());
  for (const Value& value : arguments) printed.push_back({value.type(), context.nameOf(value.type()), value.span()});
  if (!checkFormat(context, format, call.operands[1]->span, printed)) return failure(call.span);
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
  return makeReport(ir::ReportKind::Assert, hasMessage ? textOfString(call.operands[2]->token.text) : "",
                    {&condition, 1}, call.span);
}

}  // namespace

bool isReport(std::string_view name) { return name == "printf" || name == "debugPrintfEXT" || name == "assert"; }

Value checkReport(Context& context, const syntax::Expr& call) {
  return call.operands[0]->token.text == "assert" ? checkAssertion(context, call) : checkPrint(context, call);
}

}  // namespace fragstep::check
