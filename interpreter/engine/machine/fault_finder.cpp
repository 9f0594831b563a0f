#include "interpreter/engine/machine/fault_finder.h"

#include <vector>

#include "interpreter/engine/kernels/kernel.h"
#include "interpreter/engine/lowering/fault_checks.h"

namespace fragstep {
namespace {

constexpr std::uint64_t kFirstOfEachQuad = 0x1111111111111111;
using lowering::FaultCheck;

constexpr ir::Word kMagnitudeBits = 0x7FFFFFFF;
constexpr std::int32_t kInfinityBits = 0x7F800000;

class FaultFinder {
 public:
  FaultFinder(const FaultCheck& check, const Site& site, const FaultScene& scene, Observer& observer)
      : check_(check),
        scene_(scene),
        observer_(observer),
        operands_(std::span(site.operands).first(check.operands.size())),
        results_(std::span(site.operands).subspan(check.operands.size(), check.results)),
        conditions_(std::span(site.operands).last(check.conditions.size())) {}

  void findInOperation() const {
    LaneMask unexplained = scene_.shown;
    for (std::size_t i = 0; i < conditions_.size(); ++i) {
      const LaneMask lanes = nonZero(conditions_[i]) & unexplained;
      const FaultCheck::Condition& condition = check_.conditions[i];
      report(condition.kind, lanes, condition.problem, condition.cure);
      unexplained = unexplained.without(lanes);
    }
    LaneMask nonFinite;
    for (const Operand result : results_) nonFinite = nonFinite | notFinite(result);
    if ((nonFinite & unexplained).any()) findBirths(nonFinite & unexplained);
  }

  void findUnsetReads() const {
    for (const Operand shadow : conditions_) {
      const LaneValues loads = valuesOf(scene_.memory, shadow);
      for (LaneMask left = nonZero(shadow) & scene_.shown; left.any();) {
        ir::Word load = lowering::kShadowSet;
        LaneMask same;
        left.forEach([&](int lane) {
          if (load == lowering::kShadowSet) load = loads[lane];
          if (loads[lane] == load) same.add(lane);
        });
        reportUnset(load - lowering::kShadowFirstLoad, same);
        left = left.without(same);
      }
    }
  }

  void findBrokenQuads() const {
    LaneMask broken;
    for (std::size_t word = 0; word < broken.words.size(); ++word) {
      const std::uint64_t bits = scene_.running.words[word];
      const std::uint64_t whole = (bits & bits >> 1 & bits >> 2 & bits >> 3 & kFirstOfEachQuad) * 0xF;
      broken.words[word] = scene_.shown.words[word] & ~whole;
    }
    if (check_.kind == FaultCheck::Kind::Quad) {
      report(FaultKind::DivergentDerivative, broken,
             "a derivative is taken while a neighbouring pixel is not running it",
             "take the derivative before the branch, loop or discard");
      return;
    }
    const LaneValues handles = valuesOf(scene_.memory, operands_.front());
    LaneMask mipmapped;
    broken.forEach([&](int lane) {
      if (handles[lane] >= scene_.textures.size()) return;
      const TextureBinding& binding = scene_.textures[handles[lane]];
      if (binding.texture && usesMipmaps(binding.filter)) mipmapped.add(lane);
    });
    report(FaultKind::DivergentDerivative, mipmapped,
           "a mip level is chosen while a neighbouring pixel is not running this",
           "use textureLod or textureGrad, or sample before the branch, loop or discard");
  }

 private:
  LaneMask nonZero(Operand value) const { return lanesAbove(scene_.memory, value, kMagnitudeBits, 0); }
  LaneMask notFinite(Operand value) const {
    return lanesAbove(scene_.memory, value, kMagnitudeBits, kInfinityBits - 1);
  }
  LaneMask notANumber(Operand value) const { return lanesAbove(scene_.memory, value, kMagnitudeBits, kInfinityBits); }

  static LaneMask quadsHolding(LaneMask lanes) {
    for (std::uint64_t& bits : lanes.words)
      bits = ((bits | bits >> 1 | bits >> 2 | bits >> 3) & kFirstOfEachQuad) * 0xF;
    return lanes;
  }

  void findBirths(LaneMask lanes) const {
    LaneMask givenNan;
    LaneMask givenInfinity;
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      if (check_.operands[i] != ir::Scalar::Float) continue;
      givenNan = givenNan | notANumber(operands_[i]);
      givenInfinity = givenInfinity | notFinite(operands_[i]);
    }
    if (check_.readsNeighbours) {
      givenNan = quadsHolding(givenNan & scene_.running);
      givenInfinity = quadsHolding(givenInfinity & scene_.running);
    }
    const LaneMask fromFinite = lanes.without(givenInfinity);
    if (check_.halfPrecision) {
      report(FaultKind::MediumpOverflow, fromFinite, "the value passes 65504, the most that 16 bits hold",
             "declare it highp, or scale it down first");
    } else {
      report(FaultKind::Overflow, fromFinite, "the result is too large for a float", "clamp or scale the operands");
    }
    LaneMask madeNan;
    for (const Operand result : results_) madeNan = madeNan | notANumber(result);
    report(FaultKind::Domain, (lanes & madeNan & givenInfinity).without(givenNan), "an infinite operand turns into NaN",
           "keep the operand finite where it is computed");
  }

  void reportUnset(std::uint32_t pc, LaneMask lanes) const {
    const bytecode::Program& program = scene_.program;
    const ir::Variable& variable = program.variables[program.addresses[program.code[pc].index()].variable];
    Fault fault{FaultKind::Uninitialized,
                pc,
                lanes,
                "a variable is read before it is set",
                "give it a value where it is declared",
                {}};
    if (variable.storage == ir::Storage::Result) {
      fault = {FaultKind::MissingReturn,       pc, lanes, "the function ends without returning a value",
               "return a value on every path", {}};
    } else if (variable.storage == ir::Storage::Parameter && variable.direction == ir::Direction::Out) {
      fault.problem = "an out parameter is read before it is set";
      fault.cure = "set it on every path, or make it inout to receive the caller's value";
    } else if (const bytecode::Instruction& user = program.code[check_.pc]; user.op == bytecode::Op::Output &&
                                                                            program.stage == ir::Stage::Fragment &&
                                                                            user.index() != program.pictureOutput) {
      fault.kind = FaultKind::UnwrittenOutput;
      fault.cure = program.outputs[user.index()].role == ir::Output::Role::Depth
                       ? "write the depth on every path; the usual one is gl_FragCoord.z"
                       : "write the output on every path";
    }
    observer_.fault(fault);
  }

  void report(FaultKind kind, LaneMask lanes, std::string_view problem, std::string_view cure) const {
    if (!lanes.any()) return;
    std::vector<LaneValues> operands;
    operands.reserve(operands_.size());
    for (const Operand operand : operands_) operands.push_back(valuesOf(scene_.memory, operand));
    observer_.fault({kind, check_.pc, lanes, problem, cure, operands});
  }

  const FaultCheck& check_;
  const FaultScene& scene_;
  Observer& observer_;
  std::span<const Operand> operands_;
  std::span<const Operand> results_;
  std::span<const Operand> conditions_;
};

}  // namespace

void findFaults(const FaultCheck& check, const Site& site, const FaultScene& scene, Observer& observer) {
  const FaultFinder finder(check, site, scene, observer);
  switch (check.kind) {
    case FaultCheck::Kind::Operation: return finder.findInOperation();
    case FaultCheck::Kind::Unset: return finder.findUnsetReads();
    default: return finder.findBrokenQuads();
  }
}

}  // namespace fragstep
