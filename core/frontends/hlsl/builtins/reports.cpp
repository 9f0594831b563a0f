// The built-ins that give no value: `printf`, `assert` and `clip`.

#include <string>
#include <utility>
#include <vector>

#include "core/frontends/common/checking/formats.h"
#include "core/frontends/common/checking/notes.h"
#include "core/frontends/hlsl/builtins/intrinsics.h"
#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/frontends/hlsl/expressions/expressions.h"

namespace fragstep::hlsl {
namespace {

bool namesBuiltIn(Context& context, const syntax::Path& callee, std::string_view name) {
  return callee.name.text == name && callee.isPlain() &&
         context.findFunctions(context.spacesToSearch(false, {}), name) == nullptr;
}

Nodes noteAndListArguments(Context& context, const syntax::Expr& call) {
  const syntax::Name& name = call.operands[0]->path->name;
  notes::useOfBuiltIn(context, name, [&] { return describeIntrinsic(name.text); });
  return Nodes(call.operands).subspan(1);
}

std::string joinedString(const syntax::Expr& node) {
  std::string text = textOfString(node.token.text);
  for (const syntax::Expr* next : node.operands) text += textOfString(next->token.text);
  return text;
}

}  // namespace

bool isReport(Context& context, const syntax::Path& callee) {
  return namesBuiltIn(context, callee, "printf") || namesBuiltIn(context, callee, "assert");
}

Value checkReport(Context& context, const syntax::Expr& call) {
  const Nodes nodes = noteAndListArguments(context, call);
  const auto isString = [&](std::size_t index) {
    return index < nodes.size() && nodes[index]->kind == syntax::Expr::Kind::String;
  };
  ir::Expr report{.kind = ir::Expr::Kind::Report, .span = call.span};
  std::vector<Value> values;
  if (call.operands[0]->path->name.text == "assert") {
    if (nodes.size() != (isString(1) ? 2U : 1U)) {
      context.report(call.span, "'assert' takes a condition, and perhaps a message in quotes");
      return failure(call.span);
    }
    report.report = ir::ReportKind::Assert;
    if (isString(1)) report.text = joinedString(*nodes[1]);
    values.push_back(checkCondition(context, *nodes[0]));
  } else if (isString(0)) {
    report.text = joinedString(*nodes[0]);
    values = checkEach(context, nodes.subspan(1));
    std::vector<PrintedValue> printed;
    for (const Value& value : values) printed.push_back({value.type(), nameOf(value.type()), value.span()});
    if (anyFailed(values) || !checkFormat(context, report.text, nodes[0]->span, printed)) return failure(call.span);
  } else {
    context.report(call.span, "'printf' needs a format in quotes as its first argument");
    return failure(call.span);
  }
  if (anyFailed(values)) return failure(call.span);
  for (Value& value : values) report.operands.push_back(std::move(value.expr));
  return {.expr = std::move(report), .effects = true};
}

bool isClip(Context& context, const syntax::Expr& node) {
  return node.kind == syntax::Expr::Kind::Call && node.operands[0]->kind == syntax::Expr::Kind::Path &&
         namesBuiltIn(context, *node.operands[0]->path, "clip");
}

Value checkClip(Context& context, const syntax::Expr& call) {
  std::vector<Value> arguments = checkEach(context, noteAndListArguments(context, call));
  if (arguments.size() != 1) context.error(call.span, "'clip' takes one argument, but is given {}", arguments.size());
  if (arguments.size() != 1 || !requireNumeric(context, arguments[0], "clip") ||
      !context.requireFragment("clip", call.span)) {
    return failure(call.span);
  }
  const Maker make{call.span};
  const int count = arguments[0].numeric().count();
  convertScalars(context, arguments[0], ir::Scalar::Float);
  ir::Expr below = make.apply(Intrinsic::Less, numbers(ir::Scalar::Bool, count),
                              make.run(std::move(arguments[0].expr), 0, count), make.real(0));
  return {count == 1 ? std::move(below) : make.apply(Intrinsic::Any, numbers(ir::Scalar::Bool), std::move(below))};
}

}  // namespace fragstep::hlsl
