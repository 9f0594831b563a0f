#include "interpreter/analysis/scan/lossy_sums.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

namespace fragstep {
namespace {

// Vertices lie many pixels apart, so a grid of 1/256 of their distance already shows.
constexpr double kPixelsBetweenVertices = 256;
// Steps of a coordinate this coarse show in most pictures; finer ones only where the shader magnifies them.
constexpr float kCoarseSpacing = 0x1p-12F;

// One component of the result, without the rounding.
double trueSum(const Signature& signature, std::span<const LaneValues> popped, std::size_t component, int lane) {
  const std::size_t leftSlots = signature.operands[0].slots();
  const std::size_t rightSlots = signature.operands[1].slots();
  const auto at = [&](std::size_t slot) { return double{std::bit_cast<float>(popped[slot][lane])}; };
  const auto left = [&](std::size_t slot) { return at(slot % leftSlots); };
  const auto right = [&](std::size_t slot) { return at(leftSlots + slot % rightSlots); };
  switch (signature.intrinsic) {
    case Intrinsic::Add: return left(component) + right(component);
    case Intrinsic::Subtract: return left(component) - right(component);
    case Intrinsic::Fma:
      return left(component) * right(component) +
             at(leftSlots + rightSlots + component % signature.operands[2].slots());
    case Intrinsic::Mix:
      return std::lerp(left(component), right(component),
                       at(leftSlots + rightSlots + component % signature.operands[2].slots()));
    default: break;
  }
  // A matrix and a vector, in either order, as for a translation.
  const bool isVectorFirst = leftSlots < rightSlots;
  const std::size_t terms = std::min(leftSlots, rightSlots);
  double sum = 0;
  for (std::size_t i = 0; i < terms; ++i) {
    sum += isVectorFirst ? left(i) * right(component * terms + i)
                         : left(i * signature.result.slots() + component) * right(i);
  }
  return sum;
}

}  // namespace

bool addsFloats(const bytecode::Program& program, std::uint32_t pc) {
  if (program.code[pc].op != bytecode::Op::Apply) return false;
  const Signature& signature = program.signatures[program.code[pc].index()];
  if (!signature.result.isNumeric() || signature.result.shape().scalar != ir::Scalar::Float) return false;
  using enum Intrinsic;
  if (signature.intrinsic == MatrixMultiply) {
    const std::uint32_t left = signature.operands[0].slots();
    const std::uint32_t right = signature.operands[1].slots();
    return signature.result.isVector() && std::max(left, right) == std::min(left, right) * signature.result.slots();
  }
  return signature.intrinsic == Add || signature.intrinsic == Subtract || signature.intrinsic == Fma ||
         signature.intrinsic == Mix;
}

float floatSpacing(const AnalysedRun& subject, std::uint32_t pc, float value) {
  constexpr ir::Word kExponentBits = 0x7F800000;
  const auto binade = std::bit_cast<float>(std::bit_cast<ir::Word>(value) & kExponentBits);
  const bytecode::Instruction& sum = subject.program().code[pc];
  const bool isF16 = sum.op == bytecode::Op::Apply && subject.program().signatures[sum.index()].result.isHalf();
  return binade *
         (isF16 || lowering::runsInSixteenBits(subject.program(), pc, subject.shader().lowering) ? 0x1p-10F : 0x1p-23F);
}

QuadSum judgeQuadSum(const AnalysedRun& subject, const Observation& seen, int first) {
  for (int lane = first; lane < first + kQuadLanes; ++lane) {
    if (!seen.lanes.has(lane)) return {};
  }
  const Signature& signature = subject.program().signatures[subject.program().code[seen.pc].index()];
  QuadSum judged;
  for (std::size_t component = 0; component < seen.pushed.size(); ++component) {
    std::array<double, kQuadLanes> sums{};
    bool isRounded = false;
    for (int lane = 0; lane < kQuadLanes; ++lane) {
      const double sum = sums[static_cast<std::size_t>(lane)] =
          trueSum(signature, seen.popped, component, first + lane);
      isRounded = isRounded || sum != double{std::bit_cast<float>(seen.pushed[component][first + lane])};
    }
    double step = std::max(std::abs(sums[1] - sums[0]), std::abs(sums[2] - sums[0]));
    if (subject.stage == ir::Stage::Vertex) step /= kPixelsBetweenVertices;
    if (!(step > 0)) continue;
    judged.varies = true;
    const float spacing = floatSpacing(subject, seen.pc, std::bit_cast<float>(seen.pushed[component][first]));
    if (isRounded && std::isfinite(spacing) && step < 0.75 * double{spacing})
      judged.spacing = std::max(judged.spacing, spacing);
  }
  return judged;
}

void reportLossyQuads(const AnalysedRun& subject, const Observation& seen, Observer& observer) {
  std::array<ir::Word, kLanes> spacings{};
  LaneMask coarse;
  LaneMask fine;
  for (int first = 0; first < kLanes; first += kQuadLanes) {
    const float spacing = judgeQuadSum(subject, seen, first).spacing;
    if (spacing == 0) continue;
    std::fill_n(spacings.begin() + first, kQuadLanes, std::bit_cast<ir::Word>(spacing));
    (spacing >= kCoarseSpacing ? coarse : fine).addQuad(first / kQuadLanes, 0xF);
  }
  std::vector<LaneValues> operands(seen.popped.begin(), seen.popped.end());
  operands.push_back({spacings.data()});
  const std::string_view problem = subject.stage == ir::Stage::Vertex
                                       ? "the sum is so large that the vertices snap to a coarse grid"
                                       : "the sum is so large that neighbouring pixels get the same";
  constexpr std::string_view kCure = "work relative to a nearby origin, or wrap the large value before adding it";
  if (coarse.any()) observer.fault({FaultKind::PrecisionLoss, seen.pc, coarse, problem, kCure, operands});
  if (fine.any()) observer.fault({FaultKind::PrecisionLoss, seen.pc, fine, problem, kCure, operands, true});
}

}  // namespace fragstep
