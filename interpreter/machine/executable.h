#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "core/bytecode/bytecode.h"

namespace fragstep {

// None of these changes a result by a bit.
struct Optimisations {
  bool inlining = true;
  bool folding = true;         // Constants, identities and branches on constants.
  bool commonValues = true;    // The same operation on the same operands runs once.
  bool hoisting = true;        // What depends only on uniforms runs once a frame.
  bool uniformScalars = true;  // What is the same in all lanes, such as a loop counter, stays a scalar.
  bool flattening = true;      // Short branches become selects.
  bool fusion = true;          // Common pairs of operations share a kernel.
  bool slotReuse = true;

  static Optimisations none() { return {false, false, false, false, false, false, false, false}; }
};

struct LoweringOptions {
  // Picks the ops that the run's Observer is told about, by their index in the code.
  std::function<bool(std::uint32_t pc)> observes;
  bool findFaults = false;
  bool mediump16 = false;
  Optimisations optimisations;
};

struct LoweredProgram;

// Bytecode made ready to run, for any uniforms, size and SIMD target. Immutable and cheap to copy.
class Executable {
 public:
  // Throws InputError where the program is past a limit.
  explicit Executable(std::shared_ptr<const bytecode::Program> program, const LoweringOptions& options = {});

  const bytecode::Program& program() const { return *program_; }
  const LoweredProgram& lowered() const { return *lowered_; }

 private:
  std::shared_ptr<const bytecode::Program> program_;
  std::shared_ptr<const LoweredProgram> lowered_;
};

}  // namespace fragstep
