#include "core/frontends/glsl/program/declarations.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/frontends/glsl/builtins/variables.h"
#include "core/frontends/glsl/expressions/expressions.h"
#include "core/frontends/glsl/program/functions.h"
#include "core/frontends/glsl/program/interface.h"
#include "core/frontends/glsl/program/names.h"
#include "core/frontends/glsl/program/ports.h"
#include "core/frontends/glsl/program/qualifiers.h"
#include "core/frontends/glsl/program/sksl.h"
#include "core/frontends/glsl/program/types.h"
#include "core/frontends/glsl/program/uniform_blocks.h"
#include "core/frontends/glsl/symbols/notes.h"
#include "core/ir/build.h"
#include "core/ir/constant.h"

namespace fragstep::check {

namespace {

ir::Storage storageOf(Context& context, const syntax::Declaration& declaration) {
  using enum syntax::Qualifier;
  const syntax::Qualifiers& qualifiers = declaration.qualifiers;
  if (!context.scopes.atGlobal()) return ir::Storage::Local;
  if (qualifiers.has(Uniform)) return ir::Storage::Uniform;
  if (qualifiers.has(Attribute)) return ir::Storage::Input;
  if (qualifiers.has(Varying)) return context.dialect.forVertex ? ir::Storage::Output : ir::Storage::Input;
  if (!qualifiers.has(In) && !qualifiers.has(Out)) return ir::Storage::Global;
  context.require(Feature::InOutGlobals, declaration.span);
  return qualifiers.has(In) ? ir::Storage::Input : ir::Storage::Output;
}

// Why a variable cannot have its type, or nothing.
std::string_view typeProblem(Context& context, const ir::Variable& variable) {
  const ir::Type element = innermostElement(variable.type);
  const bool isBool = element.isNumeric() && element.shape().scalar == ir::Scalar::Bool;
  const glsl::DialectRules& rules = context.dialect.rules;
  if (element.isVoid()) return "a variable cannot be 'void'";
  if (variable.storage != ir::Storage::Uniform && element.holdsOpaque()) {
    return rules.childEffects ? "a child effect must be a uniform" : "a sampler must be a uniform or a parameter";
  }
  if (variable.storage == ir::Storage::Uniform && !rules.boolUniforms && isBool)
    return "an SkSL uniform cannot be a bool";
  if (variable.colour && (variable.storage != ir::Storage::Uniform || !element.isVector() || element.slots() < 3 ||
                          element.shape().scalar != ir::Scalar::Float)) {
    return "'layout(color)' is for a uniform of three or four floats";
  }
  const bool tooDeep = context.dialect.version.es && variable.type.isArray() && variable.type.element().isArray();
  const bool isColour = variable.storage == ir::Storage::Output && !context.dialect.forVertex;
  if (isColour && (isBool || element.isMatrix() || element.isStruct() || tooDeep)) {
    return "an output must be a scalar or vector of numbers, or an array of those";
  }
  return "";
}

// Why a variable cannot have this initialiser, or nothing.
std::string initialiserProblem(const Context& context, const ir::Variable& variable, const Value& value) {
  const Dialect& dialect = context.dialect;
  if (variable.storage == ir::Storage::Input || variable.storage == ir::Storage::Output) {
    return "an input or output cannot have an initialiser";
  }
  const bool isUniform = variable.storage == ir::Storage::Uniform;
  if (isUniform && !dialect.has(Feature::UniformInitialisers)) return dialect.explainLack(Feature::UniformInitialisers);
  if (value.constant) return "";
  if (isUniform) return "a uniform's initialiser must be a constant expression";
  const bool isLocal = variable.storage == ir::Storage::Local;
  if (variable.readOnly && !dialect.offersEveryVersion && !(isLocal && dialect.has(Feature::RunTimeConst))) {
    return fmt::format("'{}' is 'const', so its value must be a constant expression", variable.name);
  }
  return isLocal || dialect.has(Feature::RunTimeGlobals) ? "" : "a global's initialiser must be a constant expression";
}

// Also completes the variable's type and known value, or makes its type an error.
std::optional<ir::Expr> checkInitialValue(Context& context, const syntax::Declarator& declarator,
                                          ir::Variable& variable) {
  if (declarator.initialiser == nullptr) {
    const bool mayGrow =
        variable.type.isArray() && isSized(variable.type.element()) && context.dialect.has(Feature::ImplicitArraySize);
    if (variable.type.isError() || (!variable.readOnly && (isSized(variable.type) || mayGrow))) return std::nullopt;
    context.error(variable.span, "'{}' needs {}", declarator.name.text,
                  variable.readOnly ? "a value, because it is 'const'" : "a size or an initialiser");
    variable.type = ir::Type::error();
    return std::nullopt;
  }
  Value value = checkInitialiser(context, *declarator.initialiser, variable.type,
                                 fmt::format("the value of '{}'", declarator.name.text));
  if (const std::string problem = value.failed() ? "" : initialiserProblem(context, variable, value);
      !problem.empty()) {
    context.report(value.span(), problem);
    value = failure(value.span());
  }
  if (value.failed()) {
    if (variable.readOnly || !isSized(variable.type)) variable.type = ir::Type::error();
    return std::nullopt;
  }
  if (value.type().isArray()) context.require(Feature::ArrayValues, value.span());
  variable.type = value.type();
  if (value.constant && (variable.readOnly || variable.storage == ir::Storage::Uniform)) {
    variable.knownValue = ir::evaluateConstant(value.expr, context.module).value_or(std::vector<ir::Word>{});
  }
  return std::move(value.expr);
}

// The earlier variable that this declaration declares again: an array without a size, or a host's uniform or input.
std::optional<ir::VariableId> findRepeated(Context& context, const syntax::Name& name, const ir::Variable& variable) {
  const Symbol* symbol = context.scopes.findInInnermost(name.text);
  if (symbol == nullptr || symbol->kind != Symbol::Kind::Variable) return std::nullopt;
  const ir::Variable& earlier = context.module.variables[symbol->id];
  if (earlier.storage != variable.storage) return std::nullopt;
  if (!isSized(earlier.type) && variable.type.isArray() && earlier.type.element() == variable.type.element()) {
    const std::uint32_t needed = context.implicitArrays[symbol->id].needed;
    if (isSized(variable.type) && variable.type.length() < needed) {
      context.error(name.span, "'{}' is too small, because index {} is used above", name.text, needed - 1);
    }
    return symbol->id;
  }
  const bool shared = variable.storage == ir::Storage::Uniform || variable.storage == ir::Storage::Input ||
                      (variable.storage == ir::Storage::Output && context.dialect.forVertex);
  if (shared && !clashes(context, symbol->span, name.span) && earlier.type == variable.type) return symbol->id;
  return std::nullopt;
}

// Gives kNone if this declaration makes or changes no variable.
ir::VariableId declareVariable(Context& context, const syntax::Name& name, ir::Variable variable,
                               std::optional<ir::Expr> value, ir::Block& block) {
  const bool isUniform = variable.storage == ir::Storage::Uniform;
  if (variable.type.isError()) {
    declareName(context, name, {.kind = Symbol::Kind::Broken});
    return ir::kNone;
  }
  if (const std::optional<ir::VariableId> id = findRepeated(context, name, variable)) {
    if (variable.hidden || context.isHidden(name.span)) return ir::kNone;
    if (!isSized(context.module.variables[*id].type)) context.countSlots(variable.type.slots(), name.span);
    context.module.variables[*id] = std::move(variable);
    noteDeclaration(context, name, {.id = *id});
    if (!value || isUniform) return *id;
    std::erase_if(block, [&](const ir::Stmt& stmt) { return stmt.kind == ir::Stmt::Kind::Declare && stmt.id == *id; });
    block.push_back(ir::makeDeclare(*id, std::move(value), name.span));
    return *id;
  }
  const bool sized = isSized(variable.type);
  const ir::VariableId id = context.addVariable(std::move(variable));
  if (!sized) context.implicitArrays[id] = {};
  declareName(context, name, {.id = id});
  const Span span = value ? join(name.span, value->span) : name.span;
  if (!isUniform) block.push_back(ir::makeDeclare(id, std::move(value), span));
  return id;
}

ir::Variable beginVariable(const Context& context, const syntax::Name& name, ir::Type type, ir::Storage storage) {
  const bool isLocal = storage == ir::Storage::Local;
  // A shader writes its host's outputs by name, except the one that fragstep's own `main` needs.
  const bool isShared = storage == ir::Storage::Uniform || storage == ir::Storage::Input ||
                        (storage == ir::Storage::Output && !name.text.starts_with("fragstep_"));
  return {.name = isLocal ? std::string(name.text) : context.prefix + std::string(name.text),
          .type = std::move(type),
          .storage = storage,
          .span = name.span,
          .function = isLocal ? context.function.id : ir::kNone,
          .hidden = context.isHidden(name.span) && !isShared};
}

void checkVariables(Context& context, const syntax::Declaration& declaration, ir::Block& block) {
  const syntax::Qualifiers& qualifiers = declaration.qualifiers;
  const Layout layout = checkQualifiers(context, qualifiers, context.scopes.atGlobal() ? Site::Global : Site::Local);
  const ir::Storage storage = storageOf(context, declaration);
  const WrittenType written = resolveType(context, declaration.type);
  checkGlobalQualifiers(context, declaration);
  if (declaration.declarators.empty() && !declaration.type.definesMembers) {
    if (!context.dialect.rules.namelessDeclarations) context.error(declaration.span, "this declaration needs a name");
    return;
  }
  const bool relaxed = isRelaxed(context, qualifiers, written, declaration.type.span);
  for (const syntax::Declarator& declarator : declaration.declarators) {
    if (context.shouldStop()) return;
    const syntax::Name& name = declarator.name;
    ir::Variable variable =
        beginVariable(context, name, applySizes(context, written.type, declarator.sizes, name.span), storage);
    if (name.text.starts_with("gl_") && context.dialect.rules.glBuiltInVariables && !variable.type.isError()) {
      redeclareBuiltIn(context, name, variable.type, qualifiers);
      continue;
    }
    variable.readOnly = qualifiers.has(syntax::Qualifier::Const);
    variable.relaxed = relaxed;
    variable.colour = layout.colour;
    variable.location = layout.location;
    if (const std::string_view problem = typeProblem(context, variable); !problem.empty()) {
      context.report(name.span, std::string(problem));
      variable.type = ir::Type::error();
    }
    checkInterfaceType(context, storage, variable.type, qualifiers.has(syntax::Qualifier::Flat), name.span);
    std::optional<ir::Expr> value = checkInitialValue(context, declarator, variable);
    if (isChild(variable.type) && declareChild(context, name, variable.type)) continue;
    notePort(context, declareVariable(context, name, std::move(variable), std::move(value), block), qualifiers, layout);
  }
}

// Drivers let a block's instance, or one of its members, have the block's name.
bool reusesBlockName(const syntax::Declaration& block) {
  const auto reuses = [&](const syntax::Declaration* declaration) {
    return std::ranges::any_of(declaration->declarators,
                               [&](const syntax::Declarator& one) { return one.name.text == block.type.name.text; });
  };
  return reuses(&block) || std::ranges::any_of(block.type.members, reuses);
}

// `out gl_PerVertex { ... };` lists the built-in variables that the shader uses.
void redeclareBuiltInBlock(Context& context, const syntax::Declaration& block) {
  if (!block.declarators.empty())
    context.error(block.declarators.front().name.span, "'{}' cannot have an instance name here", block.type.name.text);
  for (const syntax::Declaration* member : block.type.members) {
    checkQualifiers(context, member->qualifiers, Site::BlockMember);
    syntax::Qualifiers qualifiers = member->qualifiers;
    qualifiers.words.insert(qualifiers.words.end(), block.qualifiers.words.begin(), block.qualifiers.words.end());
    const WrittenType written = resolveType(context, member->type);
    for (const syntax::Declarator& declarator : member->declarators) {
      const ir::Type type = applySizes(context, written.type, declarator.sizes, declarator.name.span);
      if (!type.isError()) redeclareBuiltIn(context, declarator.name, type, qualifiers);
    }
  }
}

void checkInterfaceBlock(Context& context, const syntax::Declaration& declaration, ir::Block& block) {
  const bool atGlobal = context.scopes.atGlobal();
  const Layout layout = checkQualifiers(context, declaration.qualifiers, atGlobal ? Site::Global : Site::Local);
  const ir::Storage storage = storageOf(context, declaration);
  const bool isUniform = storage == ir::Storage::Uniform;
  ir::Type type = ir::Type::error();
  const bool forVertex = context.dialect.forVertex;
  std::vector<ir::Port> ports;
  if (isUniform || storage == (forVertex ? ir::Storage::Output : ir::Storage::Input)) {
    const Feature ofVaryings = forVertex ? Feature::OutputBlocks : Feature::InputBlocks;
    context.require(isUniform ? Feature::UniformBlocks : ofVaryings, declaration.type.span);
    if (!isUniform && declaration.type.name.text == (forVertex ? "gl_PerVertex" : "gl_PerFragment")) {
      redeclareBuiltInBlock(context, declaration);
      return;
    }
    // Without an instance each member is a variable, which can take its size from its uses.
    const bool mayGrow =
        !isUniform && declaration.declarators.empty() && context.dialect.has(Feature::ImplicitArraySize);
    type = checkMembers(context, declaration.type, true, mayGrow);
    checkGlobalQualifiers(context, declaration);
    checkBlockMembers(context, declaration, type);
    if (!reusesBlockName(declaration)) declareBlockName(context, declaration.type.name);
    if (!isUniform) ports = portsOfBlock(context, declaration, type, layout);
  } else if (!declaration.qualifiers.has(syntax::Qualifier::Buffer)) {
    context.error(declaration.type.span, "a block must be a global 'uniform' or '{}'", forVertex ? "out" : "in");
  }
  std::vector<ir::VariableId> declared;
  for (const syntax::Declarator& instance : declaration.declarators) {
    ir::Variable variable =
        beginVariable(context, instance.name, applySizes(context, type, instance.sizes, instance.name.span), storage);
    variable.location = layout.location;
    std::optional<ir::Expr> value = checkInitialValue(context, instance, variable);
    declared.push_back(declareVariable(context, instance.name, std::move(variable), std::move(value), block));
    noteBlockInstance(context, declared.back(), ports);
  }
  std::size_t field = 0;
  for (const syntax::Declaration* member : declaration.type.members) {
    if (!declaration.declarators.empty()) break;
    for (const syntax::Declarator& declarator : member->declarators) {
      const ir::Field described = type.isError() ? ir::Field{.type = type} : type.fields()[field++];
      ir::Variable variable = beginVariable(context, declarator.name, described.type, storage);
      variable.relaxed = described.relaxed;
      const ir::VariableId id = declareVariable(context, declarator.name, std::move(variable), std::nullopt, block);
      declared.push_back(id);
      if (id == ir::kNone || ports.empty()) continue;
      ports[field - 1].offset = 0;
      context.interface[id].ports = {ports[field - 1]};
    }
  }
  if (isUniform) noteUniformBlock(context, declaration, type, layout, std::move(declared));
}

// `invariant` and `precise` change nothing here: no operation is ever reordered or fused.
void checkAddedQualifiers(Context& context, const syntax::Declaration& declaration) {
  noteDefaultBlockLayout(context, declaration);
  checkQualifiers(context, declaration.qualifiers, context.scopes.atGlobal() ? Site::Global : Site::Local);
  for (const syntax::Declarator& declarator : declaration.declarators) {
    const syntax::Name& name = declarator.name;
    if (context.dialect.enforces(110, 100) && !context.scopes.atGlobal() && context.scopes.find(name.text) != nullptr &&
        context.scopes.findInInnermost(name.text) == nullptr) {
      context.error(name.span, "a qualifier can be added to '{}' only in the scope that declares it", name.text);
    }
    checkWord(context, {.kind = syntax::Expr::Kind::Word, .token = declarator.name, .span = declarator.name.span});
  }
}

void refreshTypes(const ir::Module& module, ir::Expr& expr) {
  if (expr.kind == ir::Expr::Kind::Variable) expr.type = module.variables[expr.id].type;
  for (ir::Expr& operand : expr.operands) refreshTypes(module, operand);
}

void refreshTypes(const ir::Module& module, ir::Block& block) {
  for (ir::Stmt& stmt : block) {
    if (stmt.value) refreshTypes(module, *stmt.value);
    refreshTypes(module, stmt.body);
    refreshTypes(module, stmt.other);
  }
}

}  // namespace

void checkDeclaration(Context& context, const syntax::Declaration& declaration, ir::Block& block) {
  switch (declaration.kind) {
    case syntax::Declaration::Kind::Variables: checkVariables(context, declaration, block); break;
    case syntax::Declaration::Kind::Function: checkFunction(context, declaration); break;
    case syntax::Declaration::Kind::Precision: checkPrecisionStatement(context, declaration); break;
    case syntax::Declaration::Kind::Block: checkInterfaceBlock(context, declaration, block); break;
    case syntax::Declaration::Kind::Qualify: checkAddedQualifiers(context, declaration); break;
    case syntax::Declaration::Kind::Setting: break;
  }
}

void settleImplicitArrays(Context& context) {
  if (context.implicitArrays.empty()) return;
  for (const auto& [id, array] : context.implicitArrays) {
    ir::Variable& variable = context.module.variables[id];
    if (isSized(variable.type)) continue;
    variable.type = ir::Type::array(variable.type.element(), array.needed);
    context.countSlots(variable.type.slots(), variable.span);
  }
  refreshTypes(context.module, context.module.initialisers);
  for (ir::Function& function : context.module.functions) refreshTypes(context.module, function.body);
}

}  // namespace fragstep::check
