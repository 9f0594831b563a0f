#include "core/frontends/spirv/reader/listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <unordered_set>

#include "core/frontends/spirv/reader/names.h"
#include "core/support/limits.h"

namespace fragstep::spirv {
namespace {

constexpr std::size_t kListedNameBytes = 40;
constexpr std::size_t kListedOperands = 32;

std::string asIdentifier(std::string name) {
  name.resize(std::min({name.find('('), name.size(), kListedNameBytes}));
  std::ranges::replace_if(name, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  name.erase(0, name.find_first_not_of("_0123456789"));
  return name;
}

std::string scalarTypeName(const Instruction* type) {
  if (type == nullptr) return {};
  if (type->op == Op::OpTypeVoid) return "void";
  if (type->op == Op::OpTypeBool) return "bool";
  if (type->op == Op::OpTypeFloat) return "float";
  if (type->op == Op::OpTypeInt) return type->at(1) != 0 ? "int" : "uint";
  return {};
}

std::string spellNumber(const Layout& layout, Id type, Word word) {
  const std::string name = scalarTypeName(layout.find(type));
  if (name == "float") return fmt::format("{}", std::bit_cast<float>(word));
  return name == "int" ? std::to_string(static_cast<std::int32_t>(word)) : std::to_string(word);
}

}  // namespace

Listing::Listing(const Layout& layout) : layout_(layout), lines_(layout.instructions().size()) {
  chooseNames();
  int line = 0;
  bool inBlock = false;
  for (const Instruction& instruction : layout.instructions()) {
    const bool global = layout.indexOf(instruction) < layout.globals().size();
    const bool spelledInPlace =
        instruction.op == Op::OpConstant || instruction.op == Op::OpString || instruction.op == Op::OpExtInstImport;
    if (layout.isAnnotation(instruction) || (global && (instruction.result == 0 || spelledInPlace))) continue;
    if (instruction.op == Op::OpFunction) {
      text_ += '\n';
      ++line;
    }
    text_ += (inBlock ? "  " : "") + format(instruction) + '\n';
    if (text_.size() > limits::kSpirvBytes) {
      instruction.fail(
          fmt::format("the module's listing is past the limit of {} MiB", limits::kSpirvBytes / limits::kMebibyte));
    }
    lines_[layout.indexOf(instruction)] = ++line;
    inBlock = (inBlock || instruction.op == Op::OpLabel) && !instruction.isTerminator();
  }
}

void Listing::chooseNames() {
  std::unordered_set<std::string> taken;
  for (const Instruction& instruction : layout_.instructions()) {
    if (instruction.result == 0) continue;
    std::string name = asIdentifier(layout_.name(instruction.result));
    if (name.empty()) name = scalarTypeName(&instruction);
    if (name.empty() && instruction.op == Op::OpTypeVector)
      name = fmt::format("v{}{}", instruction.at(1), scalarTypeName(layout_.find(instruction.at(0))));
    if (name.empty() && instruction.op == Op::OpTypePointer && names_.contains(instruction.at(1))) {
      name = asIdentifier(
          fmt::format("ptr_{}_{}", nameIn(kStorageClassNames, instruction.at(0)), names_[instruction.at(1)]));
    }
    if (name.empty()) continue;
    if (taken.contains(name)) name += fmt::format("_{}", instruction.result);
    if (taken.insert(name).second) names_[instruction.result] = std::move(name);
  }
}

std::string Listing::variableName(Id id) const {
  const auto found = names_.find(id);
  return found == names_.end() ? fmt::format("_{}", id) : found->second;
}

std::string Listing::spell(Id id) const {
  const Instruction* definition = layout_.find(id);
  if (definition != nullptr && definition->op == Op::OpConstant)
    return spellNumber(layout_, definition->type, definition->at(0));
  const auto found = names_.find(id);
  return "%" + (found == names_.end() ? std::to_string(id) : found->second);
}

std::string Listing::spellLiteral(const Instruction& instruction, std::size_t index) const {
  const Word word = instruction.at(index);
  switch (instruction.op) {
    case Op::OpTypePointer:
    case Op::OpVariable: return nameIn(kStorageClassNames, word);
    case Op::OpSpecConstantOp: return nameIn(kOpNames, word);
    case Op::OpSpecConstant: return spellNumber(layout_, instruction.type, word);
    default:
      return layout_.setOf(instruction) == InstructionSet::Glsl ? nameIn(kGLSLstd450Names, word) : std::to_string(word);
  }
}

std::string Listing::format(const Instruction& instruction) const {
  std::string line = instruction.result != 0 ? spell(instruction.result) + " = " : "";
  line += nameIn(kOpNames, static_cast<Word>(instruction.op));
  if (instruction.type != 0) line += ' ' + spell(instruction.type);
  const std::size_t first = instruction.op == Op::OpExtInst ? 1 : 0;
  for (std::size_t index = first; index < std::min(instruction.operands.size(), kListedOperands); ++index) {
    line += ' ' + (instruction.isLiteral(index) ? spellLiteral(instruction, index) : spell(instruction.at(index)));
  }
  return instruction.operands.size() > kListedOperands ? line + " ..." : line;
}

}  // namespace fragstep::spirv
