#pragma once

#include <cstddef>
#include <vector>

#include "core/frontends/spirv/cfg/graph.h"
#include "core/frontends/spirv/reader/layout.h"

namespace fragstep::spirv {

// A function's blocks as a graph, in which each switch has become a ladder of two-way branches.
struct Flow {
  struct Part {
    std::size_t block = 0;    // The first nodes are the blocks themselves, and further rungs follow them.
    std::vector<Word> cases;  // Of a rung: the selectors that take its first edge.
  };
  cfg::Graph graph;
  std::vector<Part> parts;
};
Flow flowOf(const FunctionCode& code);  // Throws InputError.

// The labels that a terminator names, in order and with repeats.
std::vector<Id> targetsOf(const Instruction& terminator);

// The functions that the entry point reaches, each after those that it calls. Throws InputError for recursion.
std::vector<const FunctionCode*> reachedFunctions(const Layout& layout, const EntryPoint& entry);

}  // namespace fragstep::spirv
