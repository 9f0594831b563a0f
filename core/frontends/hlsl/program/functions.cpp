#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/expressions/expressions.h"
#include "core/frontends/hlsl/program/declarations.h"
#include "core/frontends/hlsl/program/templates.h"
#include "core/frontends/hlsl/program/types.h"
#include "core/ir/constant.h"
#include "core/support/limits.h"

namespace fragstep::hlsl {
namespace {

using syntax::Modifier;

std::optional<ir::Expr> checkFallback(Context& context, const syntax::Expr& node, const ParameterFacts& parameter) {
  if (parameter.direction != ir::Direction::In)
    context.report(node.span, "an 'out' parameter cannot have a default value");
  Value value = checkInitialiser(context, node, parameter.type);
  if (const auto words = value.constant ? ir::evaluateConstant(value.expr, context.module) : std::nullopt) {
    return ir::makeConstant(value.type(), *words, node.span);
  }
  if (!value.failed() && !isCheap(value.expr))
    context.report(node.span, "a default value must be a constant or a global");
  return std::move(value.expr);
}

ParameterFacts checkParameter(Context& context, const syntax::Declaration& node, const ir::Type& argument) {
  const syntax::Declarator& declarator = node.declarators.front();
  const syntax::Modifiers modifiers = node.type.modifiers;
  const ResolvedType resolved = resolveType(context, node.type);
  ParameterFacts parameter{.type = applySizes(context, resolved.type, declarator.sizes, declarator.name.span),
                           .isConst = resolved.isConst,
                           .packing = packingOf(context, resolved, node)};
  if (modifiers.has(Modifier::Out))
    parameter.direction = modifiers.has(Modifier::In) ? ir::Direction::InOut : ir::Direction::Out;
  if (isBuffer(parameter.type)) {
    const bool fits = isBuffer(argument) && argument.element() == parameter.type.element();
    parameter.type = fits ? argument : ir::Type::array(parameter.type.element(), 1).spelled(parameter.type.spelling());
  }
  refusePackOffset(context, declarator);
  if (parameter.type.isVoid()) {
    context.report(node.type.span, "a parameter cannot be 'void'");
    parameter.type = ir::Type::error();
  } else if (modifiers.has(Modifier::Static) || (modifiers.has(Modifier::Out) && modifiers.has(Modifier::Uniform))) {
    context.report(node.type.span, "a parameter cannot be 'static', or both 'out' and 'uniform'");
  }
  if (declarator.initialiser != nullptr)
    parameter.fallback = checkFallback(context, *declarator.initialiser, parameter);
  return parameter;
}

struct Signature {
  FunctionFacts facts;
  ir::Type result;
};

// The context is on a detour, so its refusal is this function's alone.
Signature checkSignature(Context& context, const syntax::Declaration& node, const ir::Type& object,
                         std::span<const ir::Type> arguments) {
  for (const syntax::Attribute& attribute : node.attributes) {
    for (const syntax::Expr* argument : attribute.arguments) {
      if (argument->kind != syntax::Expr::Kind::String && attribute.name.text != "RootSignature")
        checkExpression(context, *argument);
    }
  }
  const ResolvedType result = resolveType(context, node.type);
  FunctionFacts facts{
      .node = &node, .space = context.here.space, .object = object, .resultPacking = packingOf(context, result, node)};
  if (isBuffer(result.type)) context.refuse(node.type.span, "returning a buffer is not supported");
  facts.broken = result.type.isError() || isBuffer(result.type);
  refusePackOffset(context, node.declarators.front());
  for (const syntax::Declaration* parameter : node.members) {
    const std::size_t index = facts.parameters.size();
    const ParameterFacts& added = facts.parameters.emplace_back(
        checkParameter(context, *parameter, index < arguments.size() ? arguments[index] : ir::Type()));
    facts.broken = facts.broken || added.type.isError() || (added.fallback && added.fallback->type.isError());
    if (index > 0 && facts.parameters[index - 1].fallback && !added.fallback) {
      context.report(parameter->declarators.front().name.span,
                     "this parameter needs a default value, since the one before it has one");
    }
  }
  facts.refusal = context.here.refusal;
  return {std::move(facts), result.type.isError() || isBuffer(result.type) ? ir::Type::error() : result.type};
}

// The struct of which a function is a method; void for any other function.
ir::Type objectOf(const Context& context, const syntax::Declaration& node, SpaceId space) {
  return node.type.modifiers.has(Modifier::Static) ? ir::Type() : context.declared.spaces[space].structure;
}

std::string spellSignature(const Signature& signature, std::string_view name) {
  std::string text = fmt::format("{} {}(", nameOf(signature.result), name);
  for (std::size_t index = 0; index < signature.facts.parameters.size(); ++index) {
    const ParameterFacts& parameter = signature.facts.parameters[index];
    if (index > 0) text += ", ";
    if (parameter.direction != ir::Direction::In) text += parameter.direction == ir::Direction::Out ? "out " : "inout ";
    text += typedName(parameter.type, signature.facts.node->members[index]->declarators.front().name.text);
  }
  return text + ")";
}

ir::FunctionId addFunction(Context& context, Signature signature) {
  ir::Module& module = context.module;
  const auto id = static_cast<ir::FunctionId>(module.functions.size());
  const FunctionFacts& facts = signature.facts;
  const syntax::Name& name = facts.node->declarators.front().name;
  ir::Function function{.name = context.space().prefix + std::string(name.text), .span = facts.node->span};
  function.declaration = spellSignature(signature, function.name);
  const auto add = [&](ir::Variable variable) {
    variable.function = id;
    variable.relaxed = isRelaxed(variable.type);
    return context.addVariable(std::move(variable));
  };
  if (facts.object.isStruct()) {
    function.parameters.push_back(add({.name = "this",
                                       .type = facts.object,
                                       .storage = ir::Storage::Parameter,
                                       .span = name.span,
                                       .direction = ir::Direction::InOut}));
  }
  for (const ParameterFacts& parameter : facts.parameters) {
    if (parameter.type.isError()) continue;
    function.parameters.push_back(add({.name = "unnamed",
                                       .type = parameter.type,
                                       .storage = ir::Storage::Parameter,
                                       .direction = parameter.direction}));
  }
  if (!signature.result.isError()) function.returnType = signature.result;
  if (!function.returnType.isVoid()) {
    function.result = add({.name = fmt::format("[{}].result", function.name),
                           .type = signature.result,
                           .storage = ir::Storage::Result,
                           .span = name.span});
  }
  module.functions.push_back(std::move(function));
  context.declared.functions.resize(id);
  context.declared.functions.push_back(std::move(signature.facts));
  return id;
}

bool takeTheSame(const FunctionFacts& one, const FunctionFacts& other) {
  return !one.broken && !other.broken &&
         std::ranges::equal(one.parameters, other.parameters, identical, &ParameterFacts::type, &ParameterFacts::type);
}

// A definition brings its own names and semantics, and keeps the prototype's default values.
void redeclare(Context& context, Overload& overload, Signature signature) {
  const syntax::Declaration& node = *signature.facts.node;
  const syntax::Name& name = node.declarators.front().name;
  FunctionFacts& facts = context.declared.functions[overload.id];
  ir::Function& function = context.module.functions[overload.id];
  if (node.body != nullptr && overload.defined) {
    context.error(name.span, "'{}' is already defined", function.declaration);
    context.diagnostics.note(overload.name, "the first definition is here");
    return;
  }
  if (!identical(function.returnType, signature.result) ||
      !std::ranges::equal(facts.parameters, signature.facts.parameters, {}, &ParameterFacts::direction,
                          &ParameterFacts::direction)) {
    return context.error(name.span, "this does not agree with the earlier '{}'", function.declaration);
  }
  for (std::size_t index = 0; index < facts.parameters.size(); ++index) {
    ParameterFacts& given = signature.facts.parameters[index];
    if (!given.fallback) given.fallback = facts.parameters[index].fallback;
    facts.parameters[index] = given;
  }
  if (node.body == nullptr) return;
  facts.node = &node;
  function.span = node.span;
  function.declaration = spellSignature(signature, function.name);
  overload.name = name.span;
  overload.defined = true;
  context.waitingBodies.push_back(overload.id);
}

void declareParameters(Context& context, const FunctionFacts& facts) {
  const std::vector<ir::VariableId> variables = context.module.functions[context.function.id].parameters;
  auto next = variables.begin();
  if (facts.object.isStruct()) {
    context.here.self = *next++;
    context.here.locals.add("this", {.id = context.here.self});
  }
  for (std::size_t index = 0; index < facts.parameters.size(); ++index) {
    const ParameterFacts& parameter = facts.parameters[index];
    const syntax::Name& name = facts.node->members[index]->declarators.front().name;
    const ir::VariableId id = parameter.type.isError() ? ir::kNone : *next++;
    if (id != ir::kNone) {
      ir::Variable& variable = context.module.variables[id];
      if (!name.text.empty()) variable.name = name.text;
      variable.span = name.span;
      variable.readOnly = parameter.isConst && parameter.direction == ir::Direction::In;
    }
    context.declare(name, {.id = id, .type = parameter.type});
  }
}

void checkBodyOf(Context& context, ir::FunctionId id) {
  FunctionFacts& facts = context.declared.functions[id];
  const Detour detour(context, facts.space);
  context.function = {.id = id};
  context.here.declaresLocals = true;
  context.here.refusal = facts.refusal;
  const std::size_t messages = context.diagnostics.all().size();
  const Locals::Inner scope(context.here.locals);
  declareParameters(context, facts);
  ir::Block body = checkBody(context, *facts.node->body);

  ir::Function& function = context.module.functions[id];
  if (!function.returnType.isVoid() && !context.function.hasReturn && !context.damaged && !context.shouldStop()) {
    context.error(facts.node->declarators.front().name.span, "'{}' must return a value of type '{}'", function.name,
                  nameOf(function.returnType));
  }
  facts.refusal = context.here.refusal;
  if (!facts.refusal && !facts.broken) function.body = std::move(body);
  if (context.here.self != ir::kNone && !context.here.changesSelf)
    context.module.variables[context.here.self].direction = ir::Direction::In;
  if (facts.firstCall.valid() && context.diagnostics.all().size() > messages && context.diagnostics.hasErrors()) {
    context.diagnostics.note(facts.firstCall,
                             fmt::format("that is in '{}', which this call asks for", function.declaration));
  }
}

bool takesBuffer(const syntax::Declaration& node) {
  return std::ranges::any_of(node.members, [](const syntax::Declaration* parameter) {
    const std::optional<BuiltInType> type = findBuiltInType(parameter->type.path.name.text);
    return type && (type->kind == BuiltInType::Kind::Buffer || type->kind == BuiltInType::Kind::ByteBuffer);
  });
}

}  // namespace

void checkFunction(Context& context, const syntax::Declaration& node) {
  const syntax::Name& name = node.declarators.front().name;
  const std::vector<SpaceId> owners =
      node.owners.empty() ? std::vector{context.here.space} : context.spacesToSearch(false, node.owners);
  if (owners.empty()) return;
  const Detour detour(context, owners.front());
  FunctionSet& functions = context.space().functions[std::string(name.text)];
  if (functions.overloads.size() + functions.templates.size() >= limits::kOverloads) {
    return context.error(name.span, "'{}' has more than {} overloads, which is the limit", name.text,
                         limits::kOverloads);
  }
  // Each buffer has a length of its own, so a function that takes one is a template of that length.
  if (!node.templateParameters.empty() || takesBuffer(node)) return declareTemplate(context, node);
  Signature signature = checkSignature(context, node, objectOf(context, node, context.here.space), {});
  auto overload = std::ranges::find_if(functions.overloads, [&](const Overload& one) {
    return takeTheSame(context.declared.functions[one.id], signature.facts);
  });
  if (overload != functions.overloads.end()) {
    redeclare(context, *overload, std::move(signature));
  } else {
    const bool broken = signature.facts.broken;
    overload = functions.overloads.insert(
        overload, {addFunction(context, std::move(signature)), name.span, node.body != nullptr, broken});
    if (node.body != nullptr) context.waitingBodies.push_back(overload->id);
  }
  notes::function(context, name, overload->id, context.module.functions[overload->id].declaration,
                  node.body != nullptr);
}

ir::FunctionId addInstance(Context& context, const syntax::Declaration& node, std::span<const ir::Type> arguments) {
  Signature signature = checkSignature(context, node, objectOf(context, node, context.space().parent), arguments);
  signature.facts.isInstance = true;
  return addFunction(context, std::move(signature));
}

void checkWaitingBodies(Context& context) {
  for (; !context.waitingBodies.empty(); context.waitingBodies.pop_front()) {
    if (!context.shouldStop()) checkBodyOf(context, context.waitingBodies.front());
  }
}

void reportRefusals(Context& context, std::vector<ir::FunctionId> functions) {
  std::vector<bool> seen(context.declared.functions.size());
  while (!functions.empty()) {
    const ir::FunctionId id = functions.back();
    functions.pop_back();
    if (seen[id]) continue;
    seen[id] = true;
    const FunctionFacts& facts = context.declared.functions[id];
    if (facts.refusal) {
      context.report(facts.refusal->span, facts.refusal->message);
    } else if (context.isWatch() && facts.node->body == nullptr) {
      context.error({}, "'{}' is declared but never defined", context.module.functions[id].declaration);
    }
    functions.insert(functions.end(), facts.callees.begin(), facts.callees.end());
  }
}

}  // namespace fragstep::hlsl
