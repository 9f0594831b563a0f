#include "interpreter/analysis/scan/scan.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <tuple>
#include <utility>

#include "interpreter/analysis/portability/unstable.h"
#include "interpreter/analysis/scan/checked_outputs.h"
#include "interpreter/analysis/scan/fault_collector.h"
#include "interpreter/analysis/scan/fault_judge.h"
#include "interpreter/analysis/scan/fault_steps.h"
#include "interpreter/analysis/scan/mute_comments.h"
#include "interpreter/analysis/scan/nan_output.h"
#include "interpreter/analysis/scan/nudge_trials.h"
#include "interpreter/analysis/scan/precision_loss.h"
#include "interpreter/analysis/scan/unset_causes.h"
#include "interpreter/analysis/scan/unset_uniforms.h"
#include "interpreter/engine/texture/cube.h"
#include "interpreter/scene/systems/users_pass.h"

namespace fragstep {
namespace {

class FaultStepFinder : public Observer {
 public:
  FaultStepFinder(const CompiledStage& pass, FaultWatchers watchers, const Finding& finding, int lane)
      : program_(*pass.program), judge_(pass), watchers_(std::move(watchers)), finding_(finding), lane_(lane) {}

  void observe(const Observation& seen) override {
    if (!seen.lanes.has(lane_)) return;
    steps_.see(program_.code[seen.pc].op, seen.pc);
    watchers_.see(seen, *this);
    if (finding_.check == FaultKind::Unstable && !step_ && seen.pc == finding_.pcs.front())
      step_ = steps_.stepOf({.pc = seen.pc});
    if (finding_.check == FaultKind::NanOutput && !step_ && std::ranges::binary_search(finding_.pcs, seen.pc) &&
        lanesGainingNan(program_, seen).has(lane_)) {
      step_ = steps_.stepOf({.pc = seen.pc});
    }
  }

  void fault(const Fault& fault) override {
    if (fault.kind != finding_.check || !fault.lanes.has(lane_) || !std::ranges::binary_search(finding_.pcs, fault.pc))
      return;
    Fault own = fault;
    own.lanes = {};
    own.lanes.add(lane_);
    const std::pair rank(judge_.judge(own).severity, judge_.spanOf(fault.pc) == finding_.span);
    if (step_ && rank <= rank_) return;
    rank_ = rank;
    step_ = steps_.stepOf(fault);
  }

  std::optional<std::size_t> step() const { return step_; }

 private:
  const bytecode::Program& program_;
  FaultJudge judge_;
  FaultWatchers watchers_;
  const Finding& finding_;
  int lane_;
  FaultSteps steps_;
  std::optional<std::size_t> step_;
  std::pair<Severity, bool> rank_;  // A finding may stand for faults elsewhere, but its own place comes first.
};

void sortFindings(std::vector<Finding>& findings) {
  std::ranges::sort(findings, {}, [](const Finding& finding) {
    return std::tuple(-static_cast<int>(finding.severity), finding.run.pass, finding.first.stage, finding.span.file,
                      finding.span.begin, finding.span.end, finding.check);
  });
}

// The draws of one program share their findings, and so do the passes that an effect makes of one text.
void mergeFinding(const Player& player, std::vector<Finding>& findings, Finding added) {
  const auto programOf = [&](const Finding& finding) { return player.pass(finding.run.pass).program; };
  const auto same = std::ranges::find_if(findings, [&](const Finding& finding) {
    if (finding.first.stage != added.first.stage || finding.check != added.check) return false;
    if (programOf(finding) == programOf(added)) return finding.span == added.span;
    return player.scene().system && finding.place.isEditable() && finding.place == added.place &&
           finding.span.end - finding.span.begin == added.span.end - added.span.begin;
  });
  if (same == findings.end()) return findings.push_back(std::move(added));
  if (added.severity > same->severity) std::swap(*same, added);
  same->pixels += added.pixels;
  same->vertices += added.vertices;
  if (added.unsetUniforms.empty()) same->unsetUniforms.clear();
}

std::size_t eraseMuted(const Player& player, std::vector<Finding>& findings) {
  return std::erase_if(findings, [&](const Finding& finding) {
    const SourceSet& sources = player.pass(finding.run.pass).stage(finding.first.stage).module->sources;
    return isMutedByComment(sources, finding.span, finding.check);
  });
}

bool interpolates(const AnalysedRun& subject) {
  return !subject.draw || subject.draw->geometry.topology != Topology::Points;
}

Finding findingOf(const FaultSearch& search, const FaultKey& key, const FaultTally& total, bool keepsSet) {
  const Span span{key.file, key.begin, key.end};
  const Witness& witness = total.witness;
  Finding finding{.check = key.check,
                  .severity = key.hidden ? Severity::Note : witness.severity,
                  .run = search.subject.run,
                  .span = span,
                  .place = placeOf(search.subject.sources(), span),
                  .problem = search.judge.problemOf(witness.pc, key.check, witness.problem),
                  .operands = search.judge.valuesOf(witness.pc, key.check, witness.operands),
                  .cure = search.judge.worded(witness.cure),
                  .first = witness.invocation,
                  .firstPixel = witness.invocation.pixel,
                  .onMesh = search.subject.draw.has_value(),
                  .onlyHidden = key.hidden,
                  .where = keepsSet ? total.pixels.finish() : PixelSet(),
                  .pcs = {total.pcs.begin(), total.pcs.end()}};
  // The varyings that stand in for a mesh, such as a white colour, are no evidence of what a mesh would give.
  if (key.check == FaultKind::ExactVarying && !finding.onMesh &&
      search.subject.player.scene().code.options.varyings.empty())
    finding.severity = Severity::Note;
  if (key.hidden) finding.problem.insert(0, "only in hidden fragments, ");
  if (finding.first.isVertex()) {
    finding.vertices = total.invocations;
  } else {
    finding.pixels = finding.onMesh ? finding.where.count() : total.invocations;
  }
  return finding;
}

// The findings of one of the pass's programs, unsorted. The picture goes to `frame`, if that is given, and
// the ops whose faults are muted to `mutedOps`.
Scan scanProgram(const AnalysedRun& subject, const std::shared_ptr<const bytecode::Program>& program,
                 const ShownFragments& shown, const ScanRequest& request, const AnalysisOptions& options, Frame* frame,
                 std::vector<std::uint32_t>& mutedOps) {
  const FaultJudge judge(subject.shader(), *program);
  FaultSearch search{subject, *program, judge, shown, request};
  LoweringOptions lowering = subject.loweringFor(program);
  lowering.findFaults = true;
  if (program == subject.shader().program) {
    const bool seeksSums = !request.muted.contains(FaultKind::PrecisionLoss);
    search.watchers.emplace(subject, seeksSums ? findHarmfulSums(subject, options) : std::vector<std::uint32_t>());
    lowering.observes = [watchers = *search.watchers](std::uint32_t pc) { return watchers.needs(pc); };
    lowering.outputs = outputsToCheck(subject);
  }
  std::deque<FaultCollector> collectors;
  subject.watchFrame(Executable(program, lowering), subject.draw ? "scanning the mesh" : "scanning rows", options,
                     {.makeObserver = [&] { return &collectors.emplace_back(search); }}, frame);
  FaultTallies totals;
  for (FaultCollector& collector : collectors) {
    collector.addTo(totals);
    mutedOps.insert(mutedOps.end(), collector.mutedOps().begin(), collector.mutedOps().end());
  }
  mergeFaultsOfOneCause(totals, judge);

  Scan scan{.hasPixelSets = search.setBytes <= request.pixelSetBytes};
  for (const auto& [key, total] : totals) {
    if (key.hidden && totals.contains({key.file, key.begin, key.end, key.check, false})) continue;
    if (key.check == FaultKind::ExactVarying && !interpolates(subject)) continue;
    scan.findings.push_back(findingOf(search, key, total, scan.hasPixelSets));
  }
  return scan;
}

// The expression of a varying lies in no file, so its findings stand at the start of the entry point and have no step.
void addFindingsOfVaryings(Scan& scan, const AnalysedRun& subject, const ShownFragments& shown,
                           const ScanRequest& request, const AnalysisOptions& options) {
  std::vector<std::uint32_t> mutedOps;
  Scan own = scanProgram(subject, subject.bindings.varyings->sharedProgram(), shown, request, {.run = options.run},
                         nullptr, mutedOps);
  const std::vector<bytecode::Instruction>& code = subject.program().code;
  const auto epilogue = std::ranges::find(code, bytecode::Op::Epilogue, &bytecode::Instruction::op) - code.begin();
  const Span entry = FaultJudge(subject.pass()).spanOf(static_cast<std::uint32_t>(epilogue));
  scan.hasPixelSets = scan.hasPixelSets && own.hasPixelSets;
  for (Finding& finding : own.findings) {
    finding.span = entry;
    finding.place = placeOf(subject.sources(), entry);
    finding.pcs.clear();
    scan.findings.push_back(std::move(finding));
  }
}

void noteReported(const AnalysedRun& subject, const Scan& scan, std::vector<std::uint32_t> mutedOps,
                  ReportedOps& reported) {
  for (const Finding& finding : scan.findings) {
    if (finding.severity == Severity::Error) mutedOps.insert(mutedOps.end(), finding.pcs.begin(), finding.pcs.end());
  }
  for (const std::uint32_t pc : mutedOps) reported.emplace(subject.run.pass, subject.stage, pc);
}

std::vector<Finding> scanVertices(const AnalysedRun& subject, const ScanRequest& request, ReportedOps& reported,
                                  const AnalysisOptions& options) {
  std::vector<std::uint32_t> mutedOps;
  Scan scan = scanProgram(subject, subject.shader().program, ShownFragments(subject, options), request, options,
                          nullptr, mutedOps);
  noteReported(subject, scan, std::move(mutedOps), reported);
  sortFindings(scan.findings);
  findUnsetCauses(subject, scan.findings, options);
  for (Finding& finding : scan.findings) {
    if (finding.check == FaultKind::NanOutput) nameOriginOfPosition(subject, finding, options);
  }
  return std::move(scan.findings);
}

// `reported` gains this run's ops. Only the run that is the scan's output has its NaN traced: a buffer may hold packed
// bits that look like NaN and do no harm.
Scan scanOneRun(const AnalysedRun& subject, const ScanRequest& request, bool isOutput, ReportedOps& reported,
                const AnalysisOptions& options) {
  std::vector<Finding> ofVertices;
  if (subject.draw) ofVertices = scanVertices(subject.inStage(ir::Stage::Vertex), request, reported, options);
  Frame frame;
  const ShownFragments shown(subject, options, isOutput ? &frame : nullptr);
  std::vector<std::uint32_t> mutedOps;
  Scan scan =
      scanProgram(subject, subject.pass().program, shown, request, options, subject.draw ? nullptr : &frame, mutedOps);
  dropHarmlessCuts(subject, scan.findings, options);
  if (subject.bindings.varyings) addFindingsOfVaryings(scan, subject, shown, request, options);
  noteReported(subject, scan, std::move(mutedOps), reported);

  if (isOutput) scan.nanPixels = static_cast<std::size_t>(std::ranges::count_if(frame.colours, holdsNan));
  if (scan.nanPixels > 0 && !request.muted.contains(FaultKind::NanOutput)) {
    for (Finding& finding : findNanInOutput(subject, frame, shown, reported, options)) {
      if (!scan.hasPixelSets) finding.where = {};
      scan.findings.push_back(std::move(finding));
    }
  }
  sortFindings(scan.findings);
  findUnsetCauses(subject, scan.findings, options);
  std::ranges::move(ofVertices, std::back_inserter(scan.findings));
  if (!request.muted.contains(FaultKind::Unstable)) {
    const bool everyPixel = request.pixelSetBytes > 0 && scan.hasPixelSets;
    if (auto found = findUnstable(subject, frame, shown, scan.findings, everyPixel, options))
      scan.findings.push_back(std::move(*found));
  }
  scan.muted = eraseMuted(subject.player, scan.findings);
  sortFindings(scan.findings);
  return scan;
}

}  // namespace

std::size_t Scan::countAtLeast(Severity severity) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(findings, [&](const Finding& finding) { return finding.severity >= severity; }));
}

Scan scanRun(const AnalysedRun& subject, const ScanRequest& request, const AnalysisOptions& options) {
  ReportedOps reported;
  return scanOneRun(subject, request, true, reported, options);
}

Scan scanPasses(const Player& player, const ScanRequest& request, const AnalysisOptions& options) {
  const std::size_t passes = player.scene().code.passes.size();
  Scan all;
  ReportedOps reported;
  ScanRequest share = request;
  share.pixelSetBytes /= passes;
  const Scene& scene = player.scene();
  std::size_t output = scene.system || scene.capture ? player.chosen().pass : passes - 1;
  if (scene.system) output = usersPassBehind(scene).value_or(output);
  // A captured frame has many quick draws, whose own progress would tell nothing.
  const bool countsDraws = scene.capture && options.progress;
  const AnalysisOptions ofDraw = countsDraws ? AnalysisOptions{.run = options.run} : options;
  for (std::size_t pass = 0; pass < passes; ++pass) {
    if (countsDraws) options.progress("scanning draws", static_cast<int>(pass), static_cast<int>(passes));
    if (player.targets().skips(pass) || (scene.system && isSupplied(scene.code.passes[pass].source))) continue;
    const int faces = player.pass(pass).kind == PassKind::Cubemap ? kCubeFaces : 1;
    for (int face = 0; face < faces; ++face) {
      Scan scan =
          scanOneRun({player, {pass, player.chosen().frame, face}, ofDraw}, share, pass == output, reported, ofDraw);
      for (Finding& finding : scan.findings) mergeFinding(player, all.findings, std::move(finding));
      if (pass == output) all.nanPixels = scan.nanPixels;
      if (face == 0) all.muted += scan.muted;
      all.hasPixelSets = all.hasPixelSets && scan.hasPixelSets;
    }
  }
  if (player.scene().capture && !request.muted.contains(FaultKind::UnsetUniform)) {
    std::vector<Finding> unset = findUnsetUniforms(player, options);
    all.muted += eraseMuted(player, unset);
    std::ranges::move(unset, std::back_inserter(all.findings));
  }
  sortFindings(all.findings);
  return all;
}

std::optional<StepPlace> stepOfFinding(const AnalysedRun& subject, const Finding& finding, Pixel pixel,
                                       const AnalysisOptions& options) {
  const AnalysedRun staged = subject.inStage(finding.first.stage);
  const bool isFirst = finding.first.isVertex() || (finding.onMesh && pixel == finding.firstPixel);
  const Invocation invocation = isFirst ? finding.first : staged.fragmentAt(pixel, options);
  const FaultWatchers watchers(staged,
                               finding.check == FaultKind::PrecisionLoss ? finding.pcs : std::vector<std::uint32_t>());
  if (finding.stepOfFirst && invocation == finding.first)
    return StepPlace{subject.run, invocation, *finding.stepOfFirst};
  const auto observes = [&](std::uint32_t pc) {
    return StepCounter::needs(staged.program().code[pc].op) || std::ranges::binary_search(finding.pcs, pc) ||
           watchers.needs(pc);
  };
  FaultStepFinder finder(staged.shader(), watchers, finding, invocation.lane());
  LoweringOptions lowering = staged.loweringFor(staged.shader().program);
  lowering.observes = observes;
  lowering.findFaults = true;
  lowering.outputs = outputsToCheck(staged);
  staged.watchInvocation(Executable(staged.shader().program, lowering), invocation, options, finder);
  if (!finder.step()) return std::nullopt;
  return StepPlace{subject.run, invocation, *finder.step()};
}

}  // namespace fragstep
