#include "core/ir/build.h"

#include <fmt/format.h>

#include <bit>
#include <cctype>
#include <climits>

namespace fragstep::ir {

Expr makeExpr(Expr::Kind kind, Type type, std::vector<Expr> operands, Span span) {
  return {.kind = kind, .type = std::move(type), .span = span, .operands = std::move(operands)};
}

Expr makeConstant(Type type, std::vector<Word> words, Span span) {
  return {.kind = Expr::Kind::Constant, .type = std::move(type), .span = span, .words = std::move(words)};
}

Expr makeFloat(float value, Span span) {
  return makeConstant(Type::scalar(Scalar::Float), {std::bit_cast<Word>(value)}, span);
}

Expr makeInt(int value, Span span) { return makeConstant(Type::scalar(Scalar::Int), {static_cast<Word>(value)}, span); }

Expr makeBool(bool value, Span span) { return makeConstant(Type::scalar(Scalar::Bool), {value ? kTrue : 0}, span); }

Expr makeVariable(const Module& module, VariableId id, Span span) {
  const Variable& variable = module.variables.at(id);
  return {.kind = Expr::Kind::Variable, .relaxed = variable.relaxed, .id = id, .type = variable.type, .span = span};
}

Expr makeField(Expr base, std::uint32_t field, Span span) {
  const Field& member = base.type.fields().at(field);
  Expr expr{.kind = Expr::Kind::Field, .relaxed = member.relaxed, .id = field, .type = member.type, .span = span};
  expr.operands.push_back(std::move(base));
  return expr;
}

Expr makeIndex(Expr base, Expr index, Span span) {
  Expr expr{.kind = Expr::Kind::Index, .relaxed = base.relaxed, .type = base.type.element(), .span = span};
  expr.operands = operandsOf(std::move(base), std::move(index));
  return expr;
}

Expr makeSwizzle(Expr base, std::vector<Word> components, Span span) {
  Expr expr{.kind = Expr::Kind::Swizzle,
            .relaxed = base.relaxed,
            .type = base.type.resized(1, static_cast<int>(components.size())),
            .span = span};
  expr.words = std::move(components);
  expr.operands.push_back(std::move(base));
  return expr;
}

Expr makeIntrinsic(Intrinsic intrinsic, Type type, std::vector<Expr> operands, Span span) {
  Expr expr = makeExpr(Expr::Kind::Intrinsic, std::move(type), std::move(operands), span);
  expr.intrinsic = intrinsic;
  return expr;
}

Expr makeConversion(Expr value, Scalar scalar) {
  Shape shape = value.type.shape();
  if (shape.scalar == scalar) return value;
  shape.scalar = scalar;
  const Span span = value.span;
  const Type type = Type(shape).spelled({.form = value.type.spelling().form, .notation = value.type.notation()});
  return makeIntrinsic(Intrinsic::Convert, type, operandsOf(std::move(value)), span);
}

Expr makeAssign(Expr target, Expr value, Span span) {
  Expr expr{.kind = Expr::Kind::Assign, .relaxed = target.relaxed, .type = target.type, .span = span};
  expr.operands = operandsOf(std::move(target), std::move(value));
  return expr;
}

Expr makeColour(Expr value) {
  const std::uint32_t given = value.type.slots();
  const Span span = value.span;
  std::vector<Expr> parts = operandsOf(makeConversion(std::move(value), Scalar::Float));
  for (std::uint32_t channel = given; channel < 4; ++channel) parts.push_back(makeFloat(channel == 3 ? 1.0f : 0.0f));
  return makeExpr(Expr::Kind::Construct, Type::vector(Scalar::Float, 4), std::move(parts), span);
}

Expr inOpenGlClipSpace(const Expr& position, ClipSpace space) {
  if (space == ClipSpace::OpenGl) return position;
  const Type number = Type::scalar(Scalar::Float);
  const auto part = [&](Word axis) { return makeSwizzle(position, {axis}); };
  Expr y = space == ClipSpace::Vulkan ? makeIntrinsic(Intrinsic::Negate, number, {part(1)}) : part(1);
  const Expr twiceZ = makeIntrinsic(Intrinsic::Add, number, {part(2), part(2)});
  Expr z = makeIntrinsic(Intrinsic::Subtract, number, {twiceZ, part(3)});
  return makeExpr(Expr::Kind::Construct, position.type, operandsOf(part(0), std::move(y), std::move(z), part(3)));
}

Stmt makeStmt(Stmt::Kind kind, Span span, std::optional<Expr> value, Block body) {
  return {.kind = kind, .span = span, .value = std::move(value), .body = std::move(body)};
}

Stmt makeDeclare(VariableId id, std::optional<Expr> value, Span span) {
  return {.kind = Stmt::Kind::Declare, .id = id, .span = span, .value = std::move(value)};
}

const Expr& rootOf(const Expr& place) {
  const Expr* root = &place;
  while (!root->operands.empty()) root = root->operands.data();
  return *root;
}

VariableId addVariable(Module& module, Variable variable) {
  module.variables.push_back(std::move(variable));
  return static_cast<VariableId>(module.variables.size() - 1);
}

std::string canonicalSemantic(std::string semantic) {
  for (char& letter : semantic) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  if (!semantic.empty() && std::isdigit(static_cast<unsigned char>(semantic.back())) == 0) semantic += '0';
  return semantic;
}

std::uint32_t locationsOf(const Type& type) {
  if (type.isArray()) return type.length() * locationsOf(type.element());
  if (!type.isStruct()) return type.shape().columns;
  std::uint32_t count = 0;
  for (const Field& field : type.fields()) count += locationsOf(field.type);
  return count;
}

int addColourOutputs(Module& module, const std::string& name, const Expr& value, int location, int blendSource) {
  if (value.type.isArray()) {
    for (std::uint32_t i = 0; i < value.type.length(); ++i) {
      const Expr element = makeIndex(value, makeInt(static_cast<int>(i)), value.span);
      location = addColourOutputs(module, fmt::format("{}[{}]", name, i), element, location, blendSource);
    }
    return location;
  }
  if (!value.type.isScalar() && !value.type.isVector()) return location;
  module.outputs.push_back({name, makeColour(value), Output::Role::Colour, location, blendSource});
  const Scalar scalar = value.type.shape().scalar;
  if (scalar == Scalar::Int || scalar == Scalar::Uint) {
    std::vector<Expr> parts{value};
    for (std::uint32_t channel = value.type.slots(); channel < 4; ++channel) {
      parts.push_back(makeConstant(Type::scalar(scalar), {channel == 3 ? 1u : 0u}));
    }
    module.outputs.push_back({name,
                              makeExpr(Expr::Kind::Construct, Type::vector(scalar, 4), std::move(parts), value.span),
                              Output::Role::IntegerColour, location, blendSource});
  }
  return location == INT_MAX ? location : location + 1;
}

void setNotation(Expr& expr, Notation notation) {
  expr.type = expr.type.in(notation);
  for (Expr& operand : expr.operands) setNotation(operand, notation);
}

namespace {

void setNotation(Block& block, Notation notation) {
  for (Stmt& stmt : block) {
    if (stmt.value) ir::setNotation(*stmt.value, notation);
    setNotation(stmt.body, notation);
    setNotation(stmt.other, notation);
  }
}

}  // namespace

void setNotation(Module& module, Notation notation) {
  const auto set = [&](Type& type) { type = type.in(notation); };
  for (Variable& variable : module.variables) set(variable.type);
  for (Function& function : module.functions) {
    set(function.returnType);
    setNotation(function.body, notation);
  }
  setNotation(module.initialisers, notation);
  for (Input& input : module.inputs) {
    set(input.type);
    for (Port& port : input.ports) set(port.type);
  }
  for (Output& output : module.outputs) {
    setNotation(output.value, notation);
    for (Port& port : output.ports) set(port.type);
  }
}

void listInputs(Module& module) {
  module.inputs.clear();
  for (const Stmt& stmt : module.initialisers) {
    if (stmt.kind != Stmt::Kind::Declare || stmt.value) continue;
    const Variable& variable = module.variables[stmt.id];
    if (variable.storage != Storage::Input) continue;
    Input input{.name = variable.name, .type = variable.type, .variable = stmt.id, .location = variable.location};
    if (module.stage == Stage::Vertex) {
      input.role = Input::Role::Attribute;
    } else {
      input.ports = {{.name = input.name, .type = input.type, .location = input.location, .span = variable.span}};
    }
    module.inputs.push_back(std::move(input));
  }
}

}  // namespace fragstep::ir
