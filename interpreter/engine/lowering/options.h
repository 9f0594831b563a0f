#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/bytecode/bytecode.h"
#include "interpreter/engine/lowering/behaviours.h"

namespace fragstep {

// No optimisation changes a bit of any result.
struct Optimisations {
  bool inlining = true;
  bool folding = true;         // Constants, identities and branches on constants.
  bool commonValues = true;    // The same operation on the same operands runs once.
  bool hoisting = true;        // What depends only on uniforms runs once a frame.
  bool uniformScalars = true;  // What is the same in all lanes, such as a loop counter, stays a scalar.
  bool flattening = true;      // Short branches become selects.
  bool fusion = true;          // Common pairs of operations share a kernel.
  bool slotReuse = true;
  bool forwarding = true;  // An array's elements at constant indices stay out of memory between two branches.

  static Optimisations none() { return {false, false, false, false, false, false, false, false, false}; }
};

struct LoweringOptions {
  // Picks the ops that the run's Observer is told about, by their index in the code.
  std::function<bool(std::uint32_t pc)> observes;
  // Picks ops of which the Observer hears only how often they ran, which is far cheaper. It gives a tally's number, or
  // kNone. `callers` ends with the op's function, and starts with kNone or with a function that is not inlined.
  std::function<std::uint32_t(std::uint32_t pc, std::span<const ir::FunctionId> callers)> counts;
  bool findFaults = false;
  bool mediump16 = false;
  std::vector<std::uint32_t> nudgedOps;  // Ops whose float results each move on to the next float, as an experiment.
  Behaviours behaviours;
  Optimisations optimisations;
  // Indices into Program::outputs. By default a fragment gives the picture's colour, and a vertex every output.
  std::optional<std::vector<std::uint32_t>> outputs;
  // By input slot: the word that every lane of every run will be given, if that is known. Such a word is folded in.
  std::vector<std::optional<ir::Word>> constantInputs;
  // If the program is a shader with additions, such as a probe's: the shader itself, whose steps the budget counts.
  std::shared_ptr<const bytecode::Program> unedited;
};

namespace lowering {
inline bool runsInSixteenBits(const bytecode::Program& program, std::uint32_t pc, const LoweringOptions& options) {
  return options.mediump16 && program.code[pc].relaxed;
}
}  // namespace lowering

}  // namespace fragstep
