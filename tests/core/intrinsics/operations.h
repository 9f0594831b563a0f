#pragma once

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <vector>

#include "core/intrinsics/evaluate.h"

namespace fragstep::testing {

struct Operand {
  ir::Type type;
  std::vector<ir::Word> words;
};

template <class Value>
Operand operandOf(ir::Scalar scalar, std::initializer_list<Value> values) {
  Operand operand{ir::Type::vector(scalar, static_cast<int>(values.size())), {}};
  for (const Value value : values) operand.words.push_back(std::bit_cast<ir::Word>(value));
  return operand;
}

inline Operand floats(std::initializer_list<float> values) { return operandOf(ir::Scalar::Float, values); }
inline Operand ints(std::initializer_list<int> values) { return operandOf(ir::Scalar::Int, values); }
inline Operand uints(std::initializer_list<ir::Word> values) { return operandOf(ir::Scalar::Uint, values); }

inline Operand bools(std::initializer_list<int> values) {
  Operand operand = operandOf(ir::Scalar::Bool, values);
  std::ranges::replace(operand.words, 1U, ir::kTrue);
  return operand;
}

inline Operand matrixOf(int columns, std::initializer_list<float> values) {
  return {ir::Type::matrix(columns, static_cast<int>(values.size()) / columns), floats(values).words};
}

inline Operand pairOf(Operand first, const Operand& second) {
  first.words.insert(first.words.end(), second.words.begin(), second.words.end());
  return {ir::Type::structure("Pair", {{"first", first.type}, {"second", second.type}}), first.words};
}

struct Application {
  Application(Intrinsic intrinsic, const std::vector<Operand>& operands, const ir::Type& result)
      : signature{intrinsic, {}, result} {
    for (const Operand& operand : operands) {
      signature.operands.push_back(operand.type);
      words.insert(words.end(), operand.words.begin(), operand.words.end());
    }
  }

  Signature signature;
  std::vector<ir::Word> words;
};

}  // namespace fragstep::testing
