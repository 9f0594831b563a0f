#include <fmt/format.h>

#include <utility>

#include "core/frontends/spirv/translate/context.h"
#include "core/ir/constant.h"

namespace fragstep::spirv {
namespace {

// A larger constant is kept once, in a variable.
constexpr std::uint32_t kLargestLiteral = 16;

}  // namespace

void Context::findSizingConstants() {
  std::vector<Id> work;
  for (const Instruction& instruction : layout.globals()) {
    if (instruction.op == Op::OpTypeArray) work.push_back(instruction.at(1));
  }
  while (!work.empty()) {
    const Instruction* definition = layout.find(work.back());
    work.pop_back();
    if (definition == nullptr || !sizingConstants_.insert(definition->result).second) continue;
    if (definition->op != Op::OpSpecConstantOp && definition->op != Op::OpSpecConstantComposite) continue;
    const bool computed = definition->op == Op::OpSpecConstantOp;
    const Instruction inner =
        computed ? Instruction{.op = static_cast<Op>(definition->at(0)), .operands = definition->from(1)} : *definition;
    for (std::size_t index = 0; index < inner.operands.size(); ++index) {
      if (!inner.isLiteral(index)) work.push_back(inner.at(index));
    }
  }
}

ir::Expr Context::constant(Id id, const Instruction& user) {
  if (const auto known = constants_.find(id); known != constants_.end()) return known->second;
  const Instruction& definition = layout.definition(id, user);
  const bool isValue = definition.type != 0 && definition.op != Op::OpVariable && definition.op != Op::OpFunction;
  if (!isValue || (layout.indexOf(definition) >= layout.globals().size() && definition.op != Op::OpUndef)) {
    user.fail(fmt::format("%{} is not a value that is known here", id));
  }
  const Descent descent(*this, definition);
  ir::Expr value = makeConstant(definition);
  spend(value.type.slots(), definition);
  const bool plain = value.kind == ir::Expr::Kind::Variable ||
                     (value.kind == ir::Expr::Kind::Constant && value.type.slots() <= kLargestLiteral);
  if (plain) return constants_[id] = std::move(value);

  const std::optional<std::vector<Word>> words = ir::evaluateConstant(value, module);
  if (words && words->size() <= kLargestLiteral) return constants_[id] = ir::makeConstant(value.type, *words);
  const ir::VariableId holder = addVariable({.name = fmt::format("%{}", id),
                                             .type = value.type,
                                             .storage = ir::Storage::Global,
                                             .hidden = true,
                                             .readOnly = true,
                                             .knownValue = words.value_or(std::vector<Word>())},
                                            definition);
  module.initialisers.push_back(
      ir::makeDeclare(holder, words ? ir::makeConstant(value.type, *words) : std::move(value)));
  return constants_[id] = ir::makeVariable(module, holder);
}

ir::Expr Context::makeConstant(const Instruction& definition) {
  const ir::Type result = valueType(definition.type, definition);
  Instruction inner = definition;
  if (definition.op == Op::OpSpecConstantOp) {
    inner.op = static_cast<Op>(definition.at(0));
    inner.operands = definition.from(1);
  }
  const Operation operation(inner, result, {}, false, [&](Id id) { return constant(id, definition); });
  switch (definition.op) {
    case Op::OpConstantTrue: return operation.fit(ir::makeBool(true), result);
    case Op::OpConstantFalse: return operation.fit(ir::makeBool(false), result);
    case Op::OpSpecConstantTrue: return specialisable(definition, operation.fit(ir::makeBool(true), result));
    case Op::OpSpecConstantFalse: return specialisable(definition, operation.fit(ir::makeBool(false), result));
    case Op::OpConstant:
    case Op::OpSpecConstant: {
      if (!result.isScalar() || result.shape().scalar == ir::Scalar::Bool) definition.fail("the type is not a number");
      ir::Expr number = ir::makeConstant(result, {definition.at(0)});
      return definition.op == Op::OpConstant ? std::move(number) : specialisable(definition, std::move(number));
    }
    case Op::OpConstantNull:
    case Op::OpUndef: return zeroOf(result);
    case Op::OpConstantComposite:
    case Op::OpSpecConstantComposite:
      return definition.operands.empty() ? zeroOf(result) : operation.construct(result, operation.operandsFrom(0));
    case Op::OpSpecConstantOp: {
      std::optional<ir::Expr> value = translateArithmetic(operation);
      if (!value) value = translateComposite(operation);
      if (!value) inner.fail("the operation is not supported in a specialisation constant");
      return operation.fit(std::move(*value), result);
    }
    default: definition.fail("the constant is not supported");
  }
}

// A specialisation constant becomes a uniform, unless a type depends on the value.
ir::Expr Context::specialisable(const Instruction& definition, ir::Expr value) {
  const std::optional<Word> number = layout.decoration(definition.result, spv::Decoration::SpecId);
  if (!number || sizingConstants_.contains(definition.result)) return value;
  const std::string name = layout.name(definition.result);
  return ir::makeVariable(module, addVariable({.name = name.empty() ? fmt::format("constant_{}", *number) : name,
                                               .type = value.type,
                                               .storage = ir::Storage::Uniform,
                                               .knownValue = value.words},
                                              definition));
}

}  // namespace fragstep::spirv
