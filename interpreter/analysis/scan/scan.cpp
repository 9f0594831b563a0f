#include "interpreter/analysis/scan/scan.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "interpreter/analysis/common/value_names.h"
#include "interpreter/analysis/scan/fault_judge.h"
#include "interpreter/analysis/scan/fault_steps.h"
#include "interpreter/analysis/scan/nan_output.h"
#include "interpreter/analysis/scan/unset_causes.h"
#include "interpreter/engine/texture/cube.h"

namespace fragstep {
namespace {

using FindingKey = std::tuple<FileId, std::uint32_t, std::uint32_t, FaultKind>;

// A fault in one pixel.
struct Witness {
  Severity severity = Severity::Note;
  Pixel pixel;
  std::uint32_t pc = ir::kNone;
  std::string_view problem;
  std::string_view cure;
  std::vector<ir::Word> operands;

  bool yieldsTo(Severity otherSeverity, Pixel other) const {
    return pc == ir::kNone || otherSeverity > severity || (otherSeverity == severity && comesBefore(other, pixel));
  }
};

struct Tally {
  Witness witness;
  std::size_t pixels = 0;
  std::vector<PixelSet::Part> parts;
  std::set<std::uint32_t> pcs;
  LaneMask inTile;
};

class FaultCollector : public TileObserver {
 public:
  FaultCollector(const FaultJudge& judge, const ScanRequest& request, std::atomic<std::size_t>& setBytes)
      : judge_(judge), request_(request), setBytes_(setBytes) {}

  void beginTile(const Tile& tile) override { tile_ = tile; }

  void fault(const Fault& fault) override {
    Tally* tally = tallyOf(fault);
    if (tally == nullptr) return;
    if (!tally->inTile.any()) touched_.push_back(tally);
    tally->inTile = tally->inTile | fault.lanes;
    if (!tally->witness.yieldsTo(info(fault.kind).severity, tile_.corner)) return;

    const FaultJudge::Verdict verdict = judge_.judge(fault);
    if (!tally->witness.yieldsTo(verdict.severity, tile_.corner)) return;
    int first = -1;
    verdict.lanes.forEach([&](int lane) {
      if (first < 0 || comesBefore(tile_.pixelOf(lane), tile_.pixelOf(first))) first = lane;
    });
    if (!tally->witness.yieldsTo(verdict.severity, tile_.pixelOf(first))) return;
    tally->witness = {verdict.severity, tile_.pixelOf(first), fault.pc, fault.problem, fault.cure, {}};
    for (const LaneValues values : fault.operands) tally->witness.operands.push_back(values[first]);
  }

  void endTile(LaneMask /*discarded*/) override {
    if (touched_.empty()) return;
    const bool keepsSets = (setBytes_ += touched_.size() * sizeof(PixelSet::Part)) <= request_.pixelSetBytes;
    for (Tally* tally : touched_) {
      const LaneMask lanes = std::exchange(tally->inTile, {});
      tally->pixels += static_cast<std::size_t>(lanes.count());
      if (keepsSets) tally->parts.push_back({tile_.corner, lanes});
    }
    touched_.clear();
  }

  void addTo(std::map<FindingKey, Tally>& totals) {
    for (auto& [key, tally] : tallies_) {
      Tally& total = totals[key];
      if (total.witness.yieldsTo(tally.witness.severity, tally.witness.pixel)) total.witness = std::move(tally.witness);
      total.pixels += tally.pixels;
      total.parts.insert(total.parts.end(), tally.parts.begin(), tally.parts.end());
      total.pcs.merge(tally.pcs);
    }
    tallies_.clear();
  }

  const std::vector<std::uint32_t>& mutedOps() const { return mutedOps_; }

 private:
  Tally* tallyOf(const Fault& fault) {
    const auto [entry, isNew] = byOp_.try_emplace(fault.pc * kChecks.size() + static_cast<std::size_t>(fault.kind));
    if (isNew && !request_.muted.contains(fault.kind)) {
      const Span span = judge_.spanOf(fault.pc);
      entry->second = &tallies_[{span.file, span.begin, span.end, fault.kind}];
      entry->second->pcs.insert(fault.pc);
    } else if (isNew && info(fault.kind).severity != Severity::Note) {
      mutedOps_.push_back(fault.pc);
    }
    return entry->second;
  }

  const FaultJudge& judge_;
  const ScanRequest& request_;
  std::atomic<std::size_t>& setBytes_;
  Tile tile_;
  std::map<FindingKey, Tally> tallies_;
  std::unordered_map<std::size_t, Tally*> byOp_;  // Null where muted.
  std::vector<Tally*> touched_;
  std::vector<std::uint32_t> mutedOps_;
};

class FaultStepFinder : public Observer {
 public:
  FaultStepFinder(const CompiledPass& pass, const Finding& finding, int lane)
      : program_(*pass.program), judge_(pass), finding_(finding), lane_(lane) {}

  void observe(const Observation& seen) override {
    if (!seen.lanes.has(lane_)) return;
    steps_.see(program_.code[seen.pc].op, seen.pc);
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
    const Severity severity = judge_.judge(own).severity;
    if (step_ && severity <= severity_) return;
    severity_ = severity;
    step_ = steps_.stepOf(fault);
  }

  std::optional<std::size_t> step() const { return step_; }

 private:
  const bytecode::Program& program_;
  FaultJudge judge_;
  const Finding& finding_;
  int lane_;
  FaultSteps steps_;
  std::optional<std::size_t> step_;
  Severity severity_ = Severity::Note;
};

void sortFindings(std::vector<Finding>& findings) {
  std::ranges::sort(findings, {}, [](const Finding& finding) {
    return std::tuple(-static_cast<int>(finding.severity), finding.run.pass, finding.span.file, finding.span.begin,
                      finding.span.end, finding.check);
  });
}

void mergeFinding(std::vector<Finding>& findings, Finding added) {
  const auto same = std::ranges::find_if(findings, [&](const Finding& finding) {
    return finding.run.pass == added.run.pass && finding.span == added.span && finding.check == added.check;
  });
  if (same == findings.end()) return findings.push_back(std::move(added));
  if (added.severity > same->severity) std::swap(*same, added);
  same->pixels += added.pixels;
  if (added.unsetUniforms.empty()) same->unsetUniforms.clear();
}

// The findings of one of the pass's programs, unsorted. The picture goes to `frame`, if that is given, and
// the ops whose faults are muted to `mutedOps`.
Scan scanProgram(const AnalysedRun& subject, const std::shared_ptr<const bytecode::Program>& program,
                 const ScanRequest& request, const AnalysisOptions& options, Frame* frame,
                 std::vector<std::uint32_t>& mutedOps) {
  const FaultJudge judge(subject.pass(), *program);
  std::atomic<std::size_t> setBytes = 0;
  std::deque<FaultCollector> collectors;
  subject.watchFrame(subject.observed(program, nullptr, true), "scanning rows", options,
                     {.makeObserver = [&] { return &collectors.emplace_back(judge, request, setBytes); }}, frame);
  std::map<FindingKey, Tally> totals;
  for (FaultCollector& collector : collectors) {
    collector.addTo(totals);
    mutedOps.insert(mutedOps.end(), collector.mutedOps().begin(), collector.mutedOps().end());
  }

  Scan scan{.hasPixelSets = setBytes <= request.pixelSetBytes};
  for (auto& [key, total] : totals) {
    const auto [file, begin, end, check] = key;
    const Span span{file, begin, end};
    const Witness& witness = total.witness;
    scan.findings.push_back({.check = check,
                             .severity = witness.severity,
                             .run = subject.run,
                             .span = span,
                             .place = placeOf(subject.sources(), span),
                             .problem = judge.problemOf(witness.pc, check, witness.problem),
                             .operands = describeOperation(*program, witness.pc, witness.operands),
                             .cure = std::string(witness.cure),
                             .pixels = total.pixels,
                             .firstPixel = witness.pixel,
                             .where = scan.hasPixelSets ? PixelSet(std::move(total.parts)) : PixelSet(),
                             .pcs = {total.pcs.begin(), total.pcs.end()}});
  }
  return scan;
}

// The expression of a varying lies in no file, so its findings stand at the start of the entry point and have no step.
void addFindingsOfVaryings(Scan& scan, const AnalysedRun& subject, const ScanRequest& request,
                           const AnalysisOptions& options) {
  std::vector<std::uint32_t> mutedOps;
  Scan own = scanProgram(subject, subject.bindings.varyings->sharedProgram(), request, {.run = options.run}, nullptr,
                         mutedOps);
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

// `reported` gains this run's ops. Only the run that is the scan's output has its NaN traced: a buffer may hold packed
// bits that look like NaN and do no harm.
Scan scanOneRun(const AnalysedRun& subject, const ScanRequest& request, bool isOutput, ReportedOps& reported,
                const AnalysisOptions& options) {
  Frame frame;
  std::vector<std::uint32_t> pcs;
  Scan scan = scanProgram(subject, subject.pass().program, request, options, &frame, pcs);
  if (subject.bindings.varyings) addFindingsOfVaryings(scan, subject, request, options);
  for (const Finding& finding : scan.findings) {
    if (finding.severity == Severity::Error) pcs.insert(pcs.end(), finding.pcs.begin(), finding.pcs.end());
  }
  for (const std::uint32_t pc : pcs) reported.emplace(subject.run.pass, pc);

  scan.nanPixels = static_cast<std::size_t>(std::ranges::count_if(frame.colours, holdsNan));
  if (isOutput && scan.nanPixels > 0 && !request.muted.contains(FaultKind::NanOutput)) {
    for (Finding& finding : findNanInOutput(subject, frame, reported, options)) {
      if (!scan.hasPixelSets) finding.where = {};
      scan.findings.push_back(std::move(finding));
    }
  }
  sortFindings(scan.findings);
  findUnsetCauses(subject, scan.findings, options);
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
  for (std::size_t pass = 0; pass < passes; ++pass) {
    const int faces = player.pass(pass).kind == PassKind::Cubemap ? kCubeFaces : 1;
    for (int face = 0; face < faces; ++face) {
      Scan scan = scanOneRun({player, {pass, player.chosen().frame, face}, options}, share, pass + 1 == passes,
                             reported, options);
      for (Finding& finding : scan.findings) mergeFinding(all.findings, std::move(finding));
      all.nanPixels = scan.nanPixels;
      all.hasPixelSets = all.hasPixelSets && scan.hasPixelSets;
    }
  }
  sortFindings(all.findings);
  return all;
}

std::optional<StepPlace> stepOfFinding(const AnalysedRun& subject, const Finding& finding, Pixel pixel,
                                       const AnalysisOptions& options) {
  const auto observes = [&](std::uint32_t pc) {
    return StepCounter::needs(subject.program().code[pc].op) || std::ranges::binary_search(finding.pcs, pc);
  };
  FaultStepFinder finder(subject.pass(), finding, laneOf(pixel));
  subject.watchPixel(subject.observed(subject.pass().program, observes, true), pixel, options, finder);
  if (!finder.step()) return std::nullopt;
  return StepPlace{subject.run, subject.fragmentAt(pixel, options), *finder.step()};
}

}  // namespace fragstep
