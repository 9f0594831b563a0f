#include <algorithm>
#include <bit>
#include <utility>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/glsl/expressions/expressions.h"
#include "core/frontends/glsl/program/names.h"
#include "core/frontends/glsl/program/shader.h"
#include "core/frontends/glsl/program/sksl.h"
#include "core/frontends/glsl/symbols/notes.h"
#include "core/ir/build.h"
#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep::check {

namespace {

using Role = ir::Opaque::Role;

ir::Type colourType() { return ir::Type::vector(ir::Scalar::Float, 4); }
ir::Type pointType() { return ir::Type::vector(ir::Scalar::Float, 2); }

std::vector<ir::Type> parametersOfEffect(Role role) {
  if (role == Role::ChildShader) return {pointType()};
  return std::vector<ir::Type>(role == Role::ChildBlender ? 2 : 1, colourType());
}

// The kind of effect that the signature of `main` declares; reports any other signature.
std::optional<Role> roleOfMain(Context& context, ir::FunctionId id) {
  const ir::Function& main = context.module.functions[id];
  const auto matches = [&](ir::VariableId parameter, const ir::Type& type) {
    const ir::Variable& variable = context.module.variables[parameter];
    return variable.type == type && variable.direction == ir::Direction::In;
  };
  for (const Role role : {Role::ChildShader, Role::ChildColourFilter, Role::ChildBlender}) {
    if (main.returnType == colourType() && std::ranges::equal(main.parameters, parametersOfEffect(role), matches)) {
      return role;
    }
  }
  context.error(context.functions[main.name].front().name,
                "'{0}' must be 'half4 {0}(float2 xy)', 'half4 {0}(half4 color)' or 'half4 {0}(half4 src, half4 dst)'",
                main.name);
  return std::nullopt;
}

ir::Expr inputColour(Context& context, std::string_view name, std::initializer_list<float> channels) {
  ir::Variable uniform{.name = std::string(name), .type = colourType(), .storage = ir::Storage::Uniform};
  // If the shader has a uniform of the same name, that uniform keeps the name.
  if (context.scopes.find(name) != nullptr) uniform.name.insert(0, "main.");
  for (const float channel : channels) uniform.knownValue.push_back(std::bit_cast<ir::Word>(channel));
  return ir::makeVariable(context.module, context.addVariable(std::move(uniform)));
}

ir::Expr makeCall(ir::FunctionId id, std::vector<ir::Expr> arguments) {
  return {.kind = ir::Expr::Kind::Call, .id = id, .type = colourType(), .operands = std::move(arguments)};
}

// Each `eval` is an invocation of its own, so the globals that the child changes must start afresh.
ir::FunctionId withFreshGlobals(Context& child, ir::FunctionId main, std::size_t firstInitialiser) {
  ir::Module& module = child.module;
  ir::Function wrapper{.name = "eval", .declaration = "half4 eval()", .returnType = colourType(), .hidden = true};
  for (const ir::Stmt& declare : std::span(module.initialisers).subspan(firstInitialiser)) {
    if (!child.written.contains(declare.id)) continue;
    const ir::Type& type = module.variables[declare.id].type;
    ir::Expr value = declare.value.value_or(ir::makeConstant(type, std::vector<ir::Word>(type.slots())));
    ir::Expr reset = ir::makeAssign(ir::makeVariable(module, declare.id), std::move(value), declare.span);
    wrapper.body.push_back(ir::makeStmt(ir::Stmt::Kind::Evaluate, declare.span, std::move(reset)));
  }
  if (wrapper.body.empty()) return main;
  const auto id = static_cast<ir::FunctionId>(module.functions.size());
  const auto hiddenCopy = [&](ir::VariableId original) {
    ir::Variable copy = module.variables[original];
    copy.function = id;
    copy.hidden = true;
    return child.addVariable(std::move(copy));
  };
  std::vector<ir::Expr> arguments;
  for (const ir::VariableId parameter : module.functions[main].parameters) {
    arguments.push_back(ir::makeVariable(module, wrapper.parameters.emplace_back(hiddenCopy(parameter))));
  }
  wrapper.result = hiddenCopy(module.functions[main].result);
  wrapper.body.push_back(ir::makeStmt(ir::Stmt::Kind::Return, {}, makeCall(main, std::move(arguments))));
  module.functions.push_back(std::move(wrapper));
  return id;
}

// The function that stands for the child's `eval`, or kNone after an error.
ir::FunctionId compileChild(Context& parent, const syntax::Name& name, const ir::Type& type, SourceFile file) {
  if (std::ranges::count(parent.prefix, '.') >= limits::kIncludeDepth) {
    parent.error(name.span, "children are nested more than {} deep, which is the limit", limits::kIncludeDepth);
    return ir::kNone;
  }
  const FileId id = parent.module.sources.add(std::move(file));
  const std::size_t firstInitialiser = parent.module.initialisers.size();
  Context child({parent.module, parent.diagnostics, parent.request}, {.rules = parent.dialect.rules});
  child.prefix = fmt::format("{}{}.", parent.prefix, name.text);
  child.slots = parent.slots;
  const ir::FunctionId main = checkFiles(child, {&id, 1}, "main");
  parent.slots = child.slots;
  if (parent.diagnostics.hasErrors()) return ir::kNone;
  const std::optional<Role> role = main == ir::kNone ? std::nullopt : roleOfMain(child, main);
  if (role == type.opaque().role) return withFreshGlobals(child, main, firstInitialiser);
  parent.error(name.span, "'{}' is a '{}', but '{}' has no 'main' of that kind", name.text, type.name(),
               parent.module.sources.file(id).name);
  return ir::kNone;
}

ir::Expr binaryOperation(Intrinsic intrinsic, ir::Expr left, ir::Expr right, Span span) {
  const ir::Type type = left.type;
  return ir::makeIntrinsic(intrinsic, type, ir::operandsOf(std::move(left), std::move(right)), span);
}

ir::Expr samplePicture(const ir::Expr& handle, ir::Expr point, Span span) {
  const ir::Opaque sampler = handle.type.opaque();
  ir::Expr size =
      ir::makeExpr(ir::Expr::Kind::Texture, ir::Type::vector(ir::Scalar::Int, 2), {handle, ir::makeInt(0)}, span);
  size.texture = {.kind = ir::TextureOp::Kind::Size, .level = ir::TextureOp::Level::Explicit, .sampler = sampler};
  ir::Expr place = binaryOperation(Intrinsic::Divide, std::move(point),
                                   ir::makeConversion(std::move(size), ir::Scalar::Float), span);
  ir::Expr sample = ir::makeExpr(ir::Expr::Kind::Texture, colourType(),
                                 ir::operandsOf(handle, std::move(place), ir::makeFloat(0)), span);
  sample.texture = {.level = ir::TextureOp::Level::Explicit, .sampler = sampler};
  return sample;
}

// What Skia does for a blender that is not set: src + dst * (1 - src.a).
ir::Expr blendOver(Context& context, ir::Expr source, ir::Expr destination, Span span) {
  const ir::Expr held = ir::makeVariable(context.module, context.addTemporary(colourType()), span);
  ir::Expr stored = ir::makeAssign(held, std::move(source), span);
  ir::Expr share = binaryOperation(Intrinsic::Subtract, ir::makeFloat(1), ir::makeSwizzle(held, {3}, span), span);
  return binaryOperation(Intrinsic::Add, std::move(stored),
                         binaryOperation(Intrinsic::Multiply, std::move(destination), std::move(share), span), span);
}

}  // namespace

void addSkslEntry(Context& context, ir::FunctionId main) {
  const std::optional<Role> role = roleOfMain(context, main);
  if (!role) return;
  std::vector<ir::Expr> arguments;
  if (role == Role::ChildShader) {
    arguments.push_back(ir::makeExpr(ir::Expr::Kind::PixelCentre, pointType(), {}));
  } else if (role == Role::ChildColourFilter) {
    arguments.push_back(inputColour(context, "inputColor", {1, 0.5f, 0.25f, 1}));
  } else {
    arguments.push_back(inputColour(context, "srcColor", {0.5f, 0.25f, 0.125f, 0.5f}));
    arguments.push_back(inputColour(context, "dstColor", {0.25f, 0.5f, 1, 1}));
  }
  ir::Module& module = context.module;
  const ir::VariableId output =
      context.addVariable({.name = "color", .type = colourType(), .storage = ir::Storage::Output, .hidden = true});
  module.initialisers.push_back(ir::makeDeclare(output, std::nullopt));
  module.outputs.push_back({"color", ir::makeVariable(module, output)});
  ir::Function entry{.name = "entry", .declaration = "void entry()", .hidden = true};
  ir::Expr store = ir::makeAssign(ir::makeVariable(module, output), makeCall(main, std::move(arguments)));
  entry.body.push_back(ir::makeStmt(ir::Stmt::Kind::Evaluate, {}, std::move(store)));
  module.entry = static_cast<ir::FunctionId>(module.functions.size());
  module.functions.push_back(std::move(entry));
}

bool declareChild(Context& context, const syntax::Name& name, const ir::Type& type) {
  std::optional<SourceFile> file;
  try {
    if (context.request->resolveChild) file = context.request->resolveChild(context.prefix + std::string(name.text));
  } catch (const InputError& problem) {
    context.error(name.span, "'{}' cannot be bound: {}", name.text, placedMessage(problem.problem(), noRemedy));
  }
  if (!file && type.opaque().role == Role::ChildShader) return false;
  const ir::FunctionId eval = file ? compileChild(context, name, type, std::move(*file)) : ir::kNone;
  declareName(
      context, name,
      {.kind = file && eval == ir::kNone ? Symbol::Kind::Broken : Symbol::Kind::Child, .id = eval, .type = type});
  return true;
}

Value checkEval(Context& context, const syntax::Expr& call) {
  const syntax::Expr& target = *call.operands[0]->operands[0];
  const Symbol* symbol = target.kind == syntax::Expr::Kind::Word ? context.scopes.find(target.token.text) : nullptr;
  const Symbol child = symbol != nullptr && symbol->kind == Symbol::Kind::Child ? *symbol : Symbol{};
  if (child.kind == Symbol::Kind::Child) noteName(context, target.token, &child);
  noteCall(context, call, {});
  const Value handle =
      child.kind == Symbol::Kind::Child ? Value{.expr = {.type = child.type}} : checkExpression(context, target);
  std::vector<Value> arguments = checkArguments(context, std::span(call.operands).subspan(1));
  if (handle.failed() || anyFailed(arguments)) return failure(call.span);
  if (!isChild(handle.type())) {
    context.error(target.span, "only a child effect has 'eval', and this is '{}'", context.nameOf(handle.type()));
    return failure(call.span);
  }
  const Role role = handle.type().opaque().role;
  const auto fits = [&](const Value& argument, const ir::Type& type) { return convertsTo(context, argument, type); };
  if (!std::ranges::equal(arguments, parametersOfEffect(role), fits)) {
    context.error(call.span, "'eval' of a '{}' takes {}, not {}", handle.type().name(),
                  role == Role::ChildShader    ? "(float2)"
                  : role == Role::ChildBlender ? "(half4, half4)"
                                               : "(half4)",
                  describeArguments(context, arguments));
    return failure(call.span);
  }
  if (child.id != ir::kNone) return callFunction(context, child.id, arguments, call.span);
  for (Value& argument : arguments) convertScalars(argument, ir::Scalar::Float);
  ir::Expr colour = std::move(arguments[0].expr);
  if (role == Role::ChildShader) colour = samplePicture(handle.expr, std::move(colour), call.span);
  if (role == Role::ChildBlender)
    colour = blendOver(context, std::move(colour), std::move(arguments[1].expr), call.span);
  return {.expr = std::move(colour), .precision = Precision::Relaxed};
}

}  // namespace fragstep::check
