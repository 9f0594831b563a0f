#include "core/frontends/spirv/translate/pointer_uses.h"

#include <spirv/unified1/GLSL.std.450.h>

#include "core/support/limits.h"

namespace fragstep::spirv {

bool isArgumentTemporary(std::string_view name) { return name == "param" || name.starts_with("param.var."); }

bool isCompilerTemporary(std::string_view name) {
  return name.empty() || isArgumentTemporary(name) || name == "indexable" || name == "arg" || name == "flattenTemp" ||
         name == "scalarCopy" || name.starts_with('@') || name.starts_with("temp.var.");
}

PointerUses::PointerUses(const Layout& layout, std::span<const FunctionCode* const> calleesFirst) : layout_(layout) {
  for (const FunctionCode* code : calleesFirst) {
    for (const BasicBlock& block : code->blocks) {
      for (const Instruction& instruction : block.body) note(instruction);
    }
  }
}

Id PointerUses::rootOf(Id pointer) const {
  for (int depth = 0;; ++depth) {
    const Instruction* link = layout_.find(pointer);
    if (link == nullptr ||
        (link->op != Op::OpAccessChain && link->op != Op::OpInBoundsAccessChain && link->op != Op::OpCopyObject)) {
      return pointer;
    }
    if (depth == limits::kNesting) link->fail("the chain refers to itself, or is past the limit of nesting");
    pointer = link->at(0);
  }
}

void PointerUses::note(const Instruction& instruction) {
  const auto usesOf = [&](std::size_t index) -> Uses& { return uses_[rootOf(instruction.at(index))]; };
  if (instruction.op == Op::OpVariable && instruction.operands.size() > 1) uses_[instruction.result].stored = true;
  if (instruction.op == Op::OpLoad) usesOf(0).loaded = true;
  if (instruction.op == Op::OpStore || instruction.op == Op::OpCopyMemory) usesOf(0).stored = true;
  if (instruction.op == Op::OpCopyMemory) usesOf(1).loaded = true;
  if (layout_.setOf(instruction) == InstructionSet::Glsl &&
      (instruction.at(1) == GLSLstd450Modf || instruction.at(1) == GLSLstd450Frexp)) {
    usesOf(3).stored = true;
  }
  if (instruction.op != Op::OpFunctionCall) return;
  const FunctionCode& callee = layout_.function(instruction.at(0), instruction);
  if (instruction.operands.size() != callee.parameters.size() + 1)
    instruction.fail("the call has the wrong number of arguments");
  for (std::size_t index = 0; index < callee.parameters.size(); ++index) {
    const Id parameter = callee.parameters[index]->result;
    uses_[parameter].arguments.push_back(rootOf(instruction.at(index + 1)));
    Uses& argument = usesOf(index + 1);
    ++argument.calls;
    argument.writtenByCallee |= isWritten(parameter);
  }
}

bool PointerUses::isWritten(Id root) const {
  const auto found = uses_.find(root);
  return found != uses_.end() && (found->second.stored || found->second.writtenByCallee);
}

ir::Direction PointerUses::directionOf(Id parameter) const {
  if (!isWritten(parameter)) return ir::Direction::In;
  bool copiesIn = false;
  bool copiesOut = false;
  for (const Id root : uses_.at(parameter).arguments) {
    const Uses& argument = uses_.at(root);
    const Instruction* definition = layout_.find(root);
    const bool temporary = definition != nullptr && definition->op == Op::OpVariable && argument.calls == 1 &&
                           definition->at(0) == static_cast<Word>(spv::StorageClass::Function) &&
                           isArgumentTemporary(layout_.name(root));
    copiesIn |= !temporary || argument.stored;
    copiesOut |= !temporary || argument.loaded;
  }
  if (!copiesIn) return ir::Direction::Out;
  return copiesOut ? ir::Direction::InOut : ir::Direction::In;
}

}  // namespace fragstep::spirv
