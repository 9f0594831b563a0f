#pragma once

#include <memory>

#include "core/bytecode/bytecode.h"
#include "interpreter/engine/lowering/options.h"

namespace fragstep {

struct LoweredProgram;
class BoundCode;
class StepAudit;

// Bytecode made ready to run, for any uniforms, size and SIMD target. Immutable and cheap to copy.
class Executable {
 public:
  // Throws InputError where the program is past a limit.
  explicit Executable(std::shared_ptr<const bytecode::Program> program, const LoweringOptions& options = {});

  const bytecode::Program& program() const { return *program_; }
  const std::shared_ptr<const bytecode::Program>& sharedProgram() const { return program_; }
  const LoweredProgram& lowered() const { return *lowered_; }
  std::shared_ptr<const BoundCode> boundCode() const;
  const StepAudit& audit() const { return *audit_; }

 private:
  std::shared_ptr<const bytecode::Program> program_;
  std::shared_ptr<const LoweredProgram> lowered_;
  std::shared_ptr<const BoundCode> boundCode_;
  std::shared_ptr<const StepAudit> audit_;
};

}  // namespace fragstep
