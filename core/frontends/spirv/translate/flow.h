#pragma once

#include <cstddef>
#include <vector>

#include "core/frontends/spirv/cfg/graph.h"
#include "core/frontends/spirv/reader/layout.h"

namespace fragstep::spirv {

// A function's blocks as a graph, in which each switch has become a chain of two-way branches.
struct Flow {
  struct Part {
    std::size_t block = 0;    // The first nodes are the blocks themselves, and a switch's further tests follow.
    std::vector<Word> cases;  // For a switch's test: the selector values that take the first edge.
  };
  cfg::Graph graph;
  std::vector<Part> parts;
};
Flow flowOf(const FunctionCode& code);  // Throws InputError.

// The labels that a terminator names, in order and with repeats.
std::vector<Id> targetsOf(const Instruction& terminator);

// The functions that the entry point reaches, callees before callers. Throws InputError for recursion.
std::vector<const FunctionCode*> reachedFunctions(const Layout& layout, const EntryPoint& entry);

}  // namespace fragstep::spirv
