#include "core/frontends/glsl/godot/shader.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/frontends/common/symbol_recorder.h"
#include "core/frontends/glsl/builtins/variables.h"
#include "core/frontends/glsl/godot/hints.h"
#include "core/frontends/glsl/godot/refusals.h"
#include "core/frontends/glsl/godot/words.h"
#include "core/frontends/glsl/program/declarations.h"
#include "core/support/text.h"

namespace fragstep::check {
namespace {

bool definesFunction(const syntax::Declaration& declaration, std::string_view name) {
  return declaration.body != nullptr && godot::nameOfDeclaration(declaration) == name;
}

godot::Declarations declarationsOfStage(const syntax::Tree& tree, bool forVertex) {
  if (forVertex) {
    const auto isNoFunction = [](const syntax::Declaration& one) { return one.body == nullptr; };
    godot::Declarations kept = godot::keepNeeded(tree.globals, {"vertex"}, isNoFunction);
    // A variable called `light` makes that function look needed.
    std::erase_if(kept, [](const syntax::Declaration* one) {
      return definesFunction(*one, "fragment") || definesFunction(*one, "light");
    });
    return kept;
  }
  godot::Declarations kept = tree.globals;
  std::erase_if(kept, [](const syntax::Declaration* one) { return definesFunction(*one, "vertex"); });
  return kept;
}

}  // namespace

std::string_view GodotShader::checkTree(Context& context, const syntax::Tree& tree) {
  outline_ = godot::readOutline(context, tree);
  if (!outline_) return {};
  // An editor asks one stage what may be typed, and the text ends at the caret, whichever function that is in.
  const bool atCaret = context.recorder != nullptr && context.recorder->caret && !tree.globals.empty();
  if (atCaret) context.dialect.forVertex = definesFunction(*tree.globals.back(), "vertex");
  const bool forVertex = context.dialect.forVertex;
  const bool runs = !outline_->isInclude || !outline_->processors.empty();
  const std::string_view entry = forVertex ? "fragstep_vertex" : "fragstep_fragment";

  const godot::Declarations own = atCaret ? tree.globals : declarationsOfStage(tree, forVertex);
  godot::Words used;
  for (const syntax::Declaration* declaration : own) godot::addWordsOf(*declaration, used);
  context.dialect.rules.glBuiltInVariables = true;
  declarePosition(context);
  for (const syntax::Declaration* declaration : builtIns_.readHostText(context, *outline_, used, entry)) {
    checkGlobal(context, *declaration);
  }
  builtIns_.closeHostText(context);
  for (const syntax::Declaration* declaration : own) {
    if (!context.shouldStop()) checkGlobal(context, *declaration);
  }
  builtIns_.finish(context);
  if (!forVertex) godot::warnOfRefusals(context, tree, builtIns_);
  return runs ? entry : "";
}

void GodotShader::checkGlobal(Context& context, const syntax::Declaration& declaration) {
  const bool ofHost = context.isHidden(declaration.span);
  const bool isUniform = declaration.qualifiers.has(syntax::Qualifier::Uniform);
  if (declaration.kind == syntax::Declaration::Kind::Setting) {
    if (declaration.type.name.text == "group_uniforms") group_ = godot::groupNamedBy(declaration);
  } else if (ofHost && godot::BuiltIns::isBuiltIn(declaration)) {
    builtIns_.declare(context, declaration);
  } else if (!ofHost && declaration.qualifiers.has(syntax::Qualifier::Varying)) {
    checkVaryings(context, declaration);
  } else {
    checkDeclaration(context, declaration, context.module.initialisers);
  }
  for (const syntax::Declarator& declarator : declaration.declarators) {
    if (isUniform) {
      addParameter(context, declaration, declarator);
    } else if (!ofHost && !declarator.hints.empty()) {
      context.error(declarator.hints.front().name.span, "only a uniform can have hints");
    }
  }
}

// A varying that `vertex` does not name only leads from `fragment` to `light`, and so is a plain global.
void GodotShader::checkVaryings(Context& context, const syntax::Declaration& declaration) {
  for (const syntax::Declarator& declarator : declaration.declarators) {
    syntax::Declaration single = declaration;
    single.declarators = {declarator};
    const std::optional<BuiltInType> found = context.dialect.findType(declaration.type.name.text);
    const bool isWhole = found && found->type.isNumeric() && found->type.shape().scalar != ir::Scalar::Float;
    if (!outline_->usedByVertex.contains(declarator.name.text) ||
        !outline_->declaredBeforeVertex.contains(declarator.name.text)) {
      single.qualifiers = {};
    } else if (isWhole && !declaration.qualifiers.has(syntax::Qualifier::Flat)) {
      context.error(declarator.name.span, "a varying of '{}' must be 'flat'", declaration.type.name.text);
    }
    checkDeclaration(context, single, context.module.initialisers);
    const Symbol* symbol = context.scopes.find(declarator.name.text);
    if (symbol != nullptr && symbol->kind == Symbol::Kind::Variable) varyings_.insert(symbol->id);
  }
}

std::string_view GodotShader::whyReadOnly(const Context& context, ir::VariableId id) const {
  if (!varyings_.contains(id) || context.function.id == ir::kNone) return "";
  const std::string& function = context.module.functions[context.function.id].name;
  if (function != "vertex" && function != "fragment") return "a varying, which only vertex() and fragment() can set";
  return context.module.variables[id].storage == ir::Storage::Input ? "a varying that vertex() sets" : "";
}

void GodotShader::addParameter(Context& context, const syntax::Declaration& declaration,
                               const syntax::Declarator& declarator) {
  const Symbol* symbol = context.scopes.find(declarator.name.text);
  if (symbol == nullptr || symbol->kind != Symbol::Kind::Variable) return;
  const ir::Variable uniform = context.module.variables[symbol->id];
  const bool ofHost = context.isHidden(declaration.span);
  // The camera's matrices and the like are the host's to set.
  if (ofHost && group_.empty() && !uniform.type.isOpaque()) return;
  ShaderParameter parameter = godot::describeUniform(context, declaration, declarator, uniform, outline_->spatial);
  parameter.group = parameter.ofProject ? "Global uniforms" : group_;
  if (std::string_view label = uniform.name; ofHost && dropPrefix(label, "fragstep_")) {
    dropPrefix(label, "light_");
    parameter.label = label;
  }
  parameters_.push_back(std::move(parameter));
}

void GodotShader::complete(Context& context, CompileResult& result) {
  if (!outline_) return;
  const bool runs = !outline_->isInclude || !outline_->processors.empty();
  result.draw = runs ? outline_->draw() : DeclaredDraw{};
  result.parameters = std::move(parameters_);
  if (!result.ok()) return;
  builtIns_.addConstantsForWatches(context.module);
  if (context.dialect.forVertex) return;
  if (runs) {
    builtIns_.addOutputs(context.module);
    godot::noteDifferences(context, *outline_);
  } else {
    context.diagnostics.warning(context.startOfUserText(),
                                "this include has no 'fragment'; to run it, open a shader that includes it");
  }
}

std::string GodotShader::explainUnknown(const Context& context, std::string_view name) {
  if (context.godot == nullptr) {
    return godot::isBuiltInName(name) ? fmt::format("this stage of the shader does not use '{}'", name) : "";
  }
  const std::string absence = context.godot->builtIns_.explainAbsence(name);
  return absence.empty() ? godot::explainForeignName(name) : absence;
}

}  // namespace fragstep::check
