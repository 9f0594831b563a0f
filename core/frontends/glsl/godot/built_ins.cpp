#include "core/frontends/glsl/godot/built_ins.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/glsl/expressions/expressions.h"
#include "core/frontends/glsl/godot/hints.h"
#include "core/frontends/glsl/godot/words.h"
#include "core/frontends/glsl/parser/parse.h"
#include "core/frontends/glsl/program/names.h"
#include "core/frontends/glsl/program/ports.h"
#include "core/frontends/glsl/program/types.h"
#include "core/ir/build.h"
#include "core/ir/constant.h"
#include "core/support/text.h"

namespace fragstep::check::godot {
namespace {

bool hintLists(const syntax::Declarator& declarator, std::string_view hintName, std::string_view function) {
  const syntax::Hint* hint = findHint(declarator, hintName);
  const auto isFunction = [&](const syntax::Expr* argument) { return argument->token.text == function; };
  return hint != nullptr && std::ranges::any_of(hint->arguments, isFunction);
}

bool isEverywhere(const syntax::Declarator& declarator) { return findHint(declarator, "everywhere") != nullptr; }

bool isSeenIn(const syntax::Declarator& declarator, std::string_view function) {
  return hintLists(declarator, "in", function) || hintLists(declarator, "inout", function);
}

bool isOfStage(const syntax::Declarator& declarator, bool forVertex) {
  if (isEverywhere(declarator)) return true;
  return forVertex ? isSeenIn(declarator, "vertex") : isSeenIn(declarator, "fragment") || isSeenIn(declarator, "light");
}

PreprocessorOptions macrosFor(const Outline& outline, bool forVertex) {
  PreprocessorOptions options;
  const auto define = [&](std::string_view prefix, std::string_view word) {
    options.defines.emplace_back(fmt::format("{}{}", prefix, word), "1");
  };
  define("TYPE_", outline.spatial ? "spatial" : "canvas_item");
  define("STAGE_", forVertex ? "vertex" : "fragment");
  if (outline.isLit()) define("", "LIT");
  for (const syntax::Name& mode : outline.modes) define("MODE_", mode.text);
  for (const std::string_view processor : outline.processors) define("HAS_", processor);
  for (const std::string_view word : outline.usedByProcessors) {
    if (std::isupper(static_cast<unsigned char>(word.front())) != 0) define("USES_", word);
  }
  return options;
}

ir::Storage storageOfBuiltIn(const syntax::Declaration& declaration, bool forVertex) {
  const syntax::Declarator& declarator = declaration.declarators.front();
  if (declaration.qualifiers.has(syntax::Qualifier::Uniform)) return ir::Storage::Uniform;
  if (declaration.qualifiers.has(syntax::Qualifier::Const)) return ir::Storage::Global;
  const bool written = forVertex
                           ? hintLists(declarator, "inout", "vertex")
                           : hintLists(declarator, "inout", "fragment") || hintLists(declarator, "inout", "light");
  if (written) return ir::Storage::Output;
  // One that has no value yet is set by the entry point, which an input cannot be.
  const bool given = declarator.initialiser != nullptr || declaration.qualifiers.has(syntax::Qualifier::Varying);
  return given ? ir::Storage::Input : ir::Storage::Global;
}

}  // namespace

Declarations BuiltIns::readHostText(Context& context, const Outline& outline, const Words& usedByShader,
                                    std::string_view entry) {
  const bool forVertex = context.dialect.forVertex;
  std::vector<FileId> files;
  for (FileId file = 0; file < context.request->files.size(); ++file) {
    if (context.request->files[file].hidden) files.push_back(file);
  }
  text_ = preprocess(context.module.sources, files, macrosFor(outline, forVertex), {}, context.diagnostics);
  tree_ = syntax::parseShader(text_.tokens, context.dialect.rules, context.module.sources, context.diagnostics, false);

  running_ = {forVertex ? "vertex" : "fragment"};
  if (!forVertex && outline.processors.contains("light")) running_.insert("light");
  named_ = outline.usedByProcessors;
  showsAll_ = context.recorder != nullptr;
  Declarations ofStage;
  for (const syntax::Declaration* declaration : tree_->globals) {
    const bool isOwn = !isBuiltIn(*declaration) || isOfStage(declaration->declarators.front(), forVertex);
    // A helper's parameter may be called UV, so only what a helper can reach counts as named there.
    const bool forHelpers = declaration->body != nullptr
                                ? !nameOfDeclaration(*declaration).starts_with("fragstep_")
                                : isBuiltIn(*declaration) && isEverywhere(declaration->declarators.front());
    if (forHelpers && (showsAll_ || usedByShader.contains(nameOfDeclaration(*declaration)))) {
      named_.insert(nameOfDeclaration(*declaration));
    }
    if (isOwn) ofStage.push_back(declaration);
  }
  return keepNeeded(ofStage, {entry}, [&](const syntax::Declaration& declaration) {
    if (declaration.kind == syntax::Declaration::Kind::Setting) return true;
    if (isBuiltIn(declaration)) return isShown(declaration);
    const std::string_view name = nameOfDeclaration(declaration);
    return declaration.body != nullptr && !name.starts_with("fragstep_") && named_.contains(name);
  });
}

bool BuiltIns::isBuiltIn(const syntax::Declaration& declaration) {
  if (declaration.declarators.empty()) return false;
  const syntax::Declarator& declarator = declaration.declarators.front();
  return isOfStage(declarator, true) || isOfStage(declarator, false);
}

bool BuiltIns::isShown(const syntax::Declaration& declaration) const {
  const syntax::Declarator& declarator = declaration.declarators.front();
  if (showsAll_ || named_.contains(declarator.name.text)) return true;
  const auto seesIt = [&](std::string_view function) { return isSeenIn(declarator, function); };
  return findHint(declarator, "always") != nullptr &&
         (isEverywhere(declarator) || std::ranges::any_of(running_, seesIt));
}

ir::VariableId BuiltIns::declare(Context& context, const syntax::Declaration& declaration) {
  const syntax::Declarator& declarator = declaration.declarators.front();
  const bool isVarying = declaration.qualifiers.has(syntax::Qualifier::Varying);
  ir::Variable variable{.name = std::string(declarator.name.text),
                        .type = resolveType(context, declaration.type).type,
                        .storage = storageOfBuiltIn(declaration, context.dialect.forVertex),
                        .span = declarator.name.span,
                        .hidden = !isShown(declaration),
                        .builtIn = !isVarying,
                        .readOnly = declaration.qualifiers.has(syntax::Qualifier::Const)};
  std::optional<ir::Expr> value;
  if (declarator.initialiser != nullptr) {
    value = checkInitialiser(context, *declarator.initialiser, variable.type, "a built-in's value").expr;
    if (variable.readOnly) variable.knownValue = ir::evaluateConstant(*value, context.module).value();
  }
  const bool isUniform = variable.storage == ir::Storage::Uniform;
  const ir::VariableId id = context.addVariable(std::move(variable));
  if (!isUniform) context.module.initialisers.push_back(ir::makeDeclare(id, std::move(value), declarator.name.span));
  if (isVarying) {
    notePort(context, id, declaration.qualifiers, {});
    (context.dialect.forVertex ? context.written : context.mentioned).insert(id);
  }
  declareName(context, declarator.name, {.id = id, .help = helpOf(declarator)});
  declared_.push_back({&declarator, *context.scopes.find(declarator.name.text)});
  return id;
}

void BuiltIns::closeHostText(Context& context) {
  for (ir::VariableId id = 0; id < context.module.variables.size(); ++id) {
    ir::Variable& variable = context.module.variables[id];
    if (std::ranges::count(declared_, id, [](const Declared& one) { return one.symbol.id; }) > 0) continue;
    variable.hidden = true;
    std::string_view name = variable.name;
    if (!dropPrefix(name, "fragstep_") || std::isupper(static_cast<unsigned char>(name.front())) == 0) continue;
    variable.name = std::string(name);
    if (const auto facts = context.interface.find(id); facts != context.interface.end()) {
      facts->second.ports.front().name = variable.name;
    }
  }
  context.scopes = Scopes();
  context.dialect.rules.glBuiltInVariables = false;
  for (const Declared& one : declared_) {
    if (isEverywhere(*one.declarator)) context.scopes.add(one.declarator->name.text, one.symbol);
  }
}

void BuiltIns::bringIntoScope(Context& context, std::string_view function) const {
  for (const Declared& one : declared_) {
    const std::string_view name = one.declarator->name.text;
    if (!isSeenIn(*one.declarator, function) || context.scopes.find(name) != nullptr) continue;
    context.scopes.add(name, one.symbol);
    context.module.variables[one.symbol.id].readOnly = !hintLists(*one.declarator, "inout", function);
  }
}

void BuiltIns::finish(Context& context) const {
  for (const Declared& one : declared_) {
    if (!isEverywhere(*one.declarator)) context.module.variables[one.symbol.id].readOnly = false;
  }
}

bool BuiltIns::has(std::string_view name) const {
  return std::ranges::any_of(tree_->globals, [&](const syntax::Declaration* declaration) {
    return nameOfDeclaration(*declaration) == name && isBuiltIn(*declaration);
  });
}

std::string BuiltIns::explainAbsence(std::string_view name) const {
  std::vector<std::string> functions;
  for (const std::string_view function : {"vertex", "fragment", "light"}) {
    const auto offersIt = [&](const syntax::Declaration* declaration) {
      return nameOfDeclaration(*declaration) == name && isSeenIn(declaration->declarators.front(), function);
    };
    if (std::ranges::any_of(tree_->globals, offersIt)) functions.push_back(fmt::format("{}()", function));
  }
  if (functions.empty()) return "";
  const std::string last = std::move(functions.back());
  functions.pop_back();
  return fmt::format("'{}' exists only in {}{}{}; pass it on in a parameter or a varying", name,
                     fmt::join(functions, ", "), functions.empty() ? "" : " and ", last);
}

void BuiltIns::addOutputs(ir::Module& module) const {
  const auto isColour = [](const ir::Output& output) { return output.role == ir::Output::Role::Colour; };
  for (const Declared& one : declared_) {
    const ir::Variable& variable = module.variables[one.symbol.id];
    if (variable.hidden || findHint(*one.declarator, "output") == nullptr) continue;
    ir::Expr value = ir::makeVariable(module, one.symbol.id);
    if (variable.type.isScalar()) value = ir::makeSwizzle(std::move(value), {0, 0, 0});
    const auto colours = std::ranges::count_if(module.outputs, isColour);
    module.outputs.insert(
        module.outputs.begin() + colours,
        {.name = variable.name, .value = ir::makeColour(std::move(value)), .location = static_cast<int>(colours)});
  }
}

void BuiltIns::addConstantsForWatches(ir::Module& module) const {
  for (const syntax::Declaration* declaration : tree_->globals) {
    if (!isBuiltIn(*declaration) || !declaration->qualifiers.has(syntax::Qualifier::Const)) continue;
    const syntax::Declarator& constant = declaration->declarators.front();
    const auto isShownSo = [&](const ir::Variable& one) { return !one.hidden && one.name == constant.name.text; };
    if (std::ranges::any_of(module.variables, isShownSo)) continue;
    module.macros.emplace(constant.name.text, Macro{.body = std::string(constant.initialiser->token.text)});
  }
}

}  // namespace fragstep::check::godot
