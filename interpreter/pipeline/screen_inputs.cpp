#include "interpreter/pipeline/screen_inputs.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

namespace fragstep {

std::uint32_t centreSlotOf(const bytecode::Program& program) {
  const auto centre = std::ranges::find(program.inputs, ir::Input::Role::PixelCentre, &bytecode::Input::role);
  if (centre == program.inputs.end()) throw std::logic_error("only a fragment program can cover a target");
  return centre->firstSlot;
}

CentreFeeder::CentreFeeder(const bytecode::Program& program, const LaneMachine& machine, int quadSpacing) {
  const std::uint32_t centre = centreSlotOf(program);
  for (const InputSlot input : machine.inputs()) {
    if (const std::uint32_t axis = input.slot - centre; axis < targets_.size()) targets_[axis] = input.words;
  }
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const Pixel pixel = Tile{.quadSpacing = quadSpacing}.pixelOf(static_cast<int>(lane));
    fromCorner_[0][lane] = static_cast<float>(pixel.x) + 0.5f;
    fromCorner_[1][lane] = static_cast<float>(pixel.y) + 0.5f;
  }
}

void CentreFeeder::feed(Pixel corner) const {
  for (std::size_t axis = 0; axis < targets_.size(); ++axis) {
    ir::Word* const words = targets_[axis];
    if (words == nullptr) continue;
    const auto start = static_cast<float>(axis == 0 ? corner.x : corner.y);
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      words[lane] = std::bit_cast<ir::Word>(fromCorner_[axis][lane] + start);
    }
  }
}

VaryingSource::VaryingSource(const BoundProgram& varyings, const Bindings& bindings, const RunOptions& options,
                             int quadSpacing)
    : machine_(varyings, bindings, options, nullptr), centres_(varyings.executable.program(), machine_, quadSpacing) {
  const std::vector<bytecode::Output>& outputs = varyings.executable.program().outputs;
  for (std::uint32_t index = 0; index < outputs.size(); ++index) {
    if (outputs[index].role != ir::Output::Role::Varying) continue;
    for (std::uint32_t slot = 0; slot < outputs[index].type.slots(); ++slot) {
      slots_.push_back(machine_.output(index, slot));
    }
  }
}

void VaryingSource::run(Pixel corner, LaneMask lanes) {
  centres_.feed(corner);
  machine_.run(lanes, {});
}

ScreenInputs::ScreenInputs(const bytecode::Program& program, const LaneMachine& machine, const BoundProgram* varyings,
                           const Bindings& bindings, const RunOptions& options, int quadSpacing)
    : centres_(program, machine, quadSpacing) {
  if (varyings == nullptr) return;
  source_.emplace(*varyings, bindings, options, quadSpacing);
  const std::uint32_t supplied = std::min(source_->slots(), centreSlotOf(program));
  for (const InputSlot input : machine.inputs()) {
    if (input.slot < supplied) varyingSlots_.push_back(input);
  }
}

void ScreenInputs::feed(Pixel corner, LaneMask lanes) {
  centres_.feed(corner);
  if (!source_ || varyingSlots_.empty()) return;
  source_->run(corner, lanes);
  for (const InputSlot input : varyingSlots_) {
    const LaneValues values = source_->values(input.slot);
    if (values.uniform) {
      std::fill_n(input.words, kLanes, values[0]);
    } else {
      std::memcpy(input.words, values.words, kSlotBytes);
    }
  }
}

}  // namespace fragstep
