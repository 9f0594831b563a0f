#pragma once

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include <cstddef>
#include <cstdint>

#include "core/frontends/spirv/reader/layout.h"

// The parts of NonSemantic.Shader.DebugInfo.100 that the importer uses.
namespace fragstep::spirv {

#define X(name) name = NonSemanticShaderDebugInfo100Debug##name
// clang-format off
enum class DebugOp : std::uint8_t {
  X(InfoNone), X(CompilationUnit), X(TypeBasic), X(TypePointer), X(TypeQualifier), X(TypeArray), X(TypeVector),
  X(Typedef), X(TypeComposite), X(TypeMember), X(TypeMatrix), X(GlobalVariable), X(Function), X(LexicalBlock),
  X(LexicalBlockDiscriminator), X(Scope), X(NoScope), X(InlinedAt), X(LocalVariable), X(Declare), X(Value),
  X(Operation), X(Expression), X(Source), X(SourceContinued), X(FunctionDefinition), X(Line), X(NoLine),
};
// clang-format on
#undef X

// A view of a debug instruction. Compilers' debug output has flaws, so a missing operand reads as 0 and is no error.
class DebugInstruction {
 public:
  DebugInstruction(const Layout& layout, const Instruction* instruction) : layout_(&layout) {
    if (instruction == nullptr || layout.setOf(*instruction) != InstructionSet::DebugInfo ||
        instruction->at(1) > UINT8_MAX)
      return;
    op = static_cast<DebugOp>(instruction->at(1));
    id = instruction->result;
    arguments = instruction->from(2);
  }

  Id operator[](std::size_t index) const { return index < arguments.size() ? arguments[index] : 0; }
  DebugInstruction follow(std::size_t index) const { return {*layout_, layout_->find((*this)[index])}; }
  Word number(std::size_t index) const { return layout_->literal((*this)[index]).value_or(0); }
  std::string name() const { return layout_->stringAsName((*this)[0]); }

  DebugOp op = DebugOp::InfoNone;
  Id id = 0;
  std::span<const Id> arguments;

 private:
  const Layout* layout_;
};

}  // namespace fragstep::spirv
