#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/bytecode/linker.h"
#include "interpreter/engine/machine/run.h"
#include "interpreter/pipeline/geometry.h"
#include "interpreter/pipeline/row_schedule.h"
#include "interpreter/pipeline/targets.h"
#include "interpreter/pipeline/tile.h"

namespace fragstep {

// Another executable may take a stage's place if its program has the same tables of inputs and outputs.
struct DrawStage {
  Executable executable;
  Bindings bindings;
};

// Everything that decides what a draw does, but for what its targets hold. docs/pipeline.md has the rules.
struct Draw {
  DrawStage vertex;
  DrawStage fragment;  // Lowered for outputsOfDraw. If its origin is at the top, row 0 lies at y = +1 in clip space.
  std::vector<bytecode::VaryingLink> varyings;
  Geometry geometry;
  DrawState state;
  TargetLayout layout;  // Of the targets that it is rendered into.
};

// For LoweringOptions::outputs. An output that was not asked for never reaches a target.
std::vector<std::uint32_t> outputsOfDraw(const bytecode::Program& fragment);

struct DrawHooks {
  // Each is called on the caller's thread, at most once for each worker. The observers must outlive the render.
  // An observer of vertices sees each vertex that the geometry names once for each instance.
  std::function<TileObserver*()> makeVertexObserver;
  // With such an observer, fragments that fail the depth or stencil test run too. The fragments of a pixel come in draw
  // order; within one Tile, the higher lane is the later fragment. No two observers get pixels of one tile of the
  // picture at once.
  std::function<TileObserver*()> makeFragmentObserver;
  // Called on the caller's thread, with the primitives of all instances.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress;
  RowHooks rows;              // A draw with no primitive reports no row.
  bool onlyVertices = false;  // Nothing is rasterised, and `targets` is not used.
  TileChoice runsTile;
  int quadSpacing = 1;  // Above 1, a preview: in each block of N by N quads, only the first is drawn.
};

// Renders on top of what `targets` hold, whose layout must be the draw's. Throws OutOfSteps, Cancelled, or InputError
// past a limit; the targets are then partly drawn. If `targets.colours` is empty, fragments are tested but not painted.
void renderDraw(const Draw& draw, const Targets& targets, const RunOptions& options, const DrawHooks& hooks = {});

}  // namespace fragstep
