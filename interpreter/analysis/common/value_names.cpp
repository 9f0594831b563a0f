#include "interpreter/analysis/common/value_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "core/intrinsics/wording.h"
#include "core/support/counted.h"
#include "interpreter/trace/value_text.h"

namespace fragstep {
namespace {

constexpr std::size_t kMostListedScalars = 16;
constexpr std::size_t kValueLength = 120;

// The smallest element or field that holds all of the slots from `first` to `last`.
ir::Leaf partAround(const ir::Type& whole, std::uint32_t first, std::uint32_t last) {
  for (ir::Leaf part{.type = whole};;) {
    ir::Leaf inner;
    if (part.type.isArray()) {
      const std::uint32_t stride = part.type.element().slots();
      const std::uint32_t index = (first - part.offset) / stride;
      inner = {fmt::format("[{}]", index), part.type.element(), index * stride};
    } else if (part.type.isStruct()) {
      for (std::size_t i = 0; i < part.type.fields().size() && part.offset + part.type.fieldOffset(i) <= first; ++i) {
        inner = {"." + part.type.fields()[i].name, part.type.fields()[i].type, part.type.fieldOffset(i)};
      }
    }
    if (inner.path.empty() || last >= part.offset + inner.offset + inner.type.slots()) return part;
    part = {part.path + inner.path, inner.type, part.offset + inner.offset};
  }
}

std::vector<ir::Type> textureOperandTypes(const ir::TextureOp& op) {
  const bool whole = op.kind == ir::TextureOp::Kind::Fetch || op.kind == ir::TextureOp::Kind::Size;
  const ir::Scalar scalar = whole ? ir::Scalar::Int : ir::Scalar::Float;
  std::vector<ir::Type> types{ir::Type(op.sampler)};
  if (op.coordinateSlots() > 0) types.push_back(ir::Type::vector(scalar, static_cast<int>(op.coordinateSlots())));
  const std::uint32_t others = op.operandSlots() - 1 - op.coordinateSlots() - (op.offset ? op.axes() : 0);
  types.insert(types.end(), others, ir::Type::scalar(scalar));
  if (op.offset) types.push_back(ir::Type::vector(ir::Scalar::Int, static_cast<int>(op.axes())));
  return types;
}

}  // namespace

std::string shownNameOf(const ir::Variable& variable) {
  const std::size_t close = variable.name.rfind(']');
  if (variable.storage != ir::Storage::Result || close == std::string::npos) return variable.name;
  return variable.name.substr(1, close - 1) + "()";
}

std::string leafName(const ir::Variable& variable, std::uint32_t slot) {
  return shownNameOf(variable) + partAround(variable.type, slot, slot).path;
}

NamedPart describePart(const ir::Variable& variable, std::span<const std::uint32_t> slots,
                       std::span<const ir::Word> words) {
  if (slots.empty()) return {shownNameOf(variable), "()"};
  const auto [first, last] = std::ranges::minmax(slots);
  const ir::Leaf part = partAround(variable.type, first, last);
  std::string name = shownNameOf(variable) + part.path;
  if (slots.size() == part.type.slots() &&
      std::ranges::adjacent_find(slots, std::ranges::greater_equal{}) == slots.end()) {
    return {name, formatValue(part.type, words, Radix::Decimal, kValueLength)};
  }
  const std::uint32_t rows = part.type.shape().rows;
  const bool inOneColumn = part.type.isNumeric() && (first - part.offset) / rows == (last - part.offset) / rows;
  if (inOneColumn && part.type.isMatrix()) name += fmt::format("[{}]", (first - part.offset) / rows);
  name += inOneColumn ? "." : " (part)";
  std::vector<ir::Scalar> scalars;
  for (const std::uint32_t slot : slots.first(std::min(slots.size(), kMostListedScalars))) {
    if (inOneColumn) name += "xyzw"[(slot - part.offset) % rows];
    scalars.push_back(scalarAt(variable.type, slot));
  }
  return {name, formatScalars(scalars, words)};
}

std::string formatScalars(std::span<const ir::Scalar> scalars, std::span<const ir::Word> words) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < std::min(words.size(), kMostListedScalars); ++i) {
    texts.push_back(formatScalar(scalars[i], words[i]));
  }
  if (words.size() > texts.size()) texts.emplace_back("...");
  return texts.size() == 1 ? texts.front() : fmt::format("({})", fmt::join(texts, ", "));
}

std::string formatFloats(std::span<const float> floats) {
  std::vector<ir::Word> words;
  for (const float value : floats) words.push_back(std::bit_cast<ir::Word>(value));
  return formatScalars(std::vector(words.size(), ir::Scalar::Float), words);
}

std::vector<ir::Type> operandTypesOf(const bytecode::Program& program, std::uint32_t pc) {
  using enum bytecode::Op;
  const bytecode::Instruction& instruction = program.code[pc];
  switch (instruction.op) {
    case Apply: return program.signatures[instruction.index()].operands;
    case Report: return program.reports[instruction.index()].operands;
    case Texture: return textureOperandTypes(program.textureOps[instruction.index()]);
    case Subscript:
      return {
          ir::Type::scalar(program.subscripts[instruction.index()].isUnsigned ? ir::Scalar::Uint : ir::Scalar::Int)};
    // A Load or a Store reports the value that is rounded to 16 bits.
    case Load:
    case Store: return {program.addresses[instruction.index()].type};
    default: return {};
  }
}

std::string describeOperation(const bytecode::Program& program, std::uint32_t pc, std::span<const ir::Word> operands) {
  std::vector<std::string> values;
  for (const ir::Type& type : operandTypesOf(program, pc)) {
    if (operands.size() < type.slots()) return {};
    if (!type.isOpaque())
      values.push_back(formatValue(type, operands.first(type.slots()), Radix::Decimal, kValueLength));
    operands = operands.subspan(type.slots());
  }
  using enum bytecode::Op;
  const bytecode::Instruction& instruction = program.code[pc];
  switch (instruction.op) {
    case Apply: return describeApplication(program.signatures[instruction.index()], values);
    case Subscript: {
      const std::uint32_t length = program.subscripts[instruction.index()].length;
      return fmt::format("index {} of {}", values[0], counted(length, "element"));
    }
    case Texture: return fmt::format("at {}", fmt::join(values, ", "));
    case Load:
    case Store: return values[0];
    default: return {};
  }
}

}  // namespace fragstep
