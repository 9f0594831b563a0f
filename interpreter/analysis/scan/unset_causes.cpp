#include "interpreter/analysis/scan/unset_causes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <deque>
#include <numbers>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/analysis/scan/checked_outputs.h"
#include "interpreter/analysis/scan/fault_watchers.h"
#include "interpreter/scene/play/dependence_graph.h"

namespace fragstep {
namespace {

// Finding which uniforms lie behind a finding walks the whole program.
constexpr std::size_t kMostSuspects = 200;

struct Trial {
  DependenceGraph::Through through;
  double leastFloat;  // Stand-in floats lie between this number and twice this number.
  ir::Word leastInteger;
};

// The first trial changes as few uniforms as it can, so that the finding names few. The second suits code that
// expects a size or a count, as `sqrt(size - 1.0)` does.
constexpr std::array kTrials{Trial{DependenceGraph::Through::Data, 0.5, 1},
                             Trial{DependenceGraph::Through::DataAndBranches, 2, 2}};

// Neighbouring words differ, and not by equal steps, so that differences are not zero and matrices can be inverted.
ir::Word standInFor(const UnsetUniform::Word& word, const Trial& trial) {
  if (word.scalar == ir::Scalar::Bool) return ir::kTrue;
  if (word.scalar != ir::Scalar::Float) return trial.leastInteger + word.slot % 2;
  const double place = word.slot + 1.0;
  const double scattered = std::fmod(place * place * std::numbers::phi, 1);
  return std::bit_cast<ir::Word>(static_cast<float>(trial.leastFloat * (1 + scattered)));
}

struct TrialOutcome : TileObserver {
  explicit TrialOutcome(FaultWatchers ofTheRun) : watchers(std::move(ofTheRun)) {}

  void beginTile(const Tile& tile) override {
    inPicture = tile.inPicture;
    watchers.beginTile(tile);
  }
  void observe(const Observation& seen) override {
    if ((seen.lanes & inPicture).any()) ran.insert(seen.pc);
    watchers.see(seen, *this);
  }
  void fault(const Fault& found) override { faults.emplace(found.pc, found.kind); }

  FaultWatchers watchers;
  LaneMask inPicture;
  std::set<std::uint32_t> ran;
  std::set<std::pair<std::uint32_t, FaultKind>> faults;
};

bool isCured(const Finding& finding, const std::deque<TrialOutcome>& outcomes) {
  bool ran = false;
  for (const TrialOutcome& outcome : outcomes) {
    for (const std::uint32_t pc : finding.pcs) {
      if (outcome.faults.contains({pc, finding.check})) return false;
      ran = ran || outcome.ran.contains(pc);
    }
  }
  return ran;
}

void runTrial(AnalysedRun changed, const DependenceGraph& graph, const Trial& trial, std::span<Finding> findings,
              const AnalysisOptions& options) {
  std::vector<std::pair<Finding*, std::vector<std::string>>> suspects;
  std::set<std::uint32_t> pcs;
  std::set<std::uint32_t> sums;
  for (Finding& finding : findings.first(std::min(findings.size(), kMostSuspects))) {
    if (!finding.unsetUniforms.empty()) continue;
    std::vector<std::string> names;
    for (UnsetUniform& uniform : changed.player.unsetUniforms(
             changed.run.pass, graph.uniformsBehindOperands(finding.pcs, trial.through), changed.stage)) {
      for (const UnsetUniform::Word& word : uniform.words)
        changed.bindings.uniforms[word.slot] = standInFor(word, trial);
      names.push_back(std::move(uniform.name));
    }
    if (names.empty()) continue;
    pcs.insert(finding.pcs.begin(), finding.pcs.end());
    if (finding.check == FaultKind::PrecisionLoss) sums.insert(finding.pcs.begin(), finding.pcs.end());
    suspects.emplace_back(&finding, std::move(names));
  }
  if (suspects.empty()) return;

  std::deque<TrialOutcome> outcomes;
  const FaultWatchers watchers(changed, {sums.begin(), sums.end()});
  LoweringOptions lowering = changed.loweringFor(changed.shader().program);
  lowering.observes = [&](std::uint32_t pc) { return pcs.contains(pc) || watchers.needs(pc); };
  lowering.findFaults = true;
  lowering.outputs = outputsToCheck(changed);
  try {
    changed.watchFrame(Executable(changed.shader().program, lowering), "trying other uniforms in rows", options,
                       {.makeObserver = [&] { return &outcomes.emplace_back(watchers); }});
  } catch (const OutOfSteps&) {
    return;  // The stand-ins made a loop endless, which proves nothing.
  }
  for (auto& [finding, names] : suspects) {
    if (isCured(*finding, outcomes)) finding->unsetUniforms = std::move(names);
  }
}

}  // namespace

double unsetStandIn(std::uint32_t slot, ir::Scalar scalar) {
  if (scalar != ir::Scalar::Float) return 1;
  return std::bit_cast<float>(standInFor({slot, scalar}, kTrials.front()));
}

void findUnsetCauses(const AnalysedRun& subject, std::span<Finding> findings, const AnalysisOptions& options) {
  if (findings.empty() ||
      subject.player.unsetUniforms(subject.run.pass, loadedUniforms(subject.shader()), subject.stage).empty())
    return;
  const DependenceGraph graph(subject.shader());
  for (const Trial& trial : kTrials) runTrial(subject, graph, trial, findings, options);
}

}  // namespace fragstep
