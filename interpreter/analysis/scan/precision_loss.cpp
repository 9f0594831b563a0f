#include "interpreter/analysis/scan/precision_loss.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include "interpreter/analysis/scan/lossy_sums.h"
#include "interpreter/analysis/scan/nudge_trials.h"
#include "interpreter/scene/play/dependence_graph.h"

namespace fragstep {
namespace {

// Watching every sum is slow, so only about this many quads of the picture are looked at.
constexpr double kSurveyedQuads = 64;
constexpr double kSurveyedQuadsOfAMesh = 1024;  // A mesh may cover little of the picture.
constexpr std::size_t kMostTriedSums = 6;
constexpr std::size_t kPixelsForAChangedOne = 200;

// Whether the op keeps only a fraction of its first operand, or takes that fraction away.
bool splitsOffAFraction(const bytecode::Program& program, std::uint32_t pc) {
  const bytecode::Instruction& instruction = program.code[pc];
  if (instruction.op == bytecode::Op::Texture)
    return program.textureOps[instruction.index()].kind == ir::TextureOp::Kind::Sample;
  if (instruction.op != bytecode::Op::Apply) return false;
  const Signature& signature = program.signatures[instruction.index()];
  using enum Intrinsic;
  constexpr std::array kSplitting{Fract, Floor, Trunc, Modf, Mod, Fmod, ConvertSaturating};
  const bool makesInt = signature.intrinsic == Convert && signature.result.shape().scalar == ir::Scalar::Int;
  return (makesInt || std::ranges::count(kSplitting, signature.intrinsic) > 0) &&
         signature.operands[0].shape().scalar == ir::Scalar::Float;
}

struct SumTally {
  std::size_t varying = 0;  // Quads, each time that they run the op.
  std::size_t lossy = 0;
  float spacing = 0;
};

struct SumSurvey : TileObserver {
  SumSurvey(const AnalysedRun& run, int everyNthQuad) : subject(run), stride(everyNthQuad) {}

  void beginTile(const Tile& tile) override {
    firstLanes.clear();
    for (int lane = 0; lane < kLanes; lane += kQuadLanes) {
      if (!tile.inPicture.has(lane)) continue;
      if (tile.quads != nullptr && (tile.pixelOf(lane).x / 2 % stride != 0 || tile.pixelOf(lane).y / 2 % stride != 0))
        continue;
      if (tile.vertices == nullptr || lane == 0 || tile.vertices[lane].vertex < kLanes) firstLanes.push_back(lane);
    }
  }

  void observe(const Observation& seen) override {
    const bool isSum = addsFloats(subject.program(), seen.pc);
    for (const int first : firstLanes) {
      if (!isSum) {
        if (seen.lanes.has(first) && hasNoFractionLeft(seen, first)) exhausted.insert(seen.pc);
      } else if (const QuadSum sum = judgeQuadSum(subject, seen, first); sum.varies) {
        SumTally& tally = tallies[seen.pc];
        ++tally.varying;
        tally.lossy += sum.spacing > 0 ? 1 : 0;
        tally.spacing = std::max(tally.spacing, sum.spacing);
      }
    }
  }

  bool hasNoFractionLeft(const Observation& seen, int lane) const {
    const bytecode::Instruction& instruction = subject.program().code[seen.pc];
    const auto operand = [&](std::size_t slot) { return std::bit_cast<float>(seen.popped[slot][lane]); };
    const bool isRead = instruction.op == bytecode::Op::Texture;
    const std::size_t first = isRead ? 1 : 0;
    const std::size_t end = isRead ? 1 + subject.program().textureOps[instruction.index()].axes()
                                   : subject.program().signatures[instruction.index()].operands[0].slots();
    const float period = !isRead && seen.popped.size() > end ? std::abs(operand(end)) : 1;
    for (std::size_t slot = first; slot < end; ++slot) {
      if (std::isfinite(operand(slot)) && floatSpacing(subject, seen.pc, operand(slot)) >= period) return true;
    }
    return false;
  }

  const AnalysedRun& subject;
  int stride;
  std::vector<int> firstLanes;
  std::map<std::uint32_t, SumTally> tallies;
  std::set<std::uint32_t> exhausted;  // Ops that were asked for the fraction of a number that has none.
};

struct SumSuspects {
  std::vector<std::uint32_t> sums;  // The coarsest first.
  std::vector<std::uint32_t> exhausted;
};

SumSuspects surveySums(const AnalysedRun& subject, const AnalysisOptions& options) {
  const bytecode::Program& program = subject.program();
  const double quads = static_cast<double>(subject.size.pixels()) / kQuadLanes;
  const int stride =
      std::max(static_cast<int>(std::sqrt(quads / (subject.draw ? kSurveyedQuadsOfAMesh : kSurveyedQuads))), 1);
  const auto observes = [&](std::uint32_t pc) { return addsFloats(program, pc) || splitsOffAFraction(program, pc); };
  std::deque<SumSurvey> surveys;
  subject.watchFrame(subject.observed(subject.shader().program, observes), "", {.run = options.run},
                     {.makeObserver = [&] { return &surveys.emplace_back(subject, stride); }, .quadSpacing = stride});
  std::map<std::uint32_t, SumTally> totals;
  SumSuspects suspects;
  for (const SumSurvey& survey : surveys) {
    suspects.exhausted.insert(suspects.exhausted.end(), survey.exhausted.begin(), survey.exhausted.end());
    for (const auto& [pc, tally] : survey.tallies) {
      SumTally& total = totals[pc];
      total = {total.varying + tally.varying, total.lossy + tally.lossy, std::max(total.spacing, tally.spacing)};
    }
  }
  for (const auto& [pc, total] : totals) {
    if (2 * total.lossy >= total.varying && isShown(subject.sources(), program.code[pc].span))
      suspects.sums.push_back(pc);
  }
  std::ranges::sort(suspects.sums, {}, [&](std::uint32_t pc) { return std::pair(-totals[pc].spacing, pc); });
  suspects.sums.resize(std::min(suspects.sums.size(), kMostTriedSums));
  return suspects;
}

}  // namespace

std::vector<std::uint32_t> findHarmfulSums(const AnalysedRun& subject, const AnalysisOptions& options) {
  SumSuspects suspects = surveySums(subject, options);
  if (suspects.sums.empty()) return {};
  std::vector<std::uint32_t> harmful;
  // Once no fraction is left, the next float gives the same picture, so a trial would show nothing.
  if (!suspects.exhausted.empty()) {
    const std::vector<bool> behind = DependenceGraph(subject.shader()).opsBehindOperands(suspects.exhausted);
    std::erase_if(suspects.sums, [&](std::uint32_t pc) {
      if (behind[pc]) harmful.push_back(pc);
      return behind[pc];
    });
  }
  if (!suspects.sums.empty()) {
    const NudgeTrials trials(subject, options);
    const auto shows = [&](std::vector<std::uint32_t> sums) {
      return trials.pixelsChangedBy(std::move(sums), true) * kPixelsForAChangedOne > subject.size.pixels();
    };
    const bool anyShows = shows(suspects.sums);
    for (const std::uint32_t pc : suspects.sums) {
      if (anyShows && (suspects.sums.size() == 1 || shows({pc}))) harmful.push_back(pc);
    }
  }
  std::ranges::sort(harmful);
  return harmful;
}

}  // namespace fragstep
