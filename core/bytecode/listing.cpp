#include "core/bytecode/listing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>
#include <string_view>

#include "core/intrinsics/signature.h"
#include "core/ir/printer.h"
#include "core/source/utf8.h"

namespace fragstep::bytecode {
namespace {

constexpr std::size_t kListedItems = 16;
constexpr std::size_t kListedSourceBytes = 100;
constexpr int kListedNesting = 20;

std::string listNumbers(std::span<const std::uint32_t> numbers) {
  return fmt::format("[{}{}]", fmt::join(numbers.first(std::min(numbers.size(), kListedItems)), " "),
                     numbers.size() > kListedItems ? " ..." : "");
}

std::string listVariable(const Program& program, ir::VariableId id) {
  const ir::Variable& variable = program.variables.at(id);
  return variable.hidden ? fmt::format("{}%{}", variable.name, id) : variable.name;
}

// Names the innermost field or element that holds all the addressed slots. A dynamic index shows as "?".
std::string listAddress(const Program& program, const Address& address) {
  std::string path = listVariable(program, address.variable);
  if (address.components.empty()) return path;
  ir::Type type = program.variables[address.variable].type;
  const auto [lowest, highest] = std::ranges::minmax(address.components);
  std::uint32_t start = 0;
  std::uint32_t reach = address.dynamicReach;
  while (type.isStruct() || type.isArray() || type.isMatrix() || (type.isVector() && reach > 0)) {
    if (reach == 0 && type == address.type) break;
    const std::uint32_t first = address.offset + lowest - start;
    std::uint32_t index = 0;
    if (type.isStruct()) {
      while (index + 1 < type.fields().size() && type.fieldOffset(index + 1) <= first) ++index;
    }
    const ir::Type part = type.isStruct() ? type.fields()[index].type : type.element();
    if (!type.isStruct()) index = first / std::max(part.slots(), 1U);
    const std::uint32_t offset = type.isStruct() ? type.fieldOffset(index) : index * part.slots();
    if (first + highest - lowest >= offset + part.slots()) break;
    if (type.isStruct()) {
      path += "." + type.fields()[index].name;
    } else if (reach >= part.slots()) {
      path += "[?]";
      reach %= part.slots();
    } else {
      path += fmt::format("[{}]", index);
    }
    start += offset;
    type = part;
  }

  std::vector<std::uint32_t> slots = address.components;
  for (std::uint32_t& slot : slots) slot += address.offset - start;
  if (slots.size() == type.slots() && std::ranges::is_sorted(slots) &&
      std::ranges::adjacent_find(slots) == slots.end()) {
    return path;
  }
  if (!type.isVector()) return path + (reach > 0 ? " ?+" : " ") + listNumbers(slots);
  path += '.';
  for (const std::uint32_t slot : slots) path += "xyzw"[slot % 4];
  return path;
}

std::string listOperand(const Program& program, const Instruction& instruction) {
  const std::uint32_t index = instruction.index();
  const ir::Module& module = *program.module;
  switch (info(instruction.op).operand) {
    case OperandKind::None: return {};
    case OperandKind::Constant: {
      const std::span<const ir::Word> words = program.constants.at(index).words;
      return ir::printConstant(program.constants[index].type, words.first(std::min(words.size(), kListedItems)));
    }
    case OperandKind::Shuffle:
      return fmt::format("{} -> {}", program.shuffles.at(index).pops, listNumbers(program.shuffles.at(index).picks));
    case OperandKind::Address: return listAddress(program, program.addresses.at(index));
    case OperandKind::Subscript: {
      const Subscript& subscript = program.subscripts.at(index);
      if (!subscript.offsets.empty()) return listNumbers(subscript.offsets);
      return fmt::format("length {}, stride {}", subscript.length, subscript.stride);
    }
    case OperandKind::Signature: return describe(program.signatures.at(index));
    case OperandKind::Texture: return ir::printTextureOp(program.textureOps.at(index));
    case OperandKind::Input: return program.inputs.at(index).name;
    case OperandKind::Output: return program.outputs.at(index).name;
    case OperandKind::Report: return fmt::format("{:?}", program.reports.at(index).text);
    case OperandKind::Function: return module.functions.at(index).name;
    case OperandKind::Variable: return listVariable(program, index);
    case OperandKind::Count:
      return fmt::format("{}{}", instruction.op == Op::TraceScope && instruction.operand > 0 ? "+" : "",
                         instruction.operand);
    case OperandKind::Inlined: break;
  }
  return index == ir::kNone ? "none" : module.functions.at(module.inlinedCalls.at(index).function).name;
}

// A line too long to list, as in a minified shader, is shown from where the op's source begins.
std::string listSourceLine(const SourceSet& sources, Span span, int number) {
  Span line = sources.lineSpan(span.file, number);
  if (line.end - line.begin > 2 * kListedSourceBytes) line.begin = span.begin;
  std::string_view text = sources.text(line);
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  std::size_t length = std::min(text.size(), kListedSourceBytes);
  while (length > 0 && length < text.size() && continuesCharacter(text[length])) --length;
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(shown, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
  return length < text.size() ? shown + "..." : shown;
}

}  // namespace

std::string describeInstruction(const Program& program, std::uint32_t pc) {
  const Instruction& instruction = program.code.at(pc);
  const std::string operand = listOperand(program, instruction);
  return fmt::format("{}{}{}{}{}", info(instruction.op).mnemonic, operand.empty() ? "" : " ", operand,
                     instruction.relaxed ? " (mediump)" : "", instruction.unset ? " (unset)" : "");
}

std::vector<int> nestingOf(const Program& program) {
  std::vector<int> nesting;
  int open = 0;
  for (const Instruction& instruction : program.code) {
    const Op op = instruction.op;
    if (op == Op::Else || op == Op::EndIf || op == Op::EndLoop || op == Op::EndBlock) --open;
    nesting.push_back(std::max(open, 0));
    if (op == Op::If || op == Op::Else || op == Op::Loop || op == Op::Block) ++open;
  }
  return nesting;
}

std::string listing(const Program& program) {
  const SourceSet& sources = program.module->sources;
  std::map<std::uint32_t, const ir::Function*> functions;
  for (std::size_t id = 0; id < program.functionStarts.size(); ++id) {
    functions[program.functionStarts[id]] = &program.module->functions.at(id);
  }
  const std::vector<int> nesting = nestingOf(program);
  std::string text = "start:\n";
  Location shown;
  for (std::uint32_t pc = 0; pc < program.code.size(); ++pc) {
    if (const auto found = functions.find(pc); found != functions.end()) {
      const ir::Function& function = *found->second;
      text += fmt::format("\n{}:\n", function.declaration.empty() ? function.name : function.declaration);
      shown = {};
    }
    const std::string indent(2 * static_cast<std::size_t>(std::min(nesting[pc], kListedNesting)), ' ');
    const std::string row = fmt::format("{:>5}  {}{}", pc, indent, describeInstruction(program, pc));
    const Span span = program.code[pc].span;
    const Location location = sources.locate(span);
    const bool visible = location.file != kNoFile && !sources.file(location.file).hidden;
    if (!visible || (location.file == shown.file && location.line == shown.line)) {
      text += row + "\n";
      continue;
    }
    const MappedLine line = sources.placeOfLine(location.file, location.line).reported();
    const bool sameFile =
        shown.file != kNoFile && sources.placeOfLine(shown.file, shown.line).reported().file == line.file;
    const std::string file = sameFile ? "" : line.file + ":";
    text += fmt::format("{:<56} ; {}{}: {}\n", row, file, line.line, listSourceLine(sources, span, location.line));
    shown = location;
  }
  return text;
}

}  // namespace fragstep::bytecode
