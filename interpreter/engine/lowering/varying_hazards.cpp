#include "interpreter/engine/lowering/varying_hazards.h"

#include <algorithm>

#include "core/intrinsics/families.h"

namespace fragstep::lowering {
namespace {

using expansion::Term;

// Within the few last bits that interpolation may change. Zeros interpolate exactly.
Term isAlmost(Term value, Term wanted) {
  const Term slack = emit(Primitive::Min, absolute(wanted) * 0x1p-21f, wanted.real(0x1p-9f));
  return (absolute(value - wanted) <= slack) & (absolute(wanted) > 0);
}

Term isAlmostWhole(Term value) { return isAlmost(value, emit(Primitive::RoundEven, value)); }

}  // namespace

bool isInterpolatedFloat(const bytecode::Input& input, std::uint32_t slot) {
  if (input.role != ir::Input::Role::Varying) return false;
  return std::ranges::any_of(input.ports, [&](const ir::Port& port) {
    ir::Type type = port.type;
    while (type.isArray()) type = type.element();
    return slot >= port.offset && slot < port.offset + port.type.slots() &&
           port.interpolation != ir::Interpolation::Flat && type.isNumeric() &&
           type.shape().scalar == ir::Scalar::Float;
  });
}

void VaryingHazards::noteInput(const bytecode::Input& input, std::span<const NodeId> slots) {
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
    if (!isInterpolatedFloat(input, slot)) continue;
    const Term value{&values_, slots[slot]};
    const Term change = absolute(emit(Primitive::DxFine, value)) + absolute(emit(Primitive::DyFine, value));
    origins_[value.id] = {.levels = {isAlmost(absolute(value) + change, absolute(value)).id}};
  }
}

void VaryingHazards::noteStore(const bytecode::Address& address, std::span<const NodeId> components) {
  for (std::size_t i = 0; i < components.size() && !address.isDynamic(); ++i) {
    const std::pair slot(address.variable, std::size_t{address.offset + address.components[i]});
    if (values_.graph().nodes[components[i]].kind == NodeKind::Input && origins_.contains(components[i])) {
      stored_[slot] = components[i];
    } else if (!isUniform(components[i])) {
      stored_.erase(slot);  // The new value may equal the input and yet be exact, as after round.
    }
  }
}

void VaryingHazards::noteLoad(const bytecode::Address& address, std::span<const NodeId> components) {
  for (std::size_t i = 0; i < components.size() && !address.isDynamic(); ++i) {
    const auto input = stored_.find({address.variable, address.offset + address.components[i]});
    if (input != stored_.end()) noteChoice(components[i], input->second);
  }
}

NodeId VaryingHazards::levelOf(NodeId value) const {
  const auto found = origins_.find(value);
  if (found == origins_.end()) return values_.constant(0);
  Term isLevel{&values_, values_.constant(ir::kTrue)};
  for (const NodeId level : found->second.levels) isLevel = isLevel & Term{&values_, level};
  for (const auto& [copy, original] : found->second.copies)
    isLevel = isLevel & equal(Term{&values_, copy}, Term{&values_, original});
  return isLevel.id;
}

void VaryingHazards::noteOrigin(NodeId value, Origin origin) {
  constexpr std::size_t kMostTests = 8;
  std::ranges::sort(origin.levels);
  origin.levels.erase(std::ranges::unique(origin.levels).begin(), origin.levels.end());
  if (!isUniform(value) && origin.levels.size() + origin.copies.size() <= kMostTests)
    origins_.try_emplace(value, std::move(origin));
}

void VaryingHazards::noteChoice(NodeId result, NodeId candidate) {
  const auto found = origins_.find(candidate);
  if (found == origins_.end()) return;
  Origin origin = found->second;
  origin.copies.emplace_back(result, candidate);
  noteOrigin(result, std::move(origin));
}

void VaryingHazards::noteArithmetic(NodeId result, std::span<const NodeId> operands) {
  Origin all;
  for (const NodeId operand : operands) {
    if (isUniform(operand)) continue;
    const auto found = origins_.find(operand);
    if (found == origins_.end()) return;
    all.levels.insert(all.levels.end(), found->second.levels.begin(), found->second.levels.end());
    all.copies.insert(all.copies.end(), found->second.copies.begin(), found->second.copies.end());
  }
  noteOrigin(result, std::move(all));
}

std::vector<Hazard> VaryingHazards::follow(const Signature& signature, std::span<const NodeId> operands,
                                           std::span<const NodeId> results) {
  if (std::ranges::none_of(operands, [&](NodeId id) { return origins_.contains(id); })) return {};
  if (!signature.operands.front().isNumeric()) return {};
  const expansion::Operation operation(signature, operands, values_);
  const auto level = [&](Term value) { return Term{&values_, levelOf(value.id)}; };
  const auto truncated = [](const expansion::Terms& faults) {
    return std::vector<Hazard>{{FaultKind::ExactVarying, reduce(Primitive::Or, faults).id,
                                "an interpolated whole number is cut off, and a GPU may give it as slightly less",
                                "declare the varying flat, or round it first: floor(x + 0.5)"}};
  };
  const auto operandsOf = [&](std::size_t component) {
    std::vector<NodeId> own;
    std::size_t first = 0;
    for (const ir::Type& type : signature.operands) {
      own.push_back(operands[first + component % type.slots()]);
      first += type.slots();
    }
    return own;
  };
  using enum Intrinsic;
  switch (signature.intrinsic) {
    case Add:
    case Subtract:
    case Multiply:
    case Divide:
    case Negate:
    case Fma:
    case Abs:
      for (std::size_t i = 0; i < results.size(); ++i) noteArithmetic(results[i], operandsOf(i));
      return {};
    case Min:
    case Max:
    case Clamp:
    case Saturate:
    case Select:
      for (std::size_t i = 0; i < results.size(); ++i) {
        for (const NodeId operand : operandsOf(i)) noteChoice(results[i], operand);
      }
      return {};
    case ConvertSaturating:
    case Convert:
      if (signature.result.shape().scalar != ir::Scalar::Int && signature.result.shape().scalar != ir::Scalar::Uint)
        return {};
      [[fallthrough]];
    case Floor:
    case Ceil:
    case Trunc:
    case Modf:
    case Fract: return truncated(operation.each<1>([&](Term x) { return level(x) & isAlmostWhole(x); }));
    case Mod:
    case Fmod: return truncated(operation.each<2>([&](Term x, Term y) { return level(x) & isAlmostWhole(x / y); }));
    case Equal:
    case NotEqual:
    case Same:
    case Different: {
      const expansion::Terms faults = operation.each<2>([&](Term x, Term y) {
        return x.id == y.id ? x.word(0) : (level(x) | level(y)) & isAlmost(x, y);  // `x != x` tests for NaN.
      });
      return {{FaultKind::ExactVarying, reduce(Primitive::Or, faults).id,
               "an interpolated value is tested for equality, and a GPU may change its last bits",
               "declare the varying flat, or test abs(x - y) < 0.001"}};
    }
    default: return {};
  }
}

}  // namespace fragstep::lowering
