#include "interpreter/analysis/scan/nudge_trials.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "interpreter/analysis/portability/changed_pixels.h"
#include "interpreter/engine/lowering/nudges.h"

namespace fragstep {

NudgeTrials::NudgeTrials(const AnalysedRun& subject, const AnalysisOptions& options)
    : subject_(subject), options_{.run = options.run}, usual_(coloursWith(subject.shader().executable())) {}

std::size_t NudgeTrials::pixelsChangedBy(std::vector<std::uint32_t> ops, bool clamps) const {
  LoweringOptions lowering = subject_.shader().lowering;
  lowering.nudgedOps = std::move(ops);
  if (subject_.draw && subject_.stage == ir::Stage::Fragment) lowering.outputs = outputsOfDraw(subject_.program());
  const auto isClose = [&](float a, float b) {
    return !(std::abs(clamps ? std::clamp(a, 0.0F, 1.0F) - std::clamp(b, 0.0F, 1.0F) : a - b) >= kVisibleChange);
  };
  try {
    const std::vector<Colour> nudged = coloursWith(Executable(subject_.shader().program, lowering));
    std::size_t changed = 0;
    for (std::size_t i = 0; i < nudged.size(); ++i)
      changed += std::ranges::equal(nudged[i], usual_[i], isClose) ? 0 : 1;
    return changed;
  } catch (const OutOfSteps&) {
    return 0;
  }
}

std::vector<Colour> NudgeTrials::coloursWith(const Executable& executable) const {
  if (!subject_.draw) {
    constexpr int kLargestSide = 256;
    Frame frame(subject_.size);
    const int spacing = 1 + std::max(subject_.size.width, subject_.size.height) / kLargestSide;
    renderFrame(executable, subject_.bindings, options_.run, frame, {.quadSpacing = spacing});
    return std::move(frame.colours);
  }
  Draw draw = *subject_.draw;
  (subject_.stage == ir::Stage::Vertex ? draw.vertex : draw.fragment) = {executable, subject_.bindings};
  const Targets targets = subject_.player.targetsBefore(subject_.run, playOptionsFor(options_));
  renderDraw(draw, targets, options_.run);
  std::vector<Colour> colours;
  for (const std::shared_ptr<ColourTarget>& target : targets.colours) {
    if (target) colours.insert(colours.end(), target->frame.colours.begin(), target->frame.colours.end());
  }
  return colours;
}

void dropHarmlessCuts(const AnalysedRun& subject, std::vector<Finding>& findings, const AnalysisOptions& options) {
  const bytecode::Program& program = subject.program();
  const auto isCut = [&](const Finding& finding) {
    return finding.check == FaultKind::ExactVarying && std::ranges::all_of(finding.pcs, [&](std::uint32_t pc) {
             return lowering::roundsDown(program.signatures[program.code[pc].index()].intrinsic);
           });
  };
  std::vector<std::uint32_t> cuts;
  for (const Finding& finding : findings) {
    if (isCut(finding)) cuts.insert(cuts.end(), finding.pcs.begin(), finding.pcs.end());
  }
  if (cuts.empty()) return;
  const NudgeTrials trials(subject, options);
  if (trials.hasColours() && trials.pixelsChangedBy(std::move(cuts), false) == 0) std::erase_if(findings, isCut);
}

}  // namespace fragstep
