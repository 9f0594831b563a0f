#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/frontends/common/checking/call_graph.h"
#include "core/frontends/common/checking/watches.h"
#include "core/frontends/hlsl/compile.h"
#include "core/frontends/hlsl/expressions/expressions.h"
#include "core/frontends/hlsl/parser/parser.h"
#include "core/frontends/hlsl/program/declarations.h"
#include "core/frontends/hlsl/symbols/listing.h"
#include "core/ir/build.h"

namespace fragstep::hlsl {
namespace {

// Lets `id`, which is called `owner::name`, be written as `name`. If the paused function may not be its owner, a
// global of that name is a second meaning.
void addShortName(Context& context, ir::VariableId id, bool isOwnerPaused) {
  const SpaceId root = 0;
  const std::string& name = context.module.variables[id].name;
  const std::string own = name.substr(name.rfind(':') + 1);
  Symbol symbol{.id = id};
  if (context.here.locals.find(own) != nullptr || (!isOwnerPaused && context.findSymbol({&root, 1}, own) != nullptr)) {
    const std::string message = fmt::format("more than one variable is called '{}'; write one such as '{}'", own, name);
    symbol = {.kind = Symbol::Kind::Broken, .refusal = Refusal{{}, message}};
  }
  context.here.locals.add(own, std::move(symbol));
}

// Without a visible parameter or local to tell the paused function, that may be any function without parameters.
void addStatics(Context& context, ir::FunctionId frame) {
  for (ir::FunctionId owner = 0; owner < context.declared.functions.size(); ++owner) {
    const bool mayBePaused = frame == ir::kNone ? context.module.functions[owner].parameters.empty() : owner == frame;
    for (const ir::VariableId id : context.declared.functions[owner].statics) {
      context.here.locals.add(context.module.variables[id].name, {.id = id});
      if (mayBePaused) addShortName(context, id, owner == frame);
    }
  }
}

// A saved trace has variables, but no declarations.
void addTracedGlobals(Context& context, std::span<const ir::VariableId> visible) {
  const std::vector<ir::Variable>& variables = context.module.variables;
  std::vector<ir::VariableId> qualified;
  for (const ir::VariableId id : visible) {
    if (ir::belongsToAFunction(variables[id].storage)) continue;
    if (variables[id].name.find(':') != std::string::npos) {
      qualified.push_back(id);
    } else {
      context.space().symbols[variables[id].name] = {.id = id};
    }
  }
  for (const ir::VariableId id : qualified) {
    context.here.locals.add(variables[id].name, {.id = id});
    addShortName(context, id, false);
  }
}

void enterFrame(Context& context, std::span<const ir::VariableId> visible) {
  const std::vector<ir::Variable>& variables = context.module.variables;
  const std::deque<FunctionFacts>& functions = context.declared.functions;
  ir::FunctionId frame = ir::kNone;
  for (const ir::VariableId id : visible) {
    if (variables[id].function < functions.size()) frame = variables[id].function;
  }
  if (frame != ir::kNone) context.here.space = functions[frame].space;
  if (context.module.declarations == nullptr) addTracedGlobals(context, visible);
  addStatics(context, frame);
  for (const ir::VariableId id : visible) {
    const ir::Variable& variable = variables[id];
    if (variable.name == "this" && variable.type.isStruct()) context.here.self = id;
    // The `uv` of an input's expression is hidden, and no declaration names it.
    if (ir::belongsToAFunction(variable.storage) || variable.hidden) context.here.locals.add(variable.name, {.id = id});
  }
}

// An input's expression runs before the shader does, so it sees the shader's constants but no other `static`.
void requireVisible(Context& context, ir::Expr& expr, const std::unordered_set<ir::VariableId>& visible) {
  for (ir::Expr& operand : expr.operands) requireVisible(context, operand, visible);
  if (expr.kind != ir::Expr::Kind::Variable || visible.contains(expr.id)) return;
  const ir::Variable& variable = context.module.variables[expr.id];
  if (variable.storage != ir::Storage::Global || variable.hidden) return;
  if (variable.knownValue.empty()) return context.error(expr.span, "'{}' has no value here", variable.name);
  expr = ir::makeConstant(expr.type, variable.knownValue, expr.span);
}

void tellParserOfNames(const Context& context, syntax::Parser& parser) {
  for (const Space& space : context.declared.spaces) {
    for (const auto& [name, symbol] : space.symbols) {
      const bool isTemplate =
          symbol.kind == Symbol::Kind::StructTemplate || (symbol.isStructName && symbol.id != ir::kNone);
      parser.assume(name, isTemplate || symbol.kind == Symbol::Kind::Type, isTemplate);
    }
    for (const auto& [name, functions] : space.functions) {
      if (!functions.templates.empty()) parser.assume(name, false, true);
    }
  }
  for (const std::string_view name : context.here.locals.names()) parser.assume(name, false);
}

}  // namespace

std::optional<ir::Expr> compileWatch(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                                     Diagnostics& diagnostics, SymbolRecorder* recorder) {
  const std::size_t earlier = diagnostics.all().size();
  const Preprocessed tokens =
      preprocessExpression(module.sources, addWatchText(module, text), module.macros, diagnostics, recorder);
  if (hasErrorsSince(diagnostics, earlier) && recorder == nullptr) return std::nullopt;
  Context context{{.module = module, .diagnostics = diagnostics, .recorder = recorder}};
  if (module.declarations != nullptr) {
    context.declared = *static_cast<const Declarations*>(module.declarations.get());
  } else {
    context.declared.text = std::make_shared<ParsedText>();
  }
  enterFrame(context, visible);
  syntax::Tree tree;
  syntax::Parser parser(tokens.tokens, module.sources, diagnostics, tree, recorder != nullptr);
  tellParserOfNames(context, parser);
  parser.readLoneExpression();
  Value value = tree.expression != nullptr ? checkExpression(context, *tree.expression) : failure({});
  noteEndOfText(context);
  if (recorder != nullptr) return std::nullopt;

  requireVisible(context, value.expr, {visible.begin(), visible.end()});
  checkWaitingBodies(context);
  checkCalls(context, {}, ir::kNone);
  std::vector<ir::FunctionId> callees;
  for (const CallSite& call : context.calls) callees.push_back(call.callee);
  reportRefusals(context, std::move(callees));
  if (value.failed() || hasErrorsSince(diagnostics, earlier)) return std::nullopt;
  return std::move(value.expr);
}

}  // namespace fragstep::hlsl
