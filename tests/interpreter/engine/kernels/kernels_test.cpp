#include <algorithm>
#include <bit>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "core/intrinsics/evaluate.h"
#include "interpreter/engine/kernels/fused_ops.h"
#include "interpreter/engine/kernels/kernel.h"
#include "interpreter/engine/machine/simd_target.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

struct alignas(64) Slots {
  std::array<std::array<ir::Word, kLanes>, kMostOperands + 1> words{};
};

ir::Word awkwardWord(std::mt19937& random) {
  constexpr std::array<ir::Word, 16> kEdges{0,          0x80000000, 1,          0xFFFFFFFF, 0x7F800000, 0xFF800000,
                                            0x7FC00000, 0x4F000000, 0xCF000000, 0x4F800000, 0x3F000000, 0xBF000000,
                                            0x40200000, 0x7FFFFFFF, 33,         0x3F800000};
  if (random() % 3 == 0) return kEdges[random() % kEdges.size()];
  if (random() % 2 == 0) return static_cast<ir::Word>(random());
  return std::bit_cast<ir::Word>(std::uniform_real_distribution(-9.0f, 9.0f)(random));
}

ir::Word evaluatePattern(std::string_view pattern, std::size_t at, std::span<const ir::Word> operands) {
  const auto primitive = primitiveOfSymbol(pattern[at]);
  if (!primitive) return operands[operandOfSymbol(pattern[at])];
  std::vector<ir::Word> values;
  const char symbol = pattern[at];
  for (++at; std::ssize(values) < subtreesOfSymbol(symbol); at = endOfSubtree(pattern, at)) {
    values.push_back(evaluatePattern(pattern, at, operands));
  }
  if (symbol == 's') values.push_back(values.front());
  return evaluate(*primitive, values);
}

KernelFunction kernelOfLanes(const SlotOp& op) {
  if (op.kernel == Kernel::Fused) return fusedKernel(op);
  return isMath(static_cast<Primitive>(op.code)) ? mathKernel(op) : arithmeticKernel(op);
}

// Runs the op in every other group or in all, and counts the lanes that differ from `expected`.
template <class Expected>
int countWrongLanes(SlotOp op, std::size_t operands, bool firstIsBool, bool givesFloat, const Expected& expected) {
  std::mt19937 random(op.code * 64U + op.scalarOperands);
  int wrong = 0;
  for (const Groups groups : {kAllGroups, kAllGroups & 0x0101010101010101}) {
    Slots slots;
    for (auto& slot : slots.words) std::ranges::generate(slot, [&] { return awkwardWord(random); });
    for (ir::Word& word : slots.words[1]) word = firstIsBool ? (word & 1) * ir::kTrue : word;
    std::array<BoundOp, 2> ops{BoundOp{kernelOfLanes(op)}, BoundOp{controlKernel({.kernel = Kernel::Return})}};
    for (std::uint32_t i = 0; i < operands; ++i) ops[0].operands[i] = (i + 1) * kSlotBytes;
    LaneState state{.groups = groups};
    ops[0].run(ops.data(), reinterpret_cast<std::byte*>(&slots), groups, state);

    const std::size_t lanes = op.scalarOperands + 1U == 1U << operands ? 1 : kLanes;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (((groups >> (lane / kGroupLanes * 4)) & 1) == 0) continue;
      std::vector<ir::Word> given(operands);
      for (std::size_t i = 0; i < operands; ++i)
        given[i] = slots.words[i + 1][((op.scalarOperands >> i) & 1) != 0 ? 0 : lane];
      const ir::Word want = expected(given);
      const ir::Word got = slots.words[0][lane];
      const bool bothNan =
          givesFloat && std::isnan(std::bit_cast<float>(want)) && std::isnan(std::bit_cast<float>(got));
      wrong += got == want || bothNan ? 0 : 1;
    }
  }
  return wrong;
}

}  // namespace

TEST_CASE("arithmetic and maths kernels give the bits of the scalar definitions on every target", "[kernels]") {
  for (const std::string& target : simdTargets()) {
    const ScopedSimdTarget chosen(target);
    for (std::size_t code = 0; code < std::size(kPrimitives); ++code) {
      const auto primitive = static_cast<Primitive>(code);
      if (readsQuad(primitive)) continue;
      const auto operands = static_cast<std::size_t>(info(primitive).operands);
      for (unsigned scalars = 0; scalars < 1U << operands; ++scalars) {
        CAPTURE(target, info(primitive).name, scalars);
        CHECK(countWrongLanes({Kernel::Primitive, static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(scalars)},
                              operands, primitive == Primitive::Select, info(primitive).givesFloat,
                              [&](const auto& given) { return evaluate(primitive, given); }) == 0);
      }
    }
  }
}

TEST_CASE("a fused kernel gives the bits of its steps taken one by one", "[kernels]") {
  for (const std::string& target : simdTargets()) {
    const ScopedSimdTarget chosen(target);
    for (std::size_t code = 0; code < kFusedOps.size(); ++code) {
      const std::string_view pattern = kFusedOps[code];
      CAPTURE(target, pattern);
      const SlotOp op{Kernel::Fused, static_cast<std::uint8_t>(code),
                      static_cast<std::uint8_t>(scalarOperandsOf(pattern))};
      CHECK(countWrongLanes(op, operandCountOf(pattern), pattern.starts_with("?a"), true,
                            [&](const auto& given) { return evaluatePattern(pattern, 0, given); }) == 0);
    }
  }
}

}  // namespace fragstep
