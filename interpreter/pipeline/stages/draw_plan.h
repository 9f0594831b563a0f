#pragma once

#include <cstdint>
#include <vector>

#include "interpreter/engine/machine/lane_machine.h"
#include "interpreter/pipeline/draw.h"
#include "interpreter/pipeline/stages/assembly.h"
#include "interpreter/pipeline/stages/viewport.h"

namespace fragstep::raster {

inline constexpr std::uint32_t kMostDistances = 8;

enum class Varyings : std::uint8_t { None, ThoseRead, All };

// What the workers of a draw share. Each shaded vertex has a row of words: the varyings, and then the outputs that the
// pipeline itself reads.
struct DrawPlan {
  struct OutputSlot {
    std::uint32_t output = 0;
    std::uint32_t slot = 0;
  };

  DrawPlan(const Draw& source, Varyings kept);

  const Draw& draw;
  BoundProgram vertexProgram;
  Assembly assembly;
  Viewport viewport;
  std::uint32_t corners;         // Of each primitive.
  std::uint32_t positionOutput;  // An index into the vertex program's outputs.

  std::vector<OutputSlot> row;
  std::vector<std::uint32_t> varyingSlots;  // By column: the slot in the fragment's input table.
  std::uint32_t smoothEnd = 0;              // The smooth varyings come first, then the noperspective, then the flat.
  std::uint32_t linearEnd = 0;
  std::uint32_t pointSizeColumn = ir::kNone;
  std::uint32_t distanceColumn = 0;  // The clip distances, then the cull distances.
  std::uint32_t clipDistances = 0;
  std::uint32_t cullDistances = 0;
};

// The first output that has the role, if the executable computes it; else ir::kNone.
std::uint32_t computedOutput(const Executable& executable, ir::Output::Role role);

}  // namespace fragstep::raster
