#include "interpreter/debugger/assist/expression_scope.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/frontends/symbol_queries.h"
#include "core/support/typed_text.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/debugger/line_map.h"
#include "interpreter/trace/replay/expression_uses.h"
#include "interpreter/trace/replay/variables.h"

namespace fragstep {
namespace {

using Visible = std::vector<ir::VariableId>;

// All that an expression can name. The statements, which are most of a module, are left out.
ir::Module namesOf(const ir::Module& module) {
  ir::Module names{
      .sources = module.sources, .language = module.language, .version = module.version, .stage = module.stage};
  names.variables = module.variables;
  names.structs = module.structs;
  names.aliases = module.aliases;
  names.extensions = module.extensions;
  names.macros = module.macros;
  names.declarations = module.declarations;
  for (const ir::Function& one : module.functions) {
    names.functions.push_back({one.name, one.declaration, one.returnType, one.parameters, one.result, one.span,
                               one.hidden, ir::Block(one.body.empty() || one.hidden ? 0 : 1)});
  }
  return names;
}

Visible globalsOf(const ir::Module& module) {
  Visible globals;
  for (ir::VariableId id = 0; id < module.variables.size(); ++id) {
    if (!module.variables[id].hidden && !ir::belongsToAFunction(module.variables[id].storage)) globals.push_back(id);
  }
  return globals;
}

// Finds what is visible at each statement that starts within `line`.
struct StatementFinder {
  const ir::Module& module;
  Span line;
  Visible visible;
  std::vector<Visible> found;

  void search(const ir::Block& block) {
    const std::size_t outer = visible.size();
    for (const ir::Stmt& stmt : block) {
      const bool onLine = line.contains({stmt.span.file, stmt.span.begin, stmt.span.begin});
      if (stmt.kind == ir::Stmt::Kind::Step && onLine && (found.empty() || found.back() != visible))
        found.push_back(visible);
      if (stmt.kind == ir::Stmt::Kind::Declare && !module.variables[stmt.id].hidden) visible.push_back(stmt.id);
      search(stmt.body);
      search(stmt.other);
    }
    visible.resize(outer);
  }

  void search(ir::FunctionId id) {
    const ir::Function& function = module.functions[id];
    const std::size_t outer = visible.size();
    visible.insert(visible.end(), function.parameters.begin(), function.parameters.end());
    // Another compiler's module does not declare its locals.
    for (ir::VariableId local = 0; traitsOf(module.language).machineLevel && local < module.variables.size(); ++local) {
      const ir::Variable& variable = module.variables[local];
      const bool reaches =
          !variable.scope.valid() || (variable.scope.begin <= line.end && line.begin < variable.scope.end);
      if (ir::belongsToAFunction(variable.storage) && !variable.hidden && reaches) visible.push_back(local);
    }
    search(function.body);
    visible.resize(outer);
  }
};

std::vector<Visible> statementsOn(const ir::Module& module, const Debugger& debugger, const std::string& name,
                                  int line) {
  StatementFinder finder{module, {}, globalsOf(module)};
  for (FileId file = 0; file < module.sources.size(); ++file) {
    const SourceFile& source = module.sources.file(file);
    if (source.name != name) continue;
    const std::string* newest = debugger.breakpoints().textOf(name);
    const int compiled = newest != nullptr && *newest != source.text ? LineMap(*newest, source.text).map(line) : line;
    finder.line = module.sources.lineSpan(file, codeLineFrom(debugger.program().codeLines(), name, compiled));
    for (ir::FunctionId id = 0; finder.line.valid() && id < module.functions.size(); ++id) finder.search(id);
  }
  return std::move(finder.found);
}

std::string problemOfExpression(ir::Module& module, const Visible& visible, std::string_view text, bool needsBool) {
  Diagnostics diagnostics;
  const std::optional<ir::Expr> expr = compileExpression(module, text, visible, diagnostics);
  const auto error = std::ranges::find(diagnostics.all(), Severity::Error, &Diagnostic::severity);
  if (error != diagnostics.all().end()) return error->message;
  if (!expr) return "this is not an expression";
  for (const ir::VariableId id : usesOf(*expr, module).own.assigned) {
    const ir::Variable& variable = module.variables[id];
    if (!variable.hidden) return fmt::format("this assigns to '{}'; to compare, write ==", variable.name);
  }
  if (!needsBool || expr->type == ir::Type::scalar(ir::Scalar::Bool)) return "";
  return fmt::format("a condition must be 'bool', but this is '{}'", frontEndOf(module.language).typeName(expr->type));
}

}  // namespace

std::optional<ExpressionScope> ExpressionScope::ofLine(const Debugger& debugger, const std::string& file, int line) {
  if (!debugger.program().player()) return std::nullopt;
  ExpressionScope scope;
  const auto add = [&](const ir::Module& module) {
    std::vector<Visible> statements = statementsOn(module, debugger, file, line);
    if (!statements.empty()) scope.places_.push_back({namesOf(module), std::move(statements)});
  };
  for (const CompiledPass& pass : debugger.program().player()->compiled()->passes) {
    if (pass.vertex) add(*pass.vertex->module);
    add(*pass.module);
  }
  if (scope.places_.empty()) return std::nullopt;
  return scope;
}

ExpressionScope ExpressionScope::ofFrame(const DebugSession& session, int lane, int frame) {
  const Trace& trace = session.trace();
  ir::Module module = session.run() != nullptr ? namesOf(*session.run()->program->module)
                                               : ir::Module{.language = trace.language, .variables = trace.variables};
  for (ir::Variable& variable : module.variables) {
    if (session.run() == nullptr) variable.span = {};
  }
  ExpressionScope scope;
  scope.places_.push_back({std::move(module), {visibleVariables(session.cursor().replay(), lane, frame)}});
  return scope;
}

std::optional<ExpressionScope> ExpressionScope::ofWatches(const Debugger& debugger) {
  if (const DebugSession* session = debugger.session())
    return ofFrame(*session, session->cursor().lane(), session->cursor().frame());
  if (!debugger.program().player()) return std::nullopt;
  const ir::Module& module = *debugger.program().player()->pass(debugger.program().run().pass).module;
  ExpressionScope scope;
  scope.places_.push_back({namesOf(module), {globalsOf(module)}});
  return scope;
}

// On the line `for (int i = 0; i < 9; i++)`, `i` is fine although the first statement does not see it.
std::string ExpressionScope::check(std::string_view text, Need need) {
  std::string problem;
  for (Place& place : places_) {
    for (const Visible& visible : place.statements) {
      problem = problemOfExpression(place.module, visible, text, need == Need::Bool);
      if (problem.empty()) return problem;
    }
  }
  return problem;
}

std::string ExpressionScope::checkCondition(std::string_view text) {
  return trimmed(text).empty() ? "" : check(text, Need::Bool);
}

std::string ExpressionScope::checkLogMessage(std::string_view text) {
  for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) return "this '{' has no '}', so what follows is logged as it stands";
    const std::string_view expression = text.substr(open + 1, close - open - 1);
    const std::string problem = trimmed(expression).empty() ? "there is no expression" : check(expression, Need::Value);
    if (!problem.empty()) return fmt::format("in {{{}}}: {}", expression, problem);
    text.remove_prefix(close + 1);
  }
  return "";
}

Suggestions ExpressionScope::suggest(std::string_view before) {
  Place& place = places_.back();
  return suggestInExpression(place.module, *std::ranges::max_element(place.statements, {}, std::ranges::size), before);
}

std::string checkHitCount(std::string_view text) {
  return text.empty() || HitRule::parse(text) ? "" : "a hit count is a number, alone or after ==, >, >=, <, <= or %";
}

}  // namespace fragstep
