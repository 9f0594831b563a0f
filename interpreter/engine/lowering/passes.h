#pragma once

#include <cstdint>
#include <vector>

#include "interpreter/engine/lowering/graph.h"
#include "interpreter/engine/lowering/lowered_program.h"
#include "interpreter/engine/lowering/options.h"

// The steps from bytecode to slot ops, in the order that they run.
namespace fragstep::lowering {

Graph buildGraph(const bytecode::Program& program, const LoweringOptions& options);

void removeDeadStores(Graph& graph);
void removeDeadValues(Graph& graph);

// Sets Node::varying. Without `keepScalars`, everything that is not invariant varies.
void findVaryingValues(Graph& graph, bool keepScalars);

void fuseOperations(Graph& graph);

// Registers are slots for varying values and scalars for the others; invariant values get none.
struct Allocation {
  std::vector<std::uint32_t> registers;  // By node.
  std::vector<NodeId> presets;  // By phi: a value that is copied in at Label::opening, so that jumps need not move it.
  std::vector<NodeId> neededUntil;  // By node: the last node that may read its register before that is given away.
  std::uint32_t slots = 0;
  std::uint32_t scalars = 0;
};
Allocation allocateRegisters(const Graph& graph, bool reuse);

// Leaves labels, and not op indices, in the jumps.
LoweredProgram emitSlotOps(Graph graph, const Allocation& allocation, const bytecode::Program& source);

// Drops needless jumps, and tells each remaining jump where to go on when no lane is left running.
void linkJumps(LoweredProgram& program);

}  // namespace fragstep::lowering
