#include "interpreter/analysis/scan/alpha_watcher.h"

#include <algorithm>
#include <bit>
#include <optional>

namespace fragstep {
namespace {

// An excess that 8 bits can hardly show.
constexpr float kHarmlessExcess = 2.0F / 255;

// The stores of shown text to the colour outputs or, where a wrapper writes those, to what may be handed to the
// wrapper.
std::vector<std::uint32_t> storesOfColours(const bytecode::Program& program) {
  std::vector<std::uint32_t> toOutputs;
  std::vector<std::uint32_t> toCallers;
  for (std::uint32_t pc = 0; pc < program.code.size(); ++pc) {
    const bytecode::Instruction& instruction = program.code[pc];
    if (instruction.op != bytecode::Op::Store || !isShown(program.module->sources, instruction.span)) continue;
    const ir::Variable& variable = program.variables[program.addresses[instruction.index()].variable];
    if (variable.type.slots() < 4 || variable.hidden) continue;
    if (variable.storage == ir::Storage::Output) toOutputs.push_back(pc);
    if (variable.storage == ir::Storage::Result || variable.direction != ir::Direction::In) toCallers.push_back(pc);
  }
  return toOutputs.empty() ? toCallers : toOutputs;
}

bool hasAlpha(ColourFormat format) {
  return format.channels == 4 && !format.isInteger() && format.encoding != Encoding::Unorm565 &&
         format.encoding != Encoding::Float111110;
}

// A buffer may hold any data, and a draw that blends gives alpha a meaning of its own.
bool handsAlphaToHost(const AnalysedRun& subject) {
  const bool isShownPicture = subject.run.pass + 1 == subject.player.scene().code.passes.size();
  if (subject.pass().alpha != AlphaMode::Premultiplied || !isShownPicture) return false;
  if (!subject.draw) return true;
  const BlendState blend = subject.draw->state.blendAt[0].value_or(subject.draw->state.blend);
  const std::vector<std::optional<ColourFormat>>& formats = subject.draw->layout.colours;
  return !blend.enabled && blend.mask[3] && !formats.empty() && formats[0] && hasAlpha(*formats[0]);
}

}  // namespace

AlphaWatcher::AlphaWatcher(const AnalysedRun& subject) {
  const bytecode::Program& program = subject.program();
  if (subject.stage != ir::Stage::Fragment || program.pictureOutput == ir::kNone || !handsAlphaToHost(subject)) return;
  outputPc_ = program.outputs[program.pictureOutput].lastPc;
  stores_ = storesOfColours(program);
  lastStores_ = LastStores(outputPc_);
}

bool AlphaWatcher::needs(std::uint32_t pc) const { return pc == outputPc_ || std::ranges::binary_search(stores_, pc); }

void AlphaWatcher::see(const Observation& seen, Observer& observer) {
  if (!needs(seen.pc)) return;
  if (seen.pc != outputPc_) return lastStores_.see(seen);
  const auto exceedsAlpha = [&](int lane) {
    const auto shown = [&](std::size_t channel) {
      return std::clamp(std::bit_cast<float>(seen.popped[channel][lane]), 0.0F, 1.0F);
    };
    return std::max({shown(0), shown(1), shown(2)}) > shown(3) + kHarmlessExcess;
  };
  for (const auto& [pc, lanes] : lastStores_.blame(seen.lanes, exceedsAlpha)) {
    observer.fault({FaultKind::NotPremultiplied, pc, lanes,
                    "the colour exceeds its alpha, but the host takes it as premultiplied and draws it too bright",
                    "multiply red, green and blue by alpha", seen.popped});
  }
  lastStores_ = LastStores(outputPc_);
}

}  // namespace fragstep
