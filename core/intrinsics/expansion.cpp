#include "core/intrinsics/expansion.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <stdexcept>
#include <string>

#include "core/intrinsics/families.h"

namespace fragstep {
namespace expansion {

Operation::Operation(const Signature& signature, std::span<const ScalarId> slots, ScalarBuilder& builder)
    : signature_(signature) {
  for (const ir::Type& type : signature.operands) {
    if (type.slots() > slots.size()) throw std::logic_error("an intrinsic lacks operands");
    Terms& terms = operands_.emplace_back();
    terms.reserve(type.slots());
    for (const ScalarId id : slots.first(type.slots())) terms.push_back({&builder, id});
    slots = slots.subspan(type.slots());
    width_ = std::max(width_, terms.size());
  }
}

Primitive Operation::pick(Primitive forFloat, Primitive forInt, Primitive forUint) const {
  return scalar() == ir::Scalar::Float ? forFloat : scalar() == ir::Scalar::Int ? forInt : forUint;
}

Terms Operation::each(Primitive primitive) const {
  if (info(primitive).operands == 1) return each<1>([primitive](Term x) { return emit(primitive, x); });
  return each<2>([primitive](Term x, Term y) { return emit(primitive, x, y); });
}

Term Operation::at(std::size_t index, std::size_t component) const {
  const Terms& terms = operand(index);
  return terms.at(terms.size() == 1 ? 0 : component);
}

Terms joined(Terms first, const Terms& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace expansion

namespace {

// A repeated operation counts once, because the engine also computes it once.
class CostingBuilder final : public ScalarBuilder {
 public:
  explicit CostingBuilder(ScalarId firstFree) : next_(firstFree) {}

  ScalarId constant(ir::Word bits) override { return name({ir::kTrue, bits}, 0); }
  ScalarId apply(Primitive primitive, std::span<const ScalarId> operands) override {
    Key key{static_cast<ScalarId>(primitive)};
    std::ranges::copy(operands, key.begin() + 1);
    return name(key, info(primitive).cost);
  }
  int total() const { return total_; }

 private:
  using Key = std::array<ScalarId, 4>;

  ScalarId name(const Key& key, int cost) {
    const auto [entry, isNew] = names_.try_emplace(key, next_++);
    if (isNew) total_ += cost;
    return entry->second;
  }

  std::map<Key, ScalarId> names_;
  ScalarId next_;
  int total_ = 0;
};

}  // namespace

std::vector<ScalarId> expand(const Signature& signature, std::span<const ScalarId> operands, ScalarBuilder& builder) {
  using namespace expansion;
  const Operation operation(signature, operands, builder);
  // Values without slots, such as empty structs, are all alike.
  if (operands.empty() && signature.intrinsic == Intrinsic::Same) return {builder.constant(ir::kTrue)};
  if (operands.empty() && signature.intrinsic == Intrinsic::Different) return {builder.constant(0)};

  for (const auto family : {expandOperator, expandMaths, expandGeometry, expandBits}) {
    std::optional<Terms> terms = family(operation);
    if (!terms) continue;
    if (signature.result.isHalf() && signature.result.shape().scalar == ir::Scalar::Float) {
      for (Term& term : *terms) term = emit(Primitive::HalfToFloat, emit(Primitive::FloatToHalf, term));
    }
    std::vector<ScalarId> slots(terms->size());
    std::ranges::transform(*terms, slots.begin(), &Term::id);
    return slots;
  }
  throw std::logic_error("no expansion for " + std::string(info(signature.intrinsic).name));
}

int costOf(const Signature& signature) {
  std::size_t slots = 0;
  for (const ir::Type& type : signature.operands) slots += type.slots();
  std::vector<ScalarId> operands(slots);
  std::iota(operands.begin(), operands.end(), ScalarId{0});
  CostingBuilder builder(static_cast<ScalarId>(slots));
  expand(signature, operands, builder);
  return builder.total();
}

}  // namespace fragstep
