#include "core/frontends/spirv/translate/operations.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/intrinsics/signature.h"
#include "core/support/limits.h"

namespace fragstep::spirv {
namespace {

bool holdsIntegers(const ir::Type& type) {
  return type.isNumeric() && (type.shape().scalar == ir::Scalar::Int || type.shape().scalar == ir::Scalar::Uint);
}

// Joins two values, and selects the slots that `picks` lists.
ir::Expr pickSlots(const Operation& operation, ir::Expr first, ir::Expr second, std::vector<Word> picks) {
  const ir::Type both = ir::Type::structure("pair", {{"first", first.type}, {"second", second.type}});
  const std::uint32_t firstSlots = first.type.slots();
  if (std::ranges::any_of(picks, [&](Word pick) { return pick >= firstSlots; })) {
    if (both.slots() > limits::kTypeSlots)
      operation.instruction.fail(fmt::format("the operands are past the limit of {} scalars", limits::kTypeSlots));
    first = operation.construct(both, ir::operandsOf(std::move(first), std::move(second)));
  }
  const std::vector<ir::Scalar> offered = ir::scalarsOf(first.type);
  const std::vector<ir::Scalar> needed = ir::scalarsOf(operation.type);
  const auto fits = [&](Word pick, ir::Scalar scalar) { return pick < offered.size() && offered[pick] == scalar; };
  if (!std::ranges::equal(picks, needed, fits)) operation.instruction.fail("the components do not make up the result");
  ir::Expr picked =
      ir::makeExpr(ir::Expr::Kind::Swizzle, operation.type, ir::operandsOf(std::move(first)), operation.span);
  picked.words = std::move(picks);
  return picked;
}

ir::Expr shuffleVectors(const Operation& operation) {
  constexpr Word kUndefinedComponent = ~Word{0};
  ir::Expr first = operation.operand(0);
  const bool same = operation.instruction.at(0) == operation.instruction.at(1);
  std::vector<Word> picks;
  for (const Word pick : operation.instruction.from(2)) {
    picks.push_back(
        pick == kUndefinedComponent ? 0 : (same && pick >= first.type.slots() ? pick - first.type.slots() : pick));
  }
  return pickSlots(operation, std::move(first), operation.operand(1), std::move(picks));
}

ir::Expr insertPart(const Operation& operation) {
  ir::Expr composite = operation.fit(operation.operand(1), operation.type);
  ir::Expr place{.type = operation.type};
  std::uint32_t offset = 0;
  for (const Word index : operation.instruction.from(2)) {
    const ir::Type whole = place.type;
    place.type = operation.part({.type = whole}, index).type;
    offset += whole.isStruct() ? whole.fieldOffset(index) : index * place.type.slots();
  }
  std::vector<Word> picks(operation.type.slots());
  std::iota(picks.begin(), picks.end(), 0);
  std::iota(picks.begin() + offset, picks.begin() + offset + place.type.slots(), operation.type.slots());
  return pickSlots(operation, std::move(composite), operation.fit(operation.operand(0), place.type), std::move(picks));
}

ir::Expr insertComponent(const Operation& operation) {
  const ir::Type& type = operation.type;
  if (!type.isVector()) operation.instruction.fail("the result is not a vector");
  std::vector<Word> numbers(type.slots());
  std::iota(numbers.begin(), numbers.end(), 0);
  ir::Expr chosen = operation.apply(Intrinsic::Equal, withScalar(type, ir::Scalar::Bool),
                                    ir::operandsOf(ir::makeConstant(withScalar(type, ir::Scalar::Int), numbers),
                                                   operation.reinterpret(operation.operand(2), ir::Scalar::Int)));
  ir::Expr spread = ir::makeSwizzle(operation.fit(operation.operand(1), type.element()),
                                    std::vector<Word>(type.slots()), operation.span);
  return operation.apply(Intrinsic::Select, type,
                         ir::operandsOf(operation.operand(0), std::move(spread), std::move(chosen)));
}

}  // namespace

ir::Expr zeroOf(const ir::Type& type, Span span) {
  return ir::makeConstant(type, std::vector<Word>(type.slots()), span);
}

ir::Type withScalar(const ir::Type& type, ir::Scalar scalar) {
  return ir::Type(ir::Shape{scalar, type.shape().columns, type.shape().rows});
}

std::vector<ir::Expr> Operation::operandsFrom(std::size_t index) const {
  std::vector<ir::Expr> operands;
  for (const Id id : instruction.from(index)) operands.push_back(valueOf_(id));
  return operands;
}

ir::Expr Operation::apply(Intrinsic intrinsic, const ir::Type& result, std::vector<ir::Expr> operands) const {
  Signature signature{.intrinsic = intrinsic, .result = result};
  for (const ir::Expr& operand : operands) signature.operands.push_back(operand.type);
  if (!isWellFormed(signature)) instruction.fail(fmt::format("the types do not fit: {:.200}", describe(signature)));
  ir::Expr expr = ir::makeIntrinsic(intrinsic, result, std::move(operands), span);
  expr.relaxed = relaxed_;
  return expr;
}

ir::Expr Operation::applyAs(ir::Scalar scalar, Intrinsic intrinsic, std::vector<ir::Expr> operands) const {
  for (ir::Expr& operand : operands) operand = reinterpret(std::move(operand), scalar);
  if (!holdsIntegers(type)) return apply(intrinsic, type, std::move(operands));
  return reinterpret(apply(intrinsic, withScalar(type, scalar), std::move(operands)), type.shape().scalar);
}

ir::Expr Operation::reinterpret(ir::Expr value, ir::Scalar scalar) const {
  const ir::Type result = withScalar(value.type, scalar);
  if (!holdsIntegers(value.type) || !holdsIntegers(result) || value.type == result) return value;
  if (value.kind == ir::Expr::Kind::Constant) return ir::makeConstant(result, std::move(value.words), span);
  return ir::makeIntrinsic(Intrinsic::Bitcast, result, ir::operandsOf(std::move(value)), span);
}

ir::Expr Operation::construct(const ir::Type& result, std::vector<ir::Expr> parts) const {
  std::vector<ir::Scalar> scalars;
  for (const ir::Expr& part : parts) {
    if (scalars.size() > result.slots()) break;
    const std::vector<ir::Scalar> own = ir::scalarsOf(part.type);
    scalars.insert(scalars.end(), own.begin(), own.end());
  }
  if (result.isVoid() || scalars != ir::scalarsOf(result))
    instruction.fail(fmt::format("the operands do not make up a '{}'", result.name()));
  return ir::makeExpr(ir::Expr::Kind::Construct, result, std::move(parts), span);
}

ir::Expr Operation::components(ir::Expr vector, std::uint32_t first, std::uint32_t count) const {
  if (!vector.type.isNumeric() || count == 0 || first + count > vector.type.slots())
    instruction.fail("an operand has too few components");
  if (count == vector.type.slots()) return vector;
  std::vector<Word> picks(count);
  std::iota(picks.begin(), picks.end(), first);
  return ir::makeSwizzle(std::move(vector), std::move(picks), span);
}

ir::Expr Operation::part(ir::Expr composite, Word index) const {
  const ir::Type& whole = composite.type;
  if (whole.isStruct() && index < whole.fields().size()) return ir::makeField(std::move(composite), index, span);
  if (whole.isVector() && index < whole.length()) return ir::makeSwizzle(std::move(composite), {index}, span);
  if ((!whole.isArray() && !whole.isMatrix()) || index >= whole.length()) {
    instruction.fail(fmt::format("a '{}' has no part {}", whole.name(), index));
  }
  return element(std::move(composite), ir::makeInt(static_cast<int>(index), span));
}

ir::Expr Operation::element(ir::Expr composite, ir::Expr index) const {
  const ir::Type& whole = composite.type;
  if (!index.type.isScalar() || !holdsIntegers(index.type)) instruction.fail("an index is not an integer");
  if (whole.isStruct() && index.kind == ir::Expr::Kind::Constant) return part(std::move(composite), index.words[0]);
  if (!whole.isArray() && !whole.isMatrix() && !whole.isVector())
    instruction.fail(fmt::format("a '{}' cannot be indexed so", whole.name()));
  return ir::makeIndex(std::move(composite), std::move(index), span);
}

ir::Expr Operation::fit(ir::Expr value, const ir::Type& needed) const {
  if (value.type == needed) return value;
  if (value.type.isNumeric() && needed.isNumeric()) {
    instruction.fail(fmt::format("expected a '{}', but found a '{}'", needed.name(), value.type.name()));
  }
  return construct(needed, ir::operandsOf(std::move(value)));
}

std::optional<ir::Expr> translateComposite(const Operation& operation) {
  switch (operation.instruction.op) {
    case Op::OpCompositeConstruct: return operation.construct(operation.type, operation.operandsFrom(0));
    case Op::OpCompositeExtract: {
      ir::Expr value = operation.operand(0);
      for (const Word index : operation.instruction.from(1)) value = operation.part(std::move(value), index);
      return value;
    }
    case Op::OpCompositeInsert: return insertPart(operation);
    case Op::OpVectorShuffle: return shuffleVectors(operation);
    case Op::OpVectorExtractDynamic: return operation.element(operation.operand(0), operation.operand(1));
    case Op::OpVectorInsertDynamic: return insertComponent(operation);
    case Op::OpCopyObject:
    case Op::OpCopyLogical: return operation.operand(0);
    case Op::OpUndef: return zeroOf(operation.type, operation.span);
    case Op::OpSelect:
      return operation.apply(Intrinsic::Select, operation.type,
                             ir::operandsOf(operation.operand(2), operation.operand(1), operation.operand(0)));
    default: return std::nullopt;
  }
}

}  // namespace fragstep::spirv
