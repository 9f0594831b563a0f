#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "core/frontends/spirv/cfg/graph.h"

// The steps from a graph to nested blocks, loops, selections and jumps.
namespace fragstep::cfg {

// Where a jump leads: forwards to a node, or back to a loop's header.
struct Target {
  NodeId node = kNoNode;
  bool back = false;

  auto operator<=>(const Target&) const = default;
};

struct Item;
using Items = std::vector<Item>;

struct Item {
  enum class Kind : std::uint8_t {
    Code,   // The instructions of `node`. A node with no successors leaves the function.
    If,     // On the condition of `node`: `body` or `other`.
    Loop,   // Repeats `body`, which starts with the header `node`. The loop's exit leads to `target`.
    Block,  // A synthetic loop that runs `body` once, so that a Break can reach `target`.
    Jump,   // To `target`, over any number of levels.

    // The last step replaces each Jump with the following kinds.
    Break,       // Leaves the innermost Loop or Block.
    Continue,    // Starts the innermost Loop again.
    SetPending,  // Records that the lane is jumping to `target`; with no target, clears the record.
    IfPending,   // Runs `body` if the lane is jumping to `target`; with no target, if any jump is pending.
  };

  Kind kind = Kind::Code;
  NodeId node = kNoNode;
  Target target;
  Items body;
  Items other;
};

// Places each node once, with a Block in front of each that several paths reach or that follows a loop. Every path
// ends in a Jump or leaves the function. Throws FlowError past the limit of nesting.
Items nest(const Graph& graph, const Dominance& dominance, const Loops& loops);

// Drops the jumps that falling through would make, and then the Blocks that nothing leaves.
void cleanUp(Items& items);

// Makes each Jump a Break or a Continue. A Jump over several levels is passed on from level to level.
void addTrampolines(Items& items);

// All of the above.
Items structurize(const Graph& graph, const Dominance& dominance);

// On one line, such as "0 loop { 1 if { break } 2 } 3".
std::string describe(const Items& items);

}  // namespace fragstep::cfg
