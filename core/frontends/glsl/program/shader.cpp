#include "core/frontends/glsl/program/shader.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <tuple>
#include <utility>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/common/macro_notes.h"
#include "core/frontends/glsl/builtins/variables.h"
#include "core/frontends/glsl/godot/shader.h"
#include "core/frontends/glsl/parser/parse.h"
#include "core/frontends/glsl/program/declarations.h"
#include "core/frontends/glsl/program/functions.h"
#include "core/frontends/glsl/symbols/notes.h"
#include "core/ir/build.h"

namespace fragstep::check {

namespace {

Dialect dialectOf(const glsl::DialectRules& rules, const CompileRequest& request, const Preprocessed& text) {
  Dialect dialect{.rules = rules, .version = text.version, .extensions = text.extensions};
  dialect.forVertex = request.stage == ir::Stage::Vertex;
  if (rules.levels == glsl::DialectRules::Levels::SkslLevels) {
    dialect.strictEs2 = request.strictEs2;
  } else {
    dialect.offersEveryVersion = text.version.number == 0;
    dialect.waivesStrictRules = dialect.offersEveryVersion || std::ranges::any_of(request.files, &SourceFile::hidden);
  }
  return dialect;
}

ir::FunctionId findEntry(Context& context, std::string_view name) {
  const auto found = context.functions.find(name);
  if (found == context.functions.end()) return ir::kNone;
  ir::FunctionId entry = ir::kNone;
  for (const Overload& overload : found->second) {
    const ir::Function& function = context.module.functions[overload.id];
    if (overload.broken) continue;
    if (!context.dialect.rules.effectEntryPoint && (!function.parameters.empty() || !function.returnType.isVoid())) {
      context.error(overload.name, "the entry point must be declared as 'void {}()'", name);
    } else if (overload.defined && entry != ir::kNone) {
      context.error(overload.name, "there can be only one '{}'", name);
    } else if (overload.defined) {
      entry = overload.id;
    }
  }
  return entry;
}

void refuseMixedOutputs(Context& context, std::vector<ir::VariableId> outputs) {
  std::erase_if(outputs, [&](ir::VariableId id) { return !context.written.contains(id); });
  const auto isBuiltIn = [&](ir::VariableId id) { return context.module.variables[id].builtIn; };
  if (outputs.size() < 2 || std::ranges::none_of(outputs, isBuiltIn)) return;
  std::ranges::partition(outputs, isBuiltIn);
  const ir::Variable& other = context.module.variables[outputs[1]];
  context.error(other.builtIn ? context.startOfUserText() : other.span, "a shader cannot write to both '{}' and '{}'",
                context.module.variables[outputs[0]].name, other.name);
}

ir::FunctionId checkTokens(Context& context, std::span<const Token> tokens, std::string_view entry) {
  ir::Module& module = context.module;
  const auto tree = syntax::parseShader(tokens, context.dialect.rules, module.sources, context.diagnostics,
                                        context.recorder != nullptr);
  context.damaged = tree->damaged;
  context.excusedNames = std::move(tree->skippedWords);
  if (context.dialect.rules.processors) {
    context.godot = std::make_shared<GodotShader>();
    entry = context.godot->checkTree(context, *tree);
  } else {
    if (context.dialect.rules.glBuiltInVariables) declarePosition(context);
    for (const syntax::Declaration* declaration : tree->globals) {
      if (!context.shouldStop()) checkDeclaration(context, *declaration, module.initialisers);
    }
  }
  noteEndOfText(context);
  context.excusedNames.clear();
  std::ranges::move(module.initialisers, std::back_inserter(context.builtInInitialisers));
  module.initialisers = std::move(context.builtInInitialisers);
  settleImplicitArrays(context);
  const ir::FunctionId found = findEntry(context, entry);
  checkCallGraph(context, found);
  return found;
}

}  // namespace

ir::FunctionId checkFiles(Context& context, std::span<const FileId> files, std::string_view entry) {
  ir::Module& module = context.module;
  const CompileRequest& request = *context.request;
  context.recorder = request.preprocessor.recorder;
  const bool hadErrors = context.diagnostics.hasErrors();
  Preprocessed text =
      preprocess(module.sources, files, request.preprocessor, context.dialect.rules.preprocessor, context.diagnostics);
  // Stop after a failed directive, or each use of the names that the directive defines would be another error.
  if (context.diagnostics.hasErrors() && !hadErrors && context.recorder == nullptr) return ir::kNone;
  context.dialect = dialectOf(context.dialect.rules, request, text);
  const ir::FunctionId found = checkTokens(context, text.tokens, entry);
  const auto checkAgain = [&](std::span<const Token> tokens, SourceSet sources) {
    ir::Module scratch{.sources = std::move(sources)};
    Diagnostics diagnostics;
    Context again({scratch, diagnostics, &request}, context.dialect);
    checkTokens(again, tokens, entry);
    return diagnostics;
  };
  if (context.recorder == nullptr) addMacroNotes(text, module.sources, checkAgain, context.diagnostics);
  module.version = text.version;
  module.extensions = std::move(text.extensions);
  module.macros = std::move(text.macros);
  return found;
}

void collectOutputs(Context& context) {
  ir::Module& module = context.module;
  std::vector<ir::VariableId> outputs;
  for (ir::VariableId id = 0; id < module.variables.size(); ++id) {
    const ir::Variable& variable = module.variables[id];
    const bool isColour = !variable.builtIn || variable.name == "gl_FragColor" || variable.name == "gl_FragData";
    if (variable.storage == ir::Storage::Output && isColour) outputs.push_back(id);
  }
  // A file may declare one kind of output and write another.
  const auto isBuiltIn = [&](ir::VariableId id) { return module.variables[id].builtIn; };
  const bool mixed = context.dialect.waivesStrictRules || std::ranges::any_of(outputs, isBuiltIn);
  std::ranges::sort(outputs, {}, [&](ir::VariableId id) {
    const ir::Variable& variable = module.variables[id];
    return std::tuple(mixed && !context.written.contains(id), std::max(variable.location, 0), variable.location < 0,
                      id);
  });
  if (!context.dialect.waivesStrictRules) refuseMixedOutputs(context, outputs);
  int next = 0;
  for (const ir::VariableId id : outputs) {
    const ir::Variable& variable = module.variables[id];
    next = ir::addColourOutputs(module, variable.name, ir::makeVariable(module, id, variable.span),
                                variable.location >= 0 ? variable.location : next, context.interface[id].blendSource);
    if (variable.name == "gl_FragColor") module.outputs.back().everyTarget = true;
  }
  for (ir::VariableId id = 0; id < module.variables.size(); ++id) {
    const ir::Variable& variable = module.variables[id];
    if (!variable.builtIn || !variable.name.starts_with("gl_FragDepth")) continue;
    module.outputs.push_back({variable.name, ir::makeVariable(module, id, variable.span), ir::Output::Role::Depth});
  }
}

}  // namespace fragstep::check
