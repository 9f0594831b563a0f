#include "interpreter/pipeline/stages/draw_plan.h"

#include <algorithm>
#include <stdexcept>

namespace fragstep::raster {
namespace {

std::uint32_t sizeOf(const std::vector<DrawPlan::OutputSlot>& row) { return static_cast<std::uint32_t>(row.size()); }

void planVaryings(DrawPlan& plan, Varyings kept) {
  const Executable& fragment = plan.draw.fragment.executable;
  std::vector<bool> wanted(fragment.program().inputSlots, kept == Varyings::All);
  if (kept == Varyings::ThoseRead) {
    for (const LoweredInput input : fragment.lowered().inputs) wanted[input.slot] = true;
  }
  const auto add = [&](ir::Interpolation interpolation) {
    for (const bytecode::VaryingLink& link : plan.draw.varyings) {
      if (link.interpolation != interpolation || !wanted.at(link.inputSlot)) continue;
      if (plan.draw.vertex.executable.lowered().outputs.at(link.output).slots.empty()) continue;
      plan.row.push_back({link.output, link.outputSlot});
      plan.varyingSlots.push_back(link.inputSlot);
    }
    // A point has nothing to interpolate.
    return plan.corners == 1 ? 0 : sizeOf(plan.row);
  };
  plan.smoothEnd = add(ir::Interpolation::Smooth);
  plan.linearEnd = add(ir::Interpolation::NoPerspective);
  add(ir::Interpolation::Flat);
}

// Adds the output's slots that have a bit in `enabled`, and returns their number.
std::uint32_t planOutput(DrawPlan& plan, ir::Output::Role role, unsigned enabled) {
  const Executable& vertex = plan.draw.vertex.executable;
  const std::uint32_t output = computedOutput(vertex, role);
  if (output == ir::kNone) return 0;
  const std::uint32_t before = sizeOf(plan.row);
  for (std::uint32_t slot = 0; slot < std::min(vertex.program().outputs[output].type.slots(), kMostDistances); ++slot) {
    if ((enabled >> slot & 1) != 0) plan.row.push_back({output, slot});
  }
  return sizeOf(plan.row) - before;
}

}  // namespace

std::uint32_t computedOutput(const Executable& executable, ir::Output::Role role) {
  const std::uint32_t output = bytecode::findOutput(executable.program(), role);
  return output != ir::kNone && !executable.lowered().outputs[output].slots.empty() ? output : ir::kNone;
}

DrawPlan::DrawPlan(const Draw& source, Varyings kept)
    : draw(source),
      vertexProgram(source.vertex.executable),
      assembly(source.geometry),
      viewport(source.state, source.layout.size,
               source.fragment.executable.program().module->origin == ir::Origin::TopLeft),
      corners(cornersOf(source.geometry.topology)),
      positionOutput(computedOutput(source.vertex.executable, ir::Output::Role::Position)) {
  if (positionOutput == ir::kNone) throw std::logic_error("a draw's vertex stage must give a position");
  planVaryings(*this, kept);
  if (corners == 1 && planOutput(*this, ir::Output::Role::PointSize, 1) > 0) pointSizeColumn = sizeOf(row) - 1;
  distanceColumn = sizeOf(row);
  clipDistances = planOutput(*this, ir::Output::Role::ClipDistances, source.state.clipDistances);
  cullDistances = planOutput(*this, ir::Output::Role::CullDistances, 0xff);
}

}  // namespace fragstep::raster
