#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "interpreter/analysis/common/subject.h"
#include "interpreter/engine/lowering/code_outline.h"

namespace fragstep {

// Turns the machine's faults into what a person reads: where, how bad, and in which words.
class FaultJudge {
 public:
  explicit FaultJudge(const CompiledStage& pass) : FaultJudge(pass, *pass.program) {}
  FaultJudge(const CompiledStage& pass, const bytecode::Program& program);  // Also for the program of the varyings.

  // A fault in a host's hidden text goes to the variable that it concerns, or else to the call that led there.
  Span spanOf(std::uint32_t pc) const;
  std::string problemOf(std::uint32_t pc, FaultKind kind, std::string_view problem) const;
  std::string worded(std::string_view advice) const;  // With the functions and types of the shader's language.
  // `words` are a fault's operands in one lane. Gives text such as "sqrt(-1.5)", or none.
  std::string valuesOf(std::uint32_t pc, FaultKind kind, std::span<const ir::Word> words) const;

  // What several faults may have in common, and then make one finding: the unset variable that they read, or the line
  // of a fault that shows only on other GPUs.
  struct Cause {
    FaultKind kind = FaultKind::Domain;
    ir::VariableId variable = ir::kNone;
    FileId file = kNoFile;
    int line = 0;

    auto operator<=>(const Cause&) const = default;
  };
  std::optional<Cause> causeOf(std::uint32_t pc, FaultKind kind) const;

  // The worst in any of the fault's lanes, and the lanes in which it is that bad.
  struct Verdict {
    Severity severity = Severity::Note;
    LaneMask lanes;
  };
  Verdict judge(const Fault& fault) const;

 private:
  const ir::Variable* variableAt(std::uint32_t pc) const;
  Span firstWriteOfOutput(std::uint32_t pc) const;
  Severity severityOfUnset(std::uint32_t pc) const;
  Verdict judgeUnderflow(const Fault& fault) const;
  Verdict judgeOperation(const Fault& fault, const Signature& signature) const;

  const bytecode::Program& program_;
  const SourceSet& sources_;
  lowering::CodeOutline outline_;
  bool onWebGl_;
};

}  // namespace fragstep
