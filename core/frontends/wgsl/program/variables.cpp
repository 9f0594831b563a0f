#include "core/frontends/wgsl/program/variables.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/wgsl/expressions/expressions.h"
#include "core/frontends/wgsl/expressions/pointers.h"
#include "core/frontends/wgsl/types/layout.h"
#include "core/frontends/wgsl/types/resolve.h"
#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

class VariableChecker {
 public:
  VariableChecker(Context& context, const Declaration& declaration, ir::Block& block)
      : context_(context), declaration_(declaration), name_(declaration.name), block_(block) {}

  Symbol checkConstant() {
    readTypeAndValue(Phase::Const);
    Symbol symbol{SymbolKind::Constant, "const"};
    if (!value_ || value_->failed()) return symbol;
    symbol.value = {value_->type, name_.span, Phase::Const, value_->constant};
    // The debugger shows an abstract constant as the first concrete type that can hold it.
    Type shown = type_.concrete();
    const auto fits = [&] { return convertNumbers(value_->constant.numbers(), type_, shown).problem.empty(); };
    if (!context_.spend(type_.stored.slots(), name_.span)) return symbol;
    if (!fits() && type_.component() == Component::AbstractInt) shown = type_.withComponent(Component::U32);
    if (!fits()) return symbol;
    const ir::Expr initialiser = lower(context_, convert(context_, symbol.value, shown));
    symbol.value.expr = declare({.type = shown.stored, .readOnly = true, .knownValue = initialiser.words}, initialiser);
    keepForWatches(symbol.value.expr.id, symbol);
    return symbol;
  }

  Symbol checkLet() {
    readTypeAndValue(Phase::Runtime);
    Symbol symbol{SymbolKind::Variable, "let"};
    if (type_.isError() || !value_) return symbol;
    if (type_.pointer) return declarePointer(std::move(symbol));
    symbol.value = {.type = type_};
    symbol.value.expr = declare({.type = type_.stored, .readOnly = true}, lower(context_, std::move(*value_)));
    return symbol;
  }

  Symbol checkOverride() {
    const AttributeValues attributes = checkAttributes(context_, declaration_.attributes, AttributeSite::Override);
    readTypeAndValue(Phase::Override);
    Symbol symbol{SymbolKind::Uniform, "override"};
    if (attributes.id && !context_.overrideIds.insert(*attributes.id).second) {
      context_.error(declaration_.span, "another override already has '@id({})'", *attributes.id);
    }
    if (type_.isError()) return symbol;
    if (!type_.isScalar()) {
      context_.error(name_.span, "an override must be a scalar, but this is '{}'", type_.name());
      return symbol;
    }
    ir::Variable variable{
        .type = type_.stored, .readOnly = true, .location = static_cast<int>(attributes.id.value_or(-1))};
    variable.isOverride = true;
    if (value_ && value_->isConstant())
      variable.knownValue = {wordOf(value_->constant.numbers()[0], type_.component())};
    // An override that is computed from others follows them, until it is given a value of its own.
    const GivenUniforms& given = context_.request->givenUniforms;
    const bool isGiven = given.has(name_.text) || (attributes.id && given.has(std::to_string(*attributes.id)));
    const bool follows = value_ && !value_->isConstant() && !isGiven;
    symbol.value = runtimeValue(follows ? declare(variable, lower(context_, std::move(*value_))) : addUniform(variable),
                                Phase::Override);
    return symbol;
  }

  Symbol checkVar() {
    const AttributeValues attributes = checkAttributes(context_, declaration_.attributes, AttributeSite::Variable);
    const std::optional<Memory> written = readTemplateList();
    readTypeAndValue(isGlobal() ? Phase::Override : Phase::Runtime);
    Symbol symbol{SymbolKind::Variable, written && isGlobal() ? fmt::format("var<{}>", spell(written->space)) : "var"};
    if (type_.isError() || (!written && !declaration_.templateList.empty()) || !checkPlacement(written, attributes))
      return symbol;
    const Memory memory = written.value_or(Memory{});
    if (memory.space == Space::Workgroup) {
      context_.refuse(name_.span, "'workgroup' variables are for compute shaders, which are not supported");
      return symbol;
    }
    symbol.value = {.type = type_};
    if (type_.isHandle() || memory.space >= Space::Uniform) {
      symbol.kind = SymbolKind::Uniform;
      symbol.value.type.stored = isRuntimeSized(type_.stored) ? sizeBuffer() : type_.stored;
      symbol.value.expr = addUniform({.type = symbol.value.type.stored});
      if (attributes.group && attributes.binding) bind({*attributes.group, *attributes.binding}, symbol.value.expr.id);
    } else {
      ir::Expr initialiser = lower(context_, value_ ? std::move(*value_) : zeroValue(context_, type_, name_.span));
      // No text stands for the zero, and a hover over the name must not find it.
      if (!value_) initialiser.span = {};
      symbol.value.expr = declare({.type = type_.stored}, std::move(initialiser));
    }
    if (!type_.isHandle()) symbol.value.reference = memory;
    return symbol;
  }

 private:
  bool isGlobal() const { return context_.scopes.atGlobal(); }

  // Afterwards `type_` is an error, or else any `value_` has that type.
  void readTypeAndValue(Phase latest) {
    if (declaration_.type != nullptr) type_ = resolveType(context_, *declaration_.type);
    if (declaration_.value == nullptr) {
      if (declaration_.type == nullptr) context_.error(name_.span, "'{}' needs a type or a value", name_.text);
      return;
    }
    Value value = checkValue(context_, *declaration_.value);
    if (!value.failed() && value.phase > latest) {
      context_.error(value.span, "the value of '{}' must be made of constants{}", name_.text,
                     latest == Phase::Override ? " and overrides"
                     : isGlobal()              ? ""
                                               : "; use 'let' for what is computed as the shader runs");
      value = failure(value.span);
    }
    if (declaration_.type != nullptr) {
      value_ = coerce(context_, std::move(value), type_, fmt::format("the value of '{}'", name_.text));
    } else {
      value_ = latest == Phase::Const ? std::move(value) : concretise(context_, std::move(value));
      type_ = value_->type;
    }
    if (value_->failed() && type_.pointer) type_ = {};
  }

  std::optional<Memory> readTemplateList() {
    const std::vector<const Expr*>& list = declaration_.templateList;
    if (list.size() > 2) context_.error(list[2]->span, "'var' takes only an address space and an access mode");
    return list.empty() ? std::nullopt : resolveMemory(context_, *list[0], list.size() > 1 ? list[1] : nullptr);
  }

  bool checkPlacement(const std::optional<Memory>& written, const AttributeValues& attributes) {
    const Space space = written.value_or(Memory{}).space;
    const bool isHandle = type_.isHandle() && isGlobal();
    const bool isResource = isHandle || space == Space::Uniform || space == Space::Storage;
    std::string_view problem;
    if (isHandle && written) {
      problem = "a texture or sampler takes no address space";
    } else if (!isHandle && isGlobal() && space == Space::Function) {
      problem = "a 'var' outside functions needs the address space <private>, <uniform> or <storage>";
    } else if (!isGlobal() && space != Space::Function) {
      problem = "a 'var' in a function can only be in the 'function' address space";
    } else if (value_ && (isHandle || space > Space::Private)) {
      problem = "only a 'private' or 'function' variable can have an initialiser";
    } else if (isResource && !(attributes.group && attributes.binding) && !attributes.failed) {
      problem = "a buffer, texture or sampler needs '@group' and '@binding'";
    } else if (!isResource && (attributes.group || attributes.binding)) {
      problem = "only a buffer, texture or sampler can have '@group' and '@binding'";
    }
    if (!problem.empty()) context_.report(name_.span, std::string(problem));
    return isHandle || checkFitsSpace(context_, type_, space, name_.span);
  }

  void bind(Context::BindingPoint point, ir::VariableId id) {
    if (context_.bindings.contains(point)) context_.sharedBindings.insert(point);
    context_.bindings[point].push_back(id);
  }

  // The type with a length for its runtime-sized array, which follows from the values that the buffer is given.
  ir::Type sizeBuffer() {
    const GivenUniforms& given = context_.request->givenUniforms;
    const ir::Type& open = type_.stored;
    if (open.isArray()) return noteBufferType(given.bufferType(name_.text, open.element()));
    std::vector<ir::Field> fields = open.fields();
    ir::Field& last = fields.back();
    last.type = noteBufferType(
        given.bufferType(fmt::format("{}.{}", name_.text, last.name), last.type.element(), open.slots()));
    context_.spend(fields.size(), name_.span);
    return noteBufferType(ir::Type::structure(open.name(), std::move(fields), ir::Notation::Wgsl));
  }

  ir::Type noteBufferType(const ir::Type& sized) {
    return context_.bufferTypes[sized.name(ir::Notation::Wgsl)].try_emplace(sized.slots(), sized).first->second;
  }

  ir::Expr add(ir::Variable variable, ir::Storage storage) {
    variable.name = name_.text;
    variable.storage = storage;
    variable.span = name_.span;
    variable.function = context_.function.id;
    return ir::makeVariable(context_.module, context_.addVariable(std::move(variable)), name_.span);
  }

  ir::Expr addUniform(ir::Variable variable) { return add(std::move(variable), ir::Storage::Uniform); }

  ir::Expr declare(ir::Variable variable, ir::Expr initialiser) {
    ir::Expr named = add(std::move(variable), isGlobal() ? ir::Storage::Global : ir::Storage::Local);
    block_.push_back(ir::makeDeclare(named.id, std::move(initialiser)));
    return named;
  }

  void keepForWatches(ir::VariableId id, const Symbol& symbol) {
    if (!isGlobal()) context_.declarations.locals.insert_or_assign(id, symbol);
  }

  Symbol declarePointer(Symbol symbol) {
    Prelude prelude(context_);
    prelude.keepIndices(value_->expr);
    std::vector<ir::Expr> steps = std::move(prelude).steps();
    for (ir::Expr& step : steps)
      block_.push_back(ir::makeStmt(ir::Stmt::Kind::Evaluate, declaration_.span, std::move(step)));
    symbol.value = std::move(*value_);
    if (const auto shown = showPointer(context_, name_, symbol.value.expr, block_)) {
      Symbol watched = symbol;
      watched.value.expr = ir::makeVariable(context_.module, *shown);
      keepForWatches(*shown, watched);
      // A trace lacks the kept indices, so a hover could not follow them. Where nothing can change, the copy serves.
      if (!steps.empty() && type_.pointer->space >= Space::Uniform) return watched;
    }
    return symbol;
  }

  Context& context_;
  const Declaration& declaration_;
  const WrittenName& name_;
  ir::Block& block_;
  Type type_;
  std::optional<Value> value_;
};

}  // namespace

Symbol checkVariable(Context& context, const Declaration& declaration, ir::Block& block) {
  VariableChecker checker(context, declaration, block);
  switch (declaration.kind) {
    case Declaration::Kind::Const: return checker.checkConstant();
    case Declaration::Kind::Let: return checker.checkLet();
    case Declaration::Kind::Override: return checker.checkOverride();
    default: return checker.checkVar();
  }
}

void checkAssertion(Context& context, const Declaration& declaration) {
  checkAttributes(context, declaration.attributes, AttributeSite::Function);
  if (declaration.value == nullptr) return;
  const Value condition = checkCondition(context, *declaration.value);
  if (condition.failed()) return;
  if (!condition.isConstant()) {
    context.error(condition.span, "the condition of 'const_assert' must be made of constants");
  } else if (condition.integer() == 0) {
    context.error(condition.span, "this 'const_assert' fails");
  }
}

}  // namespace fragstep::wgsl
