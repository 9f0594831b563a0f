#include "core/frontends/wgsl/compile.h"

#include <algorithm>
#include <memory>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/frontends/common/checking/entry_interface.h"
#include "core/frontends/common/checking/watches.h"
#include "core/frontends/common/symbol_recorder.h"
#include "core/frontends/wgsl/expressions/expressions.h"
#include "core/frontends/wgsl/program/functions.h"
#include "core/frontends/wgsl/program/order.h"
#include "core/frontends/wgsl/program/variables.h"
#include "core/frontends/wgsl/symbols/listing.h"
#include "core/frontends/wgsl/syntax/parser.h"
#include "core/frontends/wgsl/types/layout.h"
#include "core/frontends/wgsl/types/resolve.h"
#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

TokenList readTokens(Context& context, std::span<const FileId> files) {
  TokenList list = tokenise(context.module.sources, files, context.diagnostics);
  if (context.recorder != nullptr && context.recorder->caret) {
    const auto caret = std::ranges::find(list.tokens, kCaretWord, &Token::text);
    if (caret != list.tokens.end()) context.recorder->caret->span = caret->span;
  }
  return list;
}

// The text is cut off at the caret, but in WGSL what is declared further on is in scope too.
void prepareForCaret(Context& context, Tree& tree, Tree& whole) {
  SymbolRecorder::Caret& caret = *context.recorder->caret;
  caret.atNewName =
      std::ranges::any_of(tree.declarations, [](const Declaration& one) { return one.name.text == kCaretWord; });
  SourceSet& sources = context.module.sources;
  const FileId file = sources.add({.name = "whole text", .text = caret.wholeCode, .hidden = true});
  Diagnostics ignored;
  Parser(tokenise(sources, {&file, 1}, ignored), sources, ignored, whole, true).readShader();
  std::unordered_set<std::string_view> declared;
  for (const Declaration* global : tree.globals) declared.insert(global->name.text);
  // They go first, so that they are in scope at the caret though nothing names them.
  std::erase_if(whole.globals, [&](const Declaration* global) { return declared.contains(global->name.text); });
  tree.globals.insert(tree.globals.begin(), whole.globals.begin(), whole.globals.end());
}

Symbol checkGlobal(Context& context, const Declaration& declaration) {
  using enum Declaration::Kind;
  if (declaration.kind == Struct) return {.kind = SymbolKind::Type, .value = {checkStruct(context, declaration)}};
  if (declaration.kind == Alias) return {.kind = SymbolKind::Type, .value = {resolveType(context, *declaration.type)}};
  if (declaration.kind != Assertion) return checkVariable(context, declaration, context.module.initialisers);
  checkAssertion(context, declaration);
  return {};
}

void checkGlobals(Context& context, const Tree& tree) {
  const Declaration* entry = chooseEntryPoint(context, tree.globals);
  Heading entryHeading;
  std::shared_ptr<const Function> entryFunction;
  for (const Declaration* global : inDependencyOrder(context, tree.globals)) {
    if (context.mustStop()) return;
    Usage usage;
    context.usage = &usage;
    Heading heading;
    const std::size_t initialisers = context.module.initialisers.size();
    Symbol symbol = global->kind == Declaration::Kind::Function
                        ? checkFunction(context, *global, global == entry, heading)
                        : checkGlobal(context, *global);
    symbol.refusal = usage.refusal;
    // What was refused has no value.
    for (ir::Stmt& stmt : std::span(context.module.initialisers).subspan(initialisers)) {
      if (usage.refusal) stmt.value.reset();
    }
    if (global == entry) {
      entryHeading = std::move(heading);
      entryFunction = symbol.function;
    }
    context.declare(global->name, std::move(symbol));
    context.usage = nullptr;
  }
  if (entryFunction == nullptr) return;
  if (const std::optional<Refusal>& refusal = entryFunction->usage.refusal)
    context.report(refusal->span, refusal->message);
  if (!context.diagnostics.hasErrors()) connectEntryPoint(context, *entry, entryHeading, *entryFunction);
}

// All that is known of a variable in a trace file, and all that needs to be known of most locals.
Symbol symbolOf(const ir::Module& module, ir::VariableId id) {
  const ir::Variable& variable = module.variables[id];
  Symbol symbol{.kind = SymbolKind::Parameter, .value = runtimeValue(ir::makeVariable(module, id))};
  if (variable.storage != ir::Storage::Parameter)
    symbol = {SymbolKind::Variable, variable.readOnly ? "let" : "var", {}, symbol.value};
  if (!variable.readOnly && !variable.type.isOpaque()) symbol.value.reference = Memory{};
  return symbol;
}

void declareVisibleNames(Context& context, std::span<const ir::VariableId> visible) {
  const ir::Module& module = context.module;
  const auto* kept = static_cast<const Declarations*>(module.declarations.get());
  if (kept != nullptr) {
    for (const auto& [name, symbol] : kept->globals) context.scopes.add(name, symbol);
  }
  for (const ir::VariableId id : visible) {
    const ir::Variable& variable = module.variables[id];
    // A hidden global is one that the caller offers, such as the `uv` of an input's value.
    const bool isGlobal = variable.function == ir::kNone;
    if (variable.hidden ? !isGlobal : isGlobal && kept != nullptr && kept->globals.contains(variable.name)) continue;
    context.scopes.add(variable.name,
                       kept != nullptr && kept->locals.contains(id) ? kept->locals.at(id) : symbolOf(module, id));
  }
}

}  // namespace

CompileResult compileShader(const CompileRequest& request) {
  CompileResult result;
  ir::Module& module = result.module;
  beginDirect3dModule(module, request);
  module.clampsIndicesAsUnsigned = true;
  std::vector<FileId> files;
  for (const SourceFile& file : request.files) files.push_back(module.sources.add(file));
  Context context{{.module = module,
                   .diagnostics = result.diagnostics,
                   .request = &request,
                   .recorder = request.preprocessor.recorder}};

  Tree tree;
  Tree whole;
  const TokenList tokens = readTokens(context, files);
  tree.damaged = result.diagnostics.hasErrors();
  Parser(tokens, module.sources, result.diagnostics, tree, context.recorder != nullptr).readShader();
  if (context.recorder != nullptr && context.recorder->caret) prepareForCaret(context, tree, whole);
  context.damaged = tree.damaged;
  context.excusedNames = std::move(tree.skippedWords);

  checkDirectives(context, tree.directives);
  checkGlobals(context, tree);
  noteEndOfText(context);
  module.declarations = std::make_shared<const Declarations>(std::move(context.declarations));
  putInTextOrder(result.diagnostics);
  return result;
}

std::optional<ir::Expr> compileWatch(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                                     Diagnostics& diagnostics, SymbolRecorder* recorder) {
  const std::size_t earlier = diagnostics.all().size();
  Usage usage;
  Context context{{.module = module, .diagnostics = diagnostics, .recorder = recorder}};
  context.usage = &usage;
  const FileId file = addWatchText(module, text);
  Tree tree;
  Parser(readTokens(context, {&file, 1}), module.sources, diagnostics, tree, recorder != nullptr).readLoneExpression();
  declareVisibleNames(context, visible);
  Value value = tree.expression != nullptr ? checkExpression(context, *tree.expression) : Value{};
  noteEndOfText(context);
  // A pointer is shown as what it points to, and a whole buffer can be shown though no shader may read one.
  ir::Expr expr = lower(context, std::move(value));
  if (module.stage != ir::Stage::Fragment) context.adopt(usage.fragmentOnly);
  if (usage.refusal) diagnostics.error(usage.refusal->span, usage.refusal->message);
  if (expr.type.isError() || hasErrorsSince(diagnostics, earlier)) return std::nullopt;
  return expr;
}

}  // namespace fragstep::wgsl
