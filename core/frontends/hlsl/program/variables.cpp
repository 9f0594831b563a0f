#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/context/hlsl_limits.h"
#include "core/frontends/hlsl/expressions/expressions.h"
#include "core/frontends/hlsl/program/declarations.h"
#include "core/frontends/hlsl/program/types.h"
#include "core/ir/constant.h"

namespace fragstep::hlsl {
namespace {

using syntax::Modifier;

// One uniform's default may be worked out from another's, as in `const float tau = 2 * pi;`.
void useDefaults(Context& context, ir::Expr& expr) {
  for (ir::Expr& operand : expr.operands) useDefaults(context, operand);
  if (expr.kind != ir::Expr::Kind::Variable) return;
  const std::vector<ir::Word>& known = context.module.variables[expr.id].knownValue;
  if (!known.empty() && context.expand(known.size(), expr.span)) expr = ir::makeConstant(expr.type, known, expr.span);
}

// Uniforms are given by name, so their offsets only have to be possible.
void checkPackOffset(Context& context, const syntax::Declarator& declarator, const ir::Type& type) {
  const syntax::Name& place = declarator.packedRegister;
  if (place.text.empty() || type.isError()) return;
  const std::string_view component = declarator.packedComponent.text;
  const std::size_t letter = component.empty()      ? 0
                             : component.size() > 1 ? std::string_view::npos
                                                    : std::string_view("xyzwrgba").find(component);
  const bool isRegister = (place.text[0] == 'c' || place.text[0] == 'C') &&
                          place.text.find_first_not_of("0123456789", 1) == std::string_view::npos;
  if (!isRegister || letter == std::string_view::npos)
    return context.report(place.span, "'packoffset' takes a register such as 'c1' or 'c1.y'");
  const std::size_t first = letter % 4;
  if (first > 0 && (!type.isNumeric() || Numeric::of(type).isMatrix() || first + type.slots() > 4)) {
    context.error(place.span, "'{}' cannot begin at component '{}' of a register", nameOf(type), component);
  }
}

class VariableChecker {
 public:
  VariableChecker(Context& context, const syntax::Declaration& node, ir::Block& block, VariableSite site)
      : context_(context),
        node_(node),
        block_(block),
        site_(site),
        isLocal_(context.here.declaresLocals),
        isStatic_(node.type.modifiers.has(Modifier::Static)),
        resolved_(resolveType(context, node.type)) {}

  void run() {
    const syntax::Modifiers modifiers = node_.type.modifiers;
    if (modifiers.has(Modifier::In) || modifiers.has(Modifier::Out)) {
      context_.report(node_.type.span, "only a parameter can be 'in' or 'out'");
    } else if (modifiers.has(Modifier::Uniform) && (isLocal_ || isStatic_)) {
      context_.error(node_.type.span, "a {} variable cannot be 'uniform'", isLocal_ ? "local" : "'static'");
    } else if (node_.declarators.empty() && node_.type.kind == syntax::TypeSpecifier::Kind::Struct &&
               node_.type.path.name.text.empty()) {
      context_.report(node_.type.span, "a struct without a name must declare a variable");
    } else if (!node_.owners.empty()) {
      context_.report(node_.span,
                      "defining a static member outside its struct is not supported; give its value inside");
    }
    for (const syntax::Declarator& declarator : node_.declarators) declare(declarator);
  }

 private:
  bool isUniform() const { return !isLocal_ && !isStatic_; }

  ir::Type typeOf(const syntax::Declarator& declarator, const std::string& name) {
    ir::Type element = resolved_.type;
    if (const auto legacy = context_.legacySamplers.find(declarator.name.text);
        !isLocal_ && element.isOpaque() && element.opaque().role != ir::Opaque::Role::Texture) {
      const bool isGeneral = node_.type.path.name.text == "sampler" || node_.type.path.name.text == "SamplerState";
      if (isGeneral && legacy != context_.legacySamplers.end())
        element = ir::Type(ir::Opaque{.dimension = legacy->second});
    }
    const bool isUnbounded = isUniform() && element.isOpaque();
    ir::Type type = applySizes(context_, element, declarator.sizes, declarator.name.span,
                               declarator.initialiser != nullptr || isUnbounded);
    if (isBuffer(type) && isUniform())
      return context_.request->givenUniforms.bufferType(name, type.element()).spelled(type.spelling());
    if (isBuffer(type) && declarator.initialiser == nullptr) {
      context_.refuse(declarator.name.span, "a buffer that is assigned later is not supported");
      return ir::Type::error();
    }
    if (isUnbounded && !isSized(type)) return ir::Type::array(type.element(), limits::kUnboundedTextures);
    if (!type.isVoid()) return type;
    context_.report(declarator.name.span, "a variable cannot be 'void'");
    return ir::Type::error();
  }

  void declare(const syntax::Declarator& declarator) {
    const syntax::Name& name = declarator.name;
    const std::string prefix = !isLocal_   ? context_.space().prefix
                               : isStatic_ ? context_.module.functions[context_.function.id].name + "::"
                                           : "";
    ir::Variable variable{.name = prefix + std::string(name.text), .span = name.span};
    variable.type = typeOf(declarator, variable.name);
    site_.inBuffer ? checkPackOffset(context_, declarator, variable.type) : refusePackOffset(context_, declarator);
    if (declarator.samplerState.valid() && variable.type.holdsOpaque()) {
      context_.warn(declarator.samplerState,
                    "a sampler's state is not read; each texture's own options say how it is filtered and wrapped");
    }
    std::optional<Value> initial;
    if (declarator.initialiser != nullptr) {
      initial = checkInitialiser(context_, *declarator.initialiser, variable.type);
      // An editor still wants the type of a variable whose value has an error, but a refusal must pass to its users.
      if (!initial->failed() || !isSized(variable.type) || (!isLocal_ && context_.here.refusal))
        variable.type = initial->type();
    } else if (isLocal_ && !isStatic_ && resolved_.isConst) {
      context_.error(name.span, "'{}' is 'const', so it needs a value", name.text);
    }
    ir::VariableId id = ir::kNone;
    if (!context_.expand(context_.weightOf(variable.type) - variable.type.slots(), name.span)) return;
    if (!variable.type.isError()) {
      variable.readOnly = resolved_.isConst && !isUniform();
      variable.relaxed = isRelaxed(variable.type);
      id = isUniform() ? addUniform(variable, std::move(initial)) : addOther(variable, std::move(initial));
    }
    context_.declare(name, {.id = id, .type = variable.type, .leaksFromLoop = site_.leaksFromLoop});
  }

  ir::VariableId addUniform(ir::Variable variable, std::optional<Value> initial) {
    variable.storage = ir::Storage::Uniform;
    if (initial && !initial->failed()) {
      useDefaults(context_, initial->expr);
      variable.knownValue = ir::evaluateConstant(initial->expr, context_.module).value_or(std::vector<ir::Word>());
      if (variable.type.holdsOpaque()) {
        context_.report(initial->span(), "a texture or a sampler cannot have an initial value unless it is 'static'");
      } else if (variable.knownValue.empty()) {
        context_.warn(initial->span(),
                      fmt::format("'{}' is a uniform, so a value that is not constant is ignored; make it 'static'",
                                  variable.name));
      }
    }
    return context_.addVariable(std::move(variable));
  }

  ir::VariableId addOther(ir::Variable variable, std::optional<Value> initial) {
    const Maker make{variable.span};
    if (!initial && isStatic_) initial = {.expr = make.zero(variable.type), .constant = !variable.type.holdsOpaque()};
    if (variable.readOnly && initial && initial->constant) {
      variable.knownValue = ir::evaluateConstant(initial->expr, context_.module).value_or(std::vector<ir::Word>());
    }
    const bool isLocal = isLocal_ && (!isStatic_ || !variable.knownValue.empty());
    if (isLocal) variable.name.erase(0, variable.name.rfind(':') + 1);
    variable.storage = isLocal ? ir::Storage::Local : ir::Storage::Global;
    variable.function = isLocal ? context_.function.id : ir::kNone;
    if (isLocal_ && !isLocal) return addStaticLocal(std::move(variable), std::move(*initial));
    const ir::VariableId id = context_.addVariable(std::move(variable));
    block_.push_back(ir::makeDeclare(id, initial ? std::optional(std::move(initial->expr)) : std::nullopt,
                                     isLocal_ ? node_.span : make.span));
    return id;
  }

  // It keeps its value between calls, and takes its initial one when its declaration is first reached.
  ir::VariableId addStaticLocal(ir::Variable variable, Value initial) {
    const Maker make{node_.span};
    ir::Module& module = context_.module;
    const auto known = initial.constant ? ir::evaluateConstant(initial.expr, module) : std::nullopt;
    const ir::Type type = variable.type;
    variable.readOnly = false;
    const ir::VariableId id = context_.addVariable(std::move(variable));
    context_.declared.functions[context_.function.id].statics.push_back(id);
    module.initialisers.push_back(ir::makeDeclare(id, known ? ir::makeConstant(type, *known) : make.zero(type)));
    if (known || initial.failed()) return id;
    const ir::VariableId done = context_.addVariable(
        {.name = "initialised", .type = numbers(ir::Scalar::Bool), .storage = ir::Storage::Global, .hidden = true});
    module.initialisers.push_back(ir::makeDeclare(done, ir::makeBool(false)));
    ir::Block& once =
        block_.emplace_back(ir::makeStmt(ir::Stmt::Kind::If, make.span, ir::makeVariable(module, done, make.span)))
            .other;
    once.push_back(
        ir::makeStmt(ir::Stmt::Kind::Evaluate, make.span,
                     ir::makeAssign(ir::makeVariable(module, id, make.span), std::move(initial.expr), make.span)));
    once.push_back(
        ir::makeStmt(ir::Stmt::Kind::Evaluate, make.span,
                     ir::makeAssign(ir::makeVariable(module, done, make.span), ir::makeBool(true), make.span)));
    return id;
  }

  Context& context_;
  const syntax::Declaration& node_;
  ir::Block& block_;
  VariableSite site_;
  bool isLocal_;
  bool isStatic_;
  ResolvedType resolved_;
};

}  // namespace

void refusePackOffset(Context& context, const syntax::Declarator& declarator) {
  if (!declarator.packedRegister.text.empty())
    context.report(declarator.packedRegister.span, "'packoffset' is only for a variable of a 'cbuffer'");
}

void checkVariables(Context& context, const syntax::Declaration& node, ir::Block& block, VariableSite site) {
  // `struct Light;` promises a definition, which must come before any use.
  if (node.declarators.empty() && node.type.kind == syntax::TypeSpecifier::Kind::NamedStruct) return;
  VariableChecker(context, node, block, site).run();
}

}  // namespace fragstep::hlsl
