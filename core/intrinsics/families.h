#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/intrinsics/term.h"

// Shared by the files that define intrinsics. Each file expands a family, and gives nullopt for other intrinsics.
namespace fragstep::expansion {

// An intrinsic with its operands.
class Operation {
 public:
  Operation(const Signature& signature, std::span<const ScalarId> slots, ScalarBuilder& builder);

  Intrinsic intrinsic() const { return signature_.intrinsic; }
  const Terms& operand(std::size_t index) const { return operands_.at(index); }
  const ir::Type& type(std::size_t index) const { return signature_.operands.at(index); }
  const ir::Type& resultType() const { return signature_.result; }
  ir::Scalar scalar() const { return type(0).shape().scalar; }

  // The first operand's scalar type picks the primitive; bools count as uints.
  Primitive pick(Primitive forFloat, Primitive forInt, Primitive forUint) const;

  // Applies `formula` to each component of the first `Count` operands, with scalars spread over the others.
  template <std::size_t Count, class Formula>
  Terms each(Formula formula) const {
    Terms results;
    for (std::size_t i = 0; i < width_; ++i) {
      if constexpr (Count == 1) results.push_back(formula(at(0, i)));
      if constexpr (Count == 2) results.push_back(formula(at(0, i), at(1, i)));
      if constexpr (Count == 3) results.push_back(formula(at(0, i), at(1, i), at(2, i)));
      if constexpr (Count == 4) results.push_back(formula(at(0, i), at(1, i), at(2, i), at(3, i)));
    }
    return results;
  }
  Terms each(Primitive primitive) const;

 private:
  Term at(std::size_t index, std::size_t component) const;

  const Signature& signature_;
  std::vector<Terms> operands_;
  std::size_t width_ = 0;
};

std::optional<Terms> expandOperator(const Operation& operation);
std::optional<Terms> expandMaths(const Operation& operation);
std::optional<Terms> expandGeometry(const Operation& operation);
std::optional<Terms> expandBits(const Operation& operation);

// The slots of a struct of two results.
Terms joined(Terms first, const Terms& second);

Term dot(const Terms& a, const Terms& b);
Term determinant(const Terms& matrix, std::size_t size);

}  // namespace fragstep::expansion
