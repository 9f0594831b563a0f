#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/frontends/spirv/reader/binary.h"
#include "core/ir/module.h"

namespace fragstep::spirv {

struct BasicBlock {
  Id label = 0;
  std::span<const Instruction> body;  // After the label; the last is the terminator.
};

struct FunctionCode {
  const Instruction* head = nullptr;
  std::vector<const Instruction*> parameters;
  std::vector<BasicBlock> blocks;
};

struct EntryPoint {
  const Instruction* instruction = nullptr;
  std::string name;
  Id function = 0;
  std::span<const Id> variables;
};

enum class InstructionSet : std::uint8_t { None, Glsl, DebugInfo, Printf, Ignored, Unknown };

// What a module declares, by id. Only what translation needs is checked: compilers' debug output often fails spirv-val.
class Layout : public Binary {
 public:
  explicit Layout(std::string_view bytes);  // Throws InputError.

  const Instruction* find(Id id) const;
  const Instruction& definition(Id id, const Instruction& user) const;  // Blames `user` for an undefined id.
  const FunctionCode& function(Id id, const Instruction& user) const;
  const std::map<Id, FunctionCode>& functions() const { return functions_; }
  std::span<const Instruction> globals() const { return globals_; }  // All before the first function.

  std::string name(Id id) const;  // Empty without an OpName.
  std::string memberName(Id structure, Word member) const;
  std::string stringAsName(Id id) const;
  std::string string(Id id) const;                                          // Of an OpString; else empty.
  std::optional<Word> literal(Id id) const;                                 // Of a scalar OpConstant or OpConstantNull.
  std::optional<Word> decoration(Id id, spv::Decoration decoration) const;  // The first operand, or 0.
  std::optional<Word> memberDecoration(Id structure, Word member, spv::Decoration decoration) const;
  std::string semantic(Id id) const;                           // As HLSL wrote it, if the module says.
  InstructionSet setOf(const Instruction& instruction) const;  // None for a core instruction.
  bool isAnnotation(const Instruction& instruction) const;     // Has no effect on the result.

  // The stage's entry point called `name`; if that is empty, "main" or else the first. Throws InputError.
  EntryPoint entryPoint(ir::Stage stage, std::string_view name) const;
  bool hasStage(ir::Stage stage) const;
  bool hasMode(const EntryPoint& entry, spv::ExecutionMode mode) const;

 private:
  void readGlobal(const Instruction& instruction);
  std::size_t readFunction(std::size_t index);

  std::span<const Instruction> globals_;
  std::unordered_map<Id, const Instruction*> definitions_;
  std::map<Id, FunctionCode> functions_;
  std::unordered_map<Id, std::string> names_;
  std::map<std::pair<Id, Word>, std::string> memberNames_;
  std::map<std::pair<Id, spv::Decoration>, Word> decorations_;
  std::map<std::tuple<Id, Word, spv::Decoration>, Word> memberDecorations_;
  std::unordered_map<Id, std::string> semantics_;
  std::unordered_map<Id, InstructionSet> sets_;
};

// Valid UTF-8 on one line, within the limit of a name's length.
std::string printableName(std::string_view bytes);

// Throws an InputError that names the first capability which cannot be run.
void checkCapabilities(const Layout& layout);

}  // namespace fragstep::spirv
