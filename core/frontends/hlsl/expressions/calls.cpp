#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/hlsl/builtins/intrinsics.h"
#include "core/frontends/hlsl/builtins/objects.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/frontends/hlsl/expressions/expressions.h"
#include "core/frontends/hlsl/expressions/overload_choice.h"
#include "core/frontends/hlsl/program/templates.h"
#include "core/frontends/hlsl/program/types.h"
#include "core/frontends/hlsl/symbols/listing.h"

namespace fragstep::hlsl {
namespace {

// A call of one of the shader's own functions.
class CallBuilder {
 public:
  CallBuilder(Context& context, ir::FunctionId id, Span span)
      : context_(context), id_(id), make_{span}, held_(context, {}, span) {}

  // A method that changes its object works on a copy of one that cannot be changed.
  void passObject(Value object) {
    const ir::Variable& self = context_.module.variables[context_.module.functions[id_].parameters.front()];
    const bool isChanged = self.direction != ir::Direction::In;
    convert(context_, object, ir::Type(self.type));
    if (isChanged && isWritable(context_, object)) {
      requireWritable(context_, object, "change");
    } else if (isChanged && !object.failed()) {
      return operands_.push_back(temporaryWith(std::move(object)));
    }
    operands_.push_back(std::move(object.expr));
  }

  void pass(Value argument, const ParameterFacts& parameter) {
    if (parameter.direction == ir::Direction::In) {
      coerce(context_, argument, parameter.type, "the argument");
      return operands_.push_back(std::move(argument.expr));
    }
    if (context_.inherits(argument.type(), parameter.type)) convert(context_, argument, parameter.type);
    const bool isCast = !argument.place && argument.castPlace != nullptr;
    const ir::Type shown = argument.type();
    Value target = isCast ? Value{.expr = *argument.castPlace, .place = true} : std::move(argument);
    if (!requireWritable(context_, target, "pass, as an 'out' argument,"))
      return operands_.push_back(failure(make_.span).expr);
    if (!isCast && target.type() == parameter.type) return operands_.push_back(std::move(target.expr));

    held_.pin(target.expr);
    Value result{.expr = parameter.direction == ir::Direction::Out
                             ? temporary(parameter.type)
                             : temporaryWith(cast(context_, cast(context_, target, shown, make_.span), parameter.type,
                                                  make_.span))};
    operands_.push_back(result.expr);
    coerce(context_, result, shown, "the 'out' argument");
    const ir::Type stored = target.type();
    copiesBack_.push_back(
        assign(context_, std::move(target), cast(context_, std::move(result), stored, make_.span), make_.span));
  }

  void passFallback(const ir::Expr& value) {
    if (context_.expand(value.words.size(), make_.span)) operands_.push_back(value);
  }

  Value finish() {
    const auto failed = [](const ir::Expr& operand) { return operand.type.isError(); };
    if (std::ranges::any_of(operands_, failed) || anyFailed(copiesBack_) || context_.shouldStop())
      return failure(make_.span);
    const ir::Type type = context_.module.functions[id_].returnType;
    ir::Expr call = ir::makeExpr(ir::Expr::Kind::Call, type, std::move(operands_), make_.span);
    call.id = id_;
    context_.calls.push_back({context_.function.id, id_, make_.span, context_.function.mayRun});
    if (context_.function.id != ir::kNone) context_.declared.functions[context_.function.id].callees.push_back(id_);
    if (!copiesBack_.empty()) {
      if (type.isVoid()) {
        held_.then({std::exchange(call, {})});
      } else {
        call = temporaryWith({std::move(call)});
      }
      for (Value& copy : copiesBack_) held_.then(std::move(copy));
      if (type.isVoid()) call = nothing(make_.span);
    }
    return {.expr = held_.finish(std::move(call)).expr, .effects = true};
  }

 private:
  ir::Expr temporary(const ir::Type& type) {
    return ir::makeVariable(context_.module, context_.addTemporary(type), make_.span);
  }

  ir::Expr temporaryWith(Value value) {
    if (value.failed()) return std::move(value.expr);
    ir::Expr variable = temporary(value.type());
    held_.then({ir::makeAssign(variable, std::move(value.expr), make_.span)});
    return variable;
  }

  Context& context_;
  ir::FunctionId id_;
  Maker make_;
  Held held_;
  std::vector<ir::Expr> operands_;
  std::vector<Value> copiesBack_;
};

void noteCallee(Context& context, const FunctionSet& functions, const syntax::Name& name, ir::FunctionId chosen,
                std::size_t arguments) {
  if (context.recorder == nullptr) return;
  if (chosen == ir::kNone) chosen = likeliestOverload(context.module, functions.overloads, arguments);
  if (chosen != ir::kNone && !context.declared.functions[chosen].isInstance)
    return notes::useOfFunction(context, name, chosen);
  const syntax::Declaration* node = chosen != ir::kNone ? context.declared.functions[chosen].node
                                                        : context.declared.templates[functions.templates.front()].node;
  notes::use(context, name, node->declarators.front().name.span);
}

void reportNoOverload(Context& context, const FunctionSet& functions, const syntax::Name& name,
                      std::span<const Value> arguments, Span span) {
  for (const Overload& overload : functions.overloads) {
    const FunctionFacts& facts = context.declared.functions[overload.id];
    if (facts.broken && facts.refusal) context.refuse(span, facts.refusal->message);
    if (facts.broken) return;
  }
  if (!functions.overloads.empty()) {
    context.report(span, explainNoOverload(context.module, name.text, typesOf(arguments), functions.overloads));
  } else if (!context.here.refusal) {
    context.error(span, "'{}' cannot take {}; it is declared as '{}'", name.text, typesOf(arguments),
                  describeTemplate(context, functions.templates.front()).declarations.front());
  }
}

// Gives nothing if a built-in of the same name is to be called instead.
std::optional<Value> callDeclared(Context& context, const syntax::Expr& node, const FunctionSet& functions,
                                  std::optional<Value> object, std::span<Value> arguments) {
  const syntax::Path& path = *node.operands[0]->path;
  const ChosenFunction chosen =
      anyFailed(arguments) ? ChosenFunction{} : chooseFunction(context, functions, path, arguments);
  if (chosen.id == ir::kNone && !anyFailed(arguments) && node.operands[0]->kind == syntax::Expr::Kind::Path &&
      path.spaces.empty() && isIntrinsic(path.name.text)) {
    return std::nullopt;
  }
  noteCallee(context, functions, path.name, chosen.id, arguments.size());
  if (chosen.id == ir::kNone) {
    if (!anyFailed(arguments)) reportNoOverload(context, functions, path.name, arguments, node.span);
    return failure(node.span);
  }
  if (chosen.ambiguous) {
    context.error(node.span, "more than one '{}' takes {} equally well; cast the arguments to choose", path.name.text,
                  typesOf(arguments));
    return failure(node.span);
  }
  requestBody(context, chosen.id, node.span);
  const FunctionFacts& facts = context.declared.functions[chosen.id];
  CallBuilder call(context, chosen.id, node.span);
  if (!facts.object.isVoid()) {
    if (!object && context.here.self != ir::kNone)
      object = valueOfVariable(context, context.here.self, node.operands[0]->span);
    if (!object || (object->type() != facts.object && !context.inherits(object->type(), facts.object))) {
      context.error(node.span, "'{}' is a method, so it needs an object of type '{}'", path.name.text,
                    nameOf(facts.object));
      return failure(node.span);
    }
    call.passObject(std::move(*object));
  }
  for (std::size_t index = 0; index < facts.parameters.size(); ++index) {
    const ParameterFacts& parameter = facts.parameters[index];
    if (index < arguments.size()) {
      call.pass(std::move(arguments[index]), parameter);
    } else if (parameter.fallback) {
      call.passFallback(*parameter.fallback);
    }
  }
  return call.finish();
}

Value callMethod(Context& context, const syntax::Expr& node, std::span<Value> values) {
  const syntax::Name& name = node.operands[0]->path->name;
  const ir::Type type = values[0].type();
  notes::member(context, name, type, [&] { return listMembers(context, type); });
  if (type.isError()) return failure(node.span);
  if (type.isOpaque() || isBuffer(type)) return callObjectMethod(context, node, values);
  const Record* record = context.recordOf(type);
  const FunctionSet* methods =
      record != nullptr ? context.findFunctions(context.spacesWithin(record->space), name.text) : nullptr;
  if (methods != nullptr) {
    noteOpenCall(context, name, *methods);
    return callDeclared(context, node, *methods, std::move(values[0]), values.subspan(1)).value_or(failure(node.span));
  }
  context.error(name.span, "'{}' has no method '{}'", nameOf(type), name.text);
  return failure(node.span);
}

Value construct(Context& context, const ir::Type& type, std::span<Value> arguments, Span span) {
  if (type.isError() || anyFailed(arguments)) return failure(span);
  if (!type.isNumeric()) {
    context.error(span, "'{}' has no constructor; use a list in braces, or a cast", nameOf(type));
    return failure(span);
  }
  if (arguments.size() == 1 && arguments[0].type().isScalar() && type.slots() > 1) {
    context.error(span, "'{0}' has {1} components, but is given 1; '({0})x' fills them all with x", nameOf(type),
                  type.slots());
    return failure(span);
  }
  return flatten(context, arguments, type, span);
}

Value callByName(Context& context, const syntax::Expr& node, std::span<Value> arguments) {
  const syntax::Path& path = *node.operands[0]->path;
  const std::vector<SpaceId> spaces = context.spacesToSearch(path.fromRoot, path.spaces);
  if (spaces.empty()) return failure(node.span);
  if (const FunctionSet* functions = context.findFunctions(spaces, path.name.text)) {
    if (!path.isPlain()) noteOpenCall(context, path.name, *functions);
    if (std::optional<Value> result = callDeclared(context, node, *functions, std::nullopt, arguments))
      return std::move(*result);
  }
  if (path.spaces.empty() && isIntrinsic(path.name.text))
    return callIntrinsic(context, path.name, arguments, node.span);
  if (namesType(context, path, spaces))
    return construct(context, resolvePath(context, path).type, arguments, node.span);
  if (const std::string_view why = refusalOfFunction(path.name.text); !why.empty()) {
    context.refuseFeature(path.name.span, path.name.text, why);
  } else if (context.here.locals.find(path.name.text) != nullptr ||
             context.findSymbol(spaces, path.name.text) != nullptr) {
    context.error(path.name.span, "'{}' is not a function", path.name.text);
  } else if (path.name.text == "mod") {
    context.report(path.name.span,
                   "unknown function 'mod'; write 'x - y * floor(x / y)', as 'fmod' differs for negative numbers");
  } else if (const std::string_view instead = hlslNameFor(path.name.text); !instead.empty()) {
    context.error(path.name.span, "unknown function '{}'; HLSL calls it '{}'", path.name.text, instead);
  } else {
    context.reportUnknown(path.name, "function", spaces, intrinsicNames());
  }
  return failure(node.span);
}

}  // namespace

Value checkCall(Context& context, const syntax::Expr& node) {
  const syntax::Expr& callee = *node.operands[0];
  const bool isMethod = callee.kind == syntax::Expr::Kind::Member;
  if (!isMethod && callee.kind != syntax::Expr::Kind::Path) {
    context.report(callee.span, "this is not a function");
    return failure(node.span);
  }
  if (!isMethod && isReport(context, *callee.path)) return checkReport(context, node);
  std::vector<const syntax::Expr*> nodes(node.operands.begin() + (isMethod ? 0 : 1), node.operands.end());
  if (isMethod) nodes.front() = callee.operands[0];
  std::vector<Value> values = checkEach(context, nodes);
  return isMethod ? callMethod(context, node, values) : callByName(context, node, values);
}

}  // namespace fragstep::hlsl
