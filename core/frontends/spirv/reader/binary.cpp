#include "core/frontends/spirv/reader/binary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "core/frontends/spirv/reader/names.h"
#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep::spirv {
namespace {

constexpr std::size_t kHeaderWords = 5;
constexpr Word kNewestMinorVersion = 6;

// In words. glslang 12 writes a source of any size into a single OpString, whose 16-bit word count then wraps. The
// string's end gives the real length, which is believed only if its low bits are the word count.
std::size_t lengthOfInstruction(std::span<const Word> rest) {
  const std::size_t counted = rest[0] >> spv::WordCountShift;
  if (static_cast<Op>(rest[0] & spv::OpCodeMask) != Op::OpString || rest.size() < 3) return counted;
  const auto last = std::find_if(rest.begin() + 2, rest.end(), [](Word word) { return word >> 24 == 0; });
  const auto real = static_cast<std::size_t>(last - rest.begin()) + 1;
  return last != rest.end() && static_cast<std::uint16_t>(real) == counted ? real : counted;
}

}  // namespace

void failAtWord(std::size_t offset, std::string_view problem) {
  throw InputError("", fmt::format("at word {}: {}", offset, problem));
}

void Instruction::fail(std::string_view problem) const {
  const std::string name = nameIn(kOpNames, static_cast<Word>(op));
  throw InputError(
      "", fmt::format("at word {} ({}{}): {}", offset, name.starts_with("Op") ? "" : "opcode ", name, problem));
}

Word Instruction::at(std::size_t index) const {
  if (index >= operands.size()) fail("an operand is missing");
  return operands[index];
}

std::span<const Word> Instruction::from(std::size_t index) const {
  if (index > operands.size()) fail("an operand is missing");
  return operands.subspan(index);
}

std::string Instruction::text(std::size_t index) const {
  std::string bytes;
  for (const Word word : from(index)) {
    for (int shift = 0; shift < 32; shift += 8) {
      const auto byte = static_cast<char>(word >> shift);
      if (byte == '\0') return bytes;
      bytes += byte;
    }
  }
  fail("a string has no end");
}

std::span<const Word> Instruction::afterText(std::size_t index) const {
  return from(index + text(index).size() / 4 + 1);
}

bool Instruction::isLiteral(std::size_t index) const {
  using enum Op;
  // clang-format off
  switch (op) {
    case OpTypeInt: case OpTypeFloat: case OpConstant: case OpSpecConstant: return true;
    case OpTypePointer: case OpVariable: case OpFunction: case OpSpecConstantOp: return index == 0;
    case OpTypeVector: case OpTypeMatrix: case OpTypeImage: case OpLoad: case OpCompositeExtract: case OpLine:
    case OpSelectionMerge: case OpArrayLength:
      return index >= 1;
    case OpStore: case OpCopyMemory: case OpCompositeInsert: case OpVectorShuffle: case OpLoopMerge: return index >= 2;
    case OpBranchConditional: return index >= 3;
    case OpSwitch: return index >= 2 && index % 2 == 0;
    case OpExtInst: return index == 1;
    case OpImageSampleImplicitLod: case OpImageSampleExplicitLod: case OpImageSampleProjImplicitLod:
    case OpImageSampleProjExplicitLod: case OpImageFetch: case OpImageRead: case OpImageSparseSampleImplicitLod:
    case OpImageSparseSampleExplicitLod: case OpImageSparseFetch: case OpImageSparseRead:
      return index == 2;
    case OpImageSampleDrefImplicitLod: case OpImageSampleDrefExplicitLod: case OpImageSampleProjDrefImplicitLod:
    case OpImageSampleProjDrefExplicitLod: case OpImageGather: case OpImageDrefGather:
    case OpImageSparseSampleDrefImplicitLod: case OpImageSparseSampleDrefExplicitLod: case OpImageSparseGather:
    case OpImageSparseDrefGather:
      return index == 3;
    default: return false;
  }
  // clang-format on
}

bool Instruction::isTerminator() const {
  using enum Op;
  return op == OpBranch || op == OpBranchConditional || op == OpSwitch || op == OpReturn || op == OpReturnValue ||
         op == OpKill || op == OpTerminateInvocation || op == OpUnreachable;
}

void Binary::readWords(std::string_view bytes) {
  if (bytes.size() > limits::kSpirvBytes) {
    throw InputError("",
                     fmt::format("the module is past the limit of {} MiB", limits::kSpirvBytes / limits::kMebibyte));
  }
  words_.resize(bytes.size() / sizeof(Word));
  if (!words_.empty()) std::memcpy(words_.data(), bytes.data(), words_.size() * sizeof(Word));
  if (!words_.empty() && words_[0] == __builtin_bswap32(spv::MagicNumber)) {
    for (Word& word : words_) word = __builtin_bswap32(word);
  }
  if (words_.empty() || words_[0] != spv::MagicNumber) failAtWord(0, "this is not a SPIR-V module");
  if (words_.size() < kHeaderWords) failAtWord(words_.size(), "the file ends inside its header");
  if (bytes.size() % sizeof(Word) != 0) failAtWord(words_.size(), "the file ends inside a word");
  const Word major = words_[1] >> 16;
  const Word minor = (words_[1] >> 8) & 0xff;
  if (major != 1 || minor > kNewestMinorVersion) {
    failAtWord(1, fmt::format("SPIR-V {}.{} is not supported; 1.0 to 1.{} are", major, minor, kNewestMinorVersion));
  }
}

Binary::Binary(std::string_view bytes) {
  readWords(bytes);
  const Word bound = words_[3];
  for (std::size_t offset = kHeaderWords; offset < words_.size();) {
    Instruction instruction{.op = static_cast<Op>(words_[offset] & spv::OpCodeMask),
                            .offset = static_cast<Word>(offset)};
    const std::size_t length = lengthOfInstruction(std::span(words_).subspan(offset));
    if (length == 0) instruction.fail("the instruction has a length of zero");
    if (length > words_.size() - offset) instruction.fail("the file ends inside the instruction");
    if (instructions_.size() == limits::kSpirvInstructions) {
      instruction.fail(fmt::format("the module is past the limit of {} instructions", limits::kSpirvInstructions));
    }
    instruction.operands = std::span(words_).subspan(offset + 1, length - 1);
    const auto takeId = [&] {
      const Id id = instruction.at(0);
      if (id == 0 || id >= bound)
        instruction.fail(fmt::format("the id {} is outside the module's bound of {}", id, bound));
      instruction.operands = instruction.from(1);
      return id;
    };
    bool hasResult = false;
    bool hasType = false;
    spv::HasResultAndType(instruction.op, &hasResult, &hasType);
    if (hasType) instruction.type = takeId();
    if (hasResult) instruction.result = takeId();
    instructions_.push_back(instruction);
    offset += length;
  }
}

}  // namespace fragstep::spirv
