#include "core/ir/constant.h"

#include <algorithm>
#include <bit>
#include <span>

#include "core/intrinsics/evaluate.h"

namespace fragstep::ir {
namespace {

using MaybeWords = std::optional<std::vector<Word>>;

MaybeWords operandWords(const Expr& expr, const Module& module) {
  std::vector<Word> words;
  for (const Expr& operand : expr.operands) {
    const MaybeWords value = evaluateConstant(operand, module);
    if (!value || value->size() != operand.type.slots()) return std::nullopt;
    words.insert(words.end(), value->begin(), value->end());
  }
  return words;
}

std::vector<Word> slice(std::span<const Word> words, std::size_t offset, std::size_t count) {
  const std::span<const Word> part = words.subspan(offset, count);
  return {part.begin(), part.end()};
}

// An index is clamped, as it is when the shader runs.
std::size_t clampedIndex(Word index, const Expr& element, const Module& module) {
  const bool isSigned = element.operands[1].type.shape().scalar == Scalar::Int && !module.clampsIndicesAsUnsigned;
  if (isSigned && static_cast<std::int32_t>(index) < 0) return 0;
  return std::min(index, element.operands[0].type.length() - 1);
}

// Many shaders square a negative number with pow, which works on GPUs only because the exponent is a constant.
Intrinsic intrinsicFor(Intrinsic written, std::span<const Word> lastOperand) {
  const auto isSmall = [](Word bits) {
    const auto exponent = std::bit_cast<float>(bits);
    return exponent == 1 || exponent == 2 || exponent == 3 || exponent == 4;
  };
  return written == Intrinsic::Pow && std::ranges::all_of(lastOperand, isSmall) ? Intrinsic::SmallPow : written;
}

std::vector<Word> combine(const Expr& expr, std::span<const Word> words, const Module& module) {
  const std::uint32_t slots = expr.type.slots();
  switch (expr.kind) {
    case Expr::Kind::Field: return slice(words, expr.operands[0].type.fieldOffset(expr.id), slots);
    case Expr::Kind::Index: return slice(words, clampedIndex(words.back(), expr, module) * slots, slots);
    case Expr::Kind::Conditional: return slice(words, words[0] != 0 ? 1 : 1 + slots, slots);
    case Expr::Kind::Sequence: return slice(words, words.size() - slots, slots);
    case Expr::Kind::Swizzle: {
      std::vector<Word> picked(expr.words.size());
      std::ranges::transform(expr.words, picked.begin(), [&](Word component) { return words[component]; });
      return picked;
    }
    case Expr::Kind::Intrinsic: {
      Signature signature{.intrinsic = intrinsicFor(expr.intrinsic, words.last(expr.operands.back().type.slots())),
                          .result = expr.type};
      for (const Expr& operand : expr.operands) signature.operands.push_back(operand.type);
      return evaluate(signature, words);
    }
    default: return slice(words, 0, words.size());
  }
}

}  // namespace

Intrinsic intrinsicToRun(const Expr& expr, const Module& module) {
  if (expr.intrinsic != Intrinsic::Pow) return expr.intrinsic;
  const MaybeWords exponents = evaluateConstant(expr.operands[1], module);
  return exponents ? intrinsicFor(expr.intrinsic, *exponents) : expr.intrinsic;
}

MaybeWords evaluateConstant(const Expr& expr, const Module& module) {
  if (expr.type.slots() == 0) return std::nullopt;  // Void, in error, or an array without a size.
  switch (expr.kind) {
    case Expr::Kind::Constant: return expr.words;
    case Expr::Kind::Variable: {
      const Variable& variable = module.variables.at(expr.id);
      if (variable.storage == Storage::Uniform || variable.knownValue.empty()) return std::nullopt;
      return variable.knownValue;
    }
    case Expr::Kind::Field:
    case Expr::Kind::Index:
    case Expr::Kind::Swizzle:
    case Expr::Kind::Construct:
    case Expr::Kind::Intrinsic:
    case Expr::Kind::Conditional:
    case Expr::Kind::Sequence: {
      const MaybeWords words = operandWords(expr, module);
      return words ? MaybeWords(combine(expr, *words, module)) : std::nullopt;
    }
    default: return std::nullopt;
  }
}

}  // namespace fragstep::ir
