#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <string_view>
#include <vector>

#include "interpreter/engine/pixels/invocation.h"
#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/scene/player.h"
#include "interpreter/trace/replay/named_value.h"

namespace fragstep {

// A varying at the corners of a primitive, and in one of that primitive's fragments.
struct InterpolatedVarying {
  ir::Interpolation interpolation = ir::Interpolation::Smooth;
  NamedValue value;  // Its `part` is the fragment shader's.
  std::vector<NamedValue> atCorners;
};

// Where a fragment comes from: the one to three corners of its primitive, and how much each counts.
struct FragmentCorners {
  Invocation fragment;
  FragmentInfo info;
  std::vector<InterpolatedVarying> varyings;  // Those that the vertex shader feeds.
  Wireframe outline;                          // Of the primitive.
  bool firstProvokes = false;                 // As in Geometry.
  std::string_view clipSpaceRemark;           // For the corners' positions.

  std::size_t size() const { return info.primitive.corners.size(); }
  Invocation vertexAt(std::size_t corner) const;
  float weightOf(std::size_t corner, ir::Interpolation interpolation = ir::Interpolation::Smooth) const;
  std::size_t heaviest(ir::Interpolation interpolation = ir::Interpolation::Smooth) const;
};

// `fragment` must be of a draw with a vertex stage. Absent unless its primitive covers its pixel.
std::optional<FragmentCorners> cornersOfFragment(const Player& player, PassRun inFrame, const Invocation& fragment,
                                                 const PlayOptions& options);

// What feeds a slot of the fragment program's input table; null if nothing does.
const bytecode::VaryingLink* linkOfSlot(const CompiledPass& pass, std::uint32_t inputSlot);
// Likewise for the first slot of a part of one of the fragment shader's variables.
const bytecode::VaryingLink* linkOfPart(const CompiledPass& pass, const VariablePart& part);
// The vertex shader's variable behind a varying, if the output is a variable or a member of one.
std::optional<VariablePart> partFeeding(const CompiledPass& pass, const VariablePart& varying);

std::string_view nameOf(ir::Interpolation interpolation);  // As GLSL spells it.

}  // namespace fragstep
