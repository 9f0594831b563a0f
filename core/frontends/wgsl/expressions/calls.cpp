#include <algorithm>
#include <utility>

#include "core/frontends/common/checking/formats.h"
#include "core/frontends/wgsl/builtins/functions.h"
#include "core/frontends/wgsl/expressions/expressions.h"
#include "core/frontends/wgsl/expressions/pointers.h"
#include "core/frontends/wgsl/types/resolve.h"
#include "core/ir/build.h"
#include "core/support/counted.h"
#include "core/support/limits.h"

namespace fragstep::wgsl {
namespace {

void noteCall(Context& context, const Function& callee, Span span) {
  Usage& usage = *context.usage;
  usage.callees.insert(&callee.usage);
  context.adopt(callee.usage.refusal);
  if (!usage.fragmentOnly) usage.fragmentOnly = callee.usage.fragmentOnly;
  usage.writesGlobals = usage.writesGlobals || callee.usage.writesGlobals;
  // The entry point's caller counts too.
  if (callee.usage.callDepth + 1 == limits::kCallDepth && usage.callDepth <= callee.usage.callDepth) {
    context.error(span, "calls are nested more than {} deep, which is the limit", limits::kCallDepth - 1);
  }
  usage.callDepth = std::max(usage.callDepth, callee.usage.callDepth + 1);
}

ir::Expr lowerCall(Context& context, const Function& callee, std::vector<Value> arguments, Span span) {
  // A pointer's place is copied as its turn comes, so a later argument that might write to the place must run first.
  const auto firstPointer =
      std::ranges::find_if(arguments, [](const Value& one) { return one.type.pointer.has_value(); });
  const bool runsArgumentsFirst =
      std::any_of(firstPointer, arguments.end(), [](const Value& one) { return hasEffects(one.expr); });
  Prelude prelude(context);
  std::vector<ir::VariableId> written;
  ir::Expr call{.kind = ir::Expr::Kind::Call, .id = callee.id, .type = callee.result.stored, .span = span};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Type type = arguments[i].type;
    ir::Expr& operand = call.operands.emplace_back(lower(context, std::move(arguments[i])));
    if (type.pointer) {
      const Accesses accesses = callee.parameters[i].throughPointer;
      context.noteAccess(ir::rootOf(operand).id, accesses);
      if (accesses.written) written.push_back(ir::rootOf(operand).id);
      if (runsArgumentsFirst) prelude.keepIndices(operand);
    } else if (runsArgumentsFirst && !type.isHandle()) {
      operand = prelude.keep(std::move(operand));
    }
  }
  std::vector<ir::Expr> refreshes = refreshPointers(context, written, callee.usage.writesGlobals, span);
  if (refreshes.empty()) return std::move(prelude).before(std::move(call));
  ir::Expr result = ir::makeBool(false, span);
  if (call.type.isVoid()) {
    prelude.add(std::move(call));
  } else {
    result = prelude.keep(std::move(call));
  }
  for (ir::Expr& refresh : refreshes) prelude.add(std::move(refresh));
  return std::move(prelude).before(std::move(result));
}

Value callFunction(Context& context, const Function& callee, const Expr& node) {
  std::vector<Value> arguments = checkArguments(context, node);
  if (callee.isEntryPoint || !node.operands[0]->operands.empty()) {
    context.error(node.span, "'{}' {}", callee.name,
                  callee.isEntryPoint ? "is an entry point, so it cannot be called" : "takes no template arguments");
    return failure(node.span);
  }
  noteCall(context, callee, node.span);
  if (arguments.size() != callee.parameters.size()) {
    context.error(node.span, "'{}' is given {}, but is declared as '{}'", callee.name,
                  counted(arguments.size(), "argument"), callee.declaration);
    return failure(node.span);
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    arguments[i] = coerce(context, std::move(arguments[i]), callee.parameters[i].type,
                          fmt::format("argument {} of '{}'", i + 1, callee.name));
  }
  if (anyFailed(arguments) || callee.result.isError() || !checkAliasing(context, callee, arguments))
    return failure(node.span);
  Value result = runtimeValue(lowerCall(context, callee, std::move(arguments), node.span));
  result.type = callee.result;
  return result;
}

// fragstep's own `printf` and `assert`.
Value checkReport(Context& context, const Expr& node) {
  const bool prints = node.token.text == "printf";
  const std::span<const Expr* const> written = std::span(node.operands).subspan(1);
  const std::size_t textAt = prints ? 0 : 1;
  const bool hasText = written.size() > textAt && written[textAt]->kind == Expr::Kind::String;
  if (prints ? !hasText : written.size() != (hasText ? 2U : 1U)) {
    context.report(node.span, prints ? "'printf' needs a format in quotes as its first argument"
                                     : "'assert' takes a condition, and perhaps a message in quotes");
    return failure(node.span);
  }
  ir::Expr report{.kind = ir::Expr::Kind::Report,
                  .report = prints ? ir::ReportKind::Print : ir::ReportKind::Assert,
                  .span = node.span,
                  .text = hasText ? textOfString(written[textAt]->token.text) : ""};
  std::vector<PrintedValue> printed;
  for (const Expr* argument : prints ? written.subspan(1) : written.first(1)) {
    Value value = concretise(context, prints ? checkValue(context, *argument) : checkCondition(context, *argument));
    if (value.failed()) return failure(node.span);
    printed.push_back({value.type.stored, value.type.name(), value.span});
    report.operands.push_back(lower(context, std::move(value)));
  }
  if (prints && !checkFormat(context, report.text, written[0]->span, printed)) return failure(node.span);
  return runtimeValue(std::move(report));
}

}  // namespace

Value checkCall(Context& context, const Expr& node, bool isStatement) {
  const WrittenName& name = node.token;
  const Symbol* declared = context.scopes.find(name.text);
  const bool constructs = declared != nullptr ? declared->kind == SymbolKind::Type : isBuiltInType(name.text);
  const std::shared_ptr<const Function> function = declared != nullptr ? declared->function : nullptr;
  if (!constructs) lookUp(context, name);
  Value result;
  if (constructs) {
    result = checkConstructor(context, node);
  } else if (function != nullptr) {
    result = callFunction(context, *function, node);
  } else if (declared == nullptr && (name.text == "printf" || name.text == "assert")) {
    result = checkReport(context, node);
  } else if (declared == nullptr && isBuiltInFunction(name.text)) {
    result = checkBuiltInCall(context, node);
  } else {
    reportMisusedName(context, name, "function");
    checkArguments(context, node);
  }
  if (result.failed()) return failure(node.span);
  if (!isStatement && result.type.isVoid()) {
    context.error(node.span, "'{}' gives no value", name.text);
    return failure(node.span);
  }
  if (isStatement && !result.type.isVoid() && (function == nullptr || function->mustUse)) {
    context.error(node.span, "the result of '{0}' must be used; to drop it, write '_ = {0}(...);'", name.text);
  }
  result.span = node.span;
  return result;
}

}  // namespace fragstep::wgsl
