#include "interpreter/engine/lowering/fault_checks.h"

#include <algorithm>
#include <utility>

namespace fragstep::lowering {
namespace {

// These intrinsics give a NaN or an infinity only if an operand is such a value, or holds its bits.
bool onlyPassesValuesOn(Intrinsic intrinsic) {
  using enum Intrinsic;
  constexpr std::array kPassing{Negate, Select,    Convert, Bitcast, Abs,   Sign,     Floor, Ceil,      Trunc,
                                Round,  RoundEven, Min,     Max,     Clamp, Saturate, Step,  Transpose, UnpackHalf2x16};
  return std::ranges::find(kPassing, intrinsic) != kPassing.end();
}

}  // namespace

NodeId FaultChecks::shadowAfterLoad(NodeId shadow, std::uint32_t pc) {
  if (values_.bitsOf(shadow) == kShadowSet) return shadow;
  const NodeId unread = values_.apply(Primitive::EqualInt, {shadow, values_.constant(kShadowUnset)});
  return values_.select(unread, values_.constant(kShadowFirstLoad + pc), shadow);
}

void FaultChecks::checkSet(std::uint32_t pc, std::span<const NodeId> shadows) {
  std::vector<Hazard> hazards;
  for (const NodeId shadow : shadows) {
    if (hazards.empty() || hazards.back().condition != shadow)
      hazards.push_back({FaultKind::Uninitialized, shadow, {}, {}});
  }
  add({.kind = FaultCheck::Kind::Unset, .pc = pc}, {}, {}, hazards);
}

void FaultChecks::checkOutput(const bytecode::Program& program, std::uint32_t pc, std::span<const NodeId> shadows) {
  const bytecode::Output& output = program.outputs[program.code[pc].index()];
  // Hosts that ignore alpha are the commonest, and their shaders often leave alpha unset.
  if (output.role == ir::Output::Role::Colour) shadows = shadows.first(3);
  checkSet(pc, shadows);
}

void FaultChecks::checkOperation(std::uint32_t pc, const Signature& signature, std::span<const NodeId> given,
                                 std::span<const NodeId> used, std::span<const NodeId> results, bool halfPrecision) {
  FaultCheck check{.pc = pc,
                   .halfPrecision = halfPrecision || signature.result.isHalf(),
                   .readsNeighbours = info(signature.intrinsic).isDerivative};
  for (const ir::Type& type : signature.operands) {
    const std::vector<ir::Scalar> scalars = ir::scalarsOf(type);
    check.operands.insert(check.operands.end(), scalars.begin(), scalars.end());
  }
  if (check.readsNeighbours) add({FaultCheck::Kind::Quad, pc, check.operands}, given, {}, {});

  add(check, given, {},
      halfPrecision ? mediumpHazards(values_, signature, given, used) : f16_.of(signature, given, results));
  add(check, given, {}, varyings_.follow(signature, given, results));

  const bool givesFloats = signature.result.isNumeric() && signature.result.shape().scalar == ir::Scalar::Float;
  const bool mayGiveBirth = givesFloats && (check.halfPrecision || !onlyPassesValuesOn(signature.intrinsic));
  add(std::move(check), given, results.first(mayGiveBirth ? results.size() : 0), hazardsOf(signature, used, values_));
}

void FaultChecks::checkRounding(std::uint32_t pc, const ir::Type& type, std::span<const NodeId> given,
                                std::span<const NodeId> rounded) {
  if (!type.isNumeric() || std::ranges::equal(given, rounded)) return;
  const ir::Scalar scalar = type.shape().scalar;
  add({.pc = pc, .operands = std::vector(given.size(), scalar), .halfPrecision = true}, given,
      rounded.first(scalar == ir::Scalar::Float ? rounded.size() : 0),
      narrowingHazards(values_, {&type, 1}, given, rounded));
}

void FaultChecks::checkSubscript(std::uint32_t pc, const bytecode::Subscript& subscript, NodeId index) {
  const Hazard hazard{FaultKind::OutOfRange, isOutside(index, values_.constant(subscript.length)),
                      "the index is out of range", "clamp the index, or check the bound of the loop that makes it"};
  add({.pc = pc, .operands = {ir::Scalar::Int}}, {&index, 1}, {}, {&hazard, 1});
}

void FaultChecks::checkTexture(std::uint32_t pc, const ir::TextureOp& op, std::span<const NodeId> operands) {
  using Kind = ir::TextureOp::Kind;
  const std::vector<ir::Scalar> scalars(operands.size(), ir::Scalar::Int);
  if (op.usesQuad()) add({FaultCheck::Kind::MipQuad, pc, scalars}, operands, {}, {});
  if (op.kind != Kind::Fetch) return;

  const NodeId handle = operands.front();
  const NodeId level = operands[1 + op.coordinateSlots()];
  const std::vector<NodeId> size = values_.texture(
      {.kind = Kind::Size, .level = ir::TextureOp::Level::Explicit, .sampler = op.sampler}, std::array{handle, level});
  const NodeId levels = values_.texture(
      {.kind = Kind::Levels, .level = ir::TextureOp::Level::None, .sampler = op.sampler}, {&handle, 1})[0];
  NodeId outside = isOutside(level, levels);
  for (std::size_t axis = 0; axis < std::min<std::size_t>(size.size(), op.coordinateSlots()); ++axis) {
    NodeId texel = operands[1 + axis];
    if (op.offset && axis < op.axes())
      texel = values_.apply(Primitive::AddInt, {texel, operands.last(op.axes())[axis]});
    outside = values_.apply(Primitive::Or, {outside, isOutside(texel, size[axis])});
  }
  const Hazard hazard{FaultKind::OutOfRange, outside, "texelFetch reads outside the texture",
                      "clamp or wrap the coordinate to textureSize() - 1"};
  add({.pc = pc, .operands = scalars}, operands, {}, {&hazard, 1});
}

void FaultChecks::checkAssertion(std::uint32_t pc, NodeId condition) {
  const Hazard hazard{FaultKind::Assertion, values_.logicalNot(condition), "the assertion fails", ""};
  add({.pc = pc, .operands = {ir::Scalar::Bool}}, {&condition, 1}, {}, {&hazard, 1});
}

NodeId FaultChecks::isOutside(NodeId index, NodeId length) {
  return values_.logicalNot(values_.apply(Primitive::LessUint, {index, length}));
}

void FaultChecks::add(FaultCheck check, std::span<const NodeId> operands, std::span<const NodeId> results,
                      std::span<const Hazard> hazards) {
  std::vector<NodeId> all(operands.begin(), operands.end());
  all.insert(all.end(), results.begin(), results.end());
  check.results = static_cast<std::uint32_t>(results.size());
  for (const Hazard& hazard : hazards) {
    if (values_.bitsOf(hazard.condition) == 0) continue;
    all.push_back(hazard.condition);
    check.conditions.push_back({hazard.kind, hazard.problem, hazard.cure});
  }
  if (!check.looksAtQuad() && all.size() == operands.size()) return;
  std::vector<FaultCheck>& checks = values_.graph().checks;
  values_.append({.kind = NodeKind::Check, .a = static_cast<std::uint32_t>(checks.size())}, all);
  checks.push_back(std::move(check));
}

}  // namespace fragstep::lowering
