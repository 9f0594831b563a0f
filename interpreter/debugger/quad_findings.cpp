#include "interpreter/debugger/quad_findings.h"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "interpreter/analysis/scan/alpha_watcher.h"
#include "interpreter/analysis/scan/fault_judge.h"
#include "interpreter/analysis/scan/fault_steps.h"
#include "interpreter/analysis/scan/mute_comments.h"

namespace fragstep {
namespace {

class QuadFaultCollector : public Observer {
 public:
  explicit QuadFaultCollector(const AnalysedRun& subject) : pass_(subject.shader()), judge_(pass_), alpha_(subject) {}

  bool needs(std::uint32_t pc) const {
    const bytecode::Op op = pass_.program->code[pc].op;
    return StepCounter::needs(op) || op == bytecode::Op::Load || alpha_.needs(pc);
  }

  void observe(const Observation& seen) override {
    const bytecode::Op op = pass_.program->code[seen.pc].op;
    for (int lane = 0; lane < kQuadLanes; ++lane) {
      if (seen.lanes.has(lane)) lanes_[lane].steps.see(op, seen.pc);
    }
    alpha_.see(seen, *this);
  }

  void fault(const Fault& fault) override {
    for (int lane = 0; lane < kQuadLanes; ++lane) {
      if (fault.lanes.has(lane)) add(fault, lane);
    }
  }

  QuadFindings take() {
    for (std::vector<StepFinding>& findings : found_) {
      std::ranges::sort(findings, {}, [](const StepFinding& finding) {
        return std::tuple(finding.step, -static_cast<int>(finding.severity), finding.place.line, finding.place.column);
      });
    }
    return std::move(found_);
  }

 private:
  struct Lane {
    FaultSteps steps;
    std::set<std::tuple<FileId, std::uint32_t, std::uint32_t, FaultKind, Severity>> listed;
    std::set<std::pair<FaultJudge::Cause, Severity>> causes;
  };

  void add(Fault fault, int lane) {
    Lane& state = lanes_[lane];
    fault.lanes = {};
    fault.lanes.add(lane);
    const Severity severity = judge_.judge(fault).severity;
    const Span span = judge_.spanOf(fault.pc);
    const std::optional<FaultJudge::Cause> cause = judge_.causeOf(fault.pc, fault.kind);
    if (cause && !state.causes.emplace(*cause, severity).second) return;
    if (isMutedByComment(pass_.module->sources, span, fault.kind)) return;
    if (!state.listed.emplace(span.file, span.begin, span.end, fault.kind, severity).second) return;

    std::vector<ir::Word> operands;
    operands.reserve(fault.operands.size());
    for (const LaneValues values : fault.operands) operands.push_back(values[lane]);
    std::string message = judge_.problemOf(fault.pc, fault.kind, fault.problem);
    const std::string operation = judge_.valuesOf(fault.pc, fault.kind, operands);
    if (!operation.empty()) message += ": " + operation;
    found_[lane].push_back({.step = state.steps.stepOf(fault),
                            .check = fault.kind,
                            .severity = severity,
                            .place = placeOf(pass_.module->sources, span),
                            .message = std::move(message),
                            .cure = judge_.worded(fault.cure)});
  }

  const CompiledStage& pass_;
  FaultJudge judge_;
  AlphaWatcher alpha_;
  std::array<Lane, kQuadLanes> lanes_;
  QuadFindings found_;
};

}  // namespace

QuadFindings findingsOfQuad(const Player& player, PassRun run, const Invocation& invocation,
                            const RunOptions& options) {
  const AnalysisOptions analysis{.run = options};
  const AnalysedRun subject(player, run, analysis, invocation.stage);
  QuadFaultCollector collector(subject);
  const auto observes = [&](std::uint32_t pc) { return collector.needs(pc); };
  try {
    subject.watchInvocation(subject.observed(subject.shader().program, observes, true), invocation, analysis,
                            collector);
  } catch (const OutOfSteps&) {
    return collector.take();  // The trace ends early too, and says so.
  }
  return collector.take();
}

}  // namespace fragstep
