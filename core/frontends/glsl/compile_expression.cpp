#include <algorithm>
#include <ranges>
#include <utility>

#include "core/frontends/common/checking/watches.h"
#include "core/frontends/glsl/compile.h"
#include "core/frontends/glsl/expressions/expressions.h"
#include "core/frontends/glsl/parser/parse.h"
#include "core/frontends/glsl/symbols/notes.h"

namespace fragstep::glsl {

namespace {

// The file of the innermost variable, which tells an SkSL child's frame from its parent's.
FileId fileOfFrame(const ir::Module& module, std::span<const ir::VariableId> visible) {
  for (const ir::VariableId id : std::views::reverse(visible)) {
    if (module.variables[id].function != ir::kNone) return module.variables[id].span.file;
  }
  return 0;
}

void declareVisibleNames(check::Context& context, std::span<const ir::VariableId> visible) {
  const ir::Module& module = context.module;
  const bool perFile = context.dialect.rules.childEffects;
  const FileId frame = fileOfFrame(module, visible);
  for (const ir::Type& type : module.structs) {
    context.scopes.add(type.name(), {.kind = check::Symbol::Kind::Type, .type = type});
  }
  for (ir::FunctionId id = 0; id < module.functions.size(); ++id) {
    const ir::Function& function = module.functions[id];
    if (perFile && function.span.file != frame) continue;
    // A function without a body is a prototype, or was inlined everywhere by another compiler.
    if (!function.body.empty()) context.functions[function.name].push_back({.id = id, .name = function.span});
  }
  for (const ir::VariableId id : visible) {
    if (module.variables[id].function == ir::kNone) context.scopes.add(module.variables[id].name, {.id = id});
  }
  // Inside a child, its global `child.gain` is plain `gain`.
  for (const ir::VariableId id : visible) {
    const ir::Variable& variable = module.variables[id];
    if (variable.function != ir::kNone) {
      context.scopes.add(variable.name, {.id = id});
    } else if (perFile && variable.span.file == frame) {
      context.scopes.add(std::string_view(variable.name).substr(variable.name.rfind('.') + 1), {.id = id});
    }
  }
}

bool checkAvailable(check::Context& context, const ir::Expr& expr) {
  if (expr.kind == ir::Expr::Kind::Variable && context.module.variables[expr.id].optimisedAway) {
    context.error(expr.span, "'{}' was optimised away by the compiler that made this module",
                  context.module.variables[expr.id].name);
    return false;
  }
  return std::ranges::all_of(expr.operands, [&](const ir::Expr& operand) { return checkAvailable(context, operand); });
}

check::Dialect watchDialect(const DialectRules& rules, ir::Stage stage) {
  check::Dialect dialect{.rules = rules, .offersEveryVersion = true, .waivesStrictRules = true};
  dialect.forVertex = stage == ir::Stage::Vertex;
  return dialect;
}

}  // namespace

void recordWatch(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                 const DialectRules& rules, SymbolRecorder& recorder) {
  Diagnostics diagnostics;
  const FileId file = addWatchText(module, text);
  const Preprocessed tokens = preprocessExpression(module.sources, file, module.macros, diagnostics, &recorder);
  const auto tree = syntax::parseExpression(tokens.tokens, rules, module.sources, diagnostics, true);
  check::Context context({module, diagnostics, nullptr, &recorder}, watchDialect(rules, module.stage));
  declareVisibleNames(context, visible);
  if (tree->expression != nullptr) check::checkExpression(context, *tree->expression);
  check::noteEndOfText(context);
}

std::optional<ir::Expr> compileWatch(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                                     const DialectRules& rules, Diagnostics& diagnostics) {
  const std::size_t earlier = diagnostics.all().size();
  const auto failed = [&] { return hasErrorsSince(diagnostics, earlier); };
  const FileId file = addWatchText(module, text);
  const Preprocessed tokens = preprocessExpression(module.sources, file, module.macros, diagnostics);
  if (failed()) return std::nullopt;
  const auto tree = syntax::parseExpression(tokens.tokens, rules, module.sources, diagnostics);
  if (tree->expression == nullptr) return std::nullopt;
  check::Context context({module, diagnostics}, watchDialect(rules, module.stage));
  declareVisibleNames(context, visible);
  check::Value value = check::checkExpression(context, *tree->expression);
  if (value.failed() || failed() || !checkAvailable(context, value.expr)) return std::nullopt;
  return std::move(value.expr);
}

}  // namespace fragstep::glsl
