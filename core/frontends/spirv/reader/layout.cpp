#include "core/frontends/spirv/reader/layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/frontends/spirv/reader/names.h"
#include "core/source/encoding.h"
#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep::spirv {
namespace {

// Only non-semantic sets may use OpExtInstWithForwardRefsKHR, which older headers lack.
constexpr Op kExtInstWithForwardRefs = static_cast<Op>(4433);

constexpr std::array kUsedDecorations{
    spv::Decoration::BuiltIn, spv::Decoration::Location,         spv::Decoration::Index,
    spv::Decoration::SpecId,  spv::Decoration::RelaxedPrecision, spv::Decoration::Component,
    spv::Decoration::Flat,    spv::Decoration::NoPerspective};

InstructionSet setNamed(std::string_view name) {
  if (name == "GLSL.std.450") return InstructionSet::Glsl;
  // Later versions only add to version 100.
  if (name.starts_with("NonSemantic.Shader.DebugInfo.")) return InstructionSet::DebugInfo;
  if (name == "NonSemantic.DebugPrintf") return InstructionSet::Printf;
  const bool ignored = name.starts_with("NonSemantic.") || name == "OpenCL.DebugInfo.100" || name == "DebugInfo";
  return ignored ? InstructionSet::Ignored : InstructionSet::Unknown;
}

bool startsStage(const Instruction& instruction, ir::Stage stage) {
  const auto model = stage == ir::Stage::Vertex ? spv::ExecutionModel::Vertex : spv::ExecutionModel::Fragment;
  return instruction.op == Op::OpEntryPoint && instruction.at(0) == static_cast<Word>(model);
}

}  // namespace

std::string printableName(std::string_view bytes) {
  std::string name = decodeText(bytes.substr(0, limits::kSpirvNameBytes)).text;
  std::ranges::replace_if(name, [](unsigned char byte) { return byte < ' '; }, '_');
  return name;
}

Layout::Layout(std::string_view bytes) : Binary(bytes) {
  const std::span<const Instruction> all = instructions();
  for (const Instruction& instruction : all) {
    if (instruction.result != 0 && !definitions_.emplace(instruction.result, &instruction).second) {
      instruction.fail(fmt::format("%{} is defined twice", instruction.result));
    }
  }
  globals_ = {all.begin(), std::ranges::find(all, Op::OpFunction, &Instruction::op)};
  for (const Instruction& instruction : globals_) readGlobal(instruction);
  for (std::size_t index = globals_.size(); index < all.size(); ++index) {
    if (all[index].op == Op::OpFunction) {
      index = readFunction(index);
    } else if (!isAnnotation(all[index])) {
      all[index].fail("the instruction stands between functions");
    }
  }
}

void Layout::readGlobal(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::OpName: names_[instruction.at(0)] = printableName(instruction.text(1)); break;
    case Op::OpMemberName:
      memberNames_[{instruction.at(0), instruction.at(1)}] = printableName(instruction.text(2));
      break;
    case Op::OpExtInstImport: sets_[instruction.result] = setNamed(instruction.text(0)); break;
    case Op::OpDecorate:
      decorations_[{instruction.at(0), static_cast<spv::Decoration>(instruction.at(1))}] =
          instruction.operands.size() > 2 ? instruction.at(2) : 0;
      break;
    case Op::OpMemberDecorate:
      memberDecorations_[{instruction.at(0), instruction.at(1), static_cast<spv::Decoration>(instruction.at(2))}] =
          instruction.operands.size() > 3 ? instruction.at(3) : 0;
      break;
    case Op::OpDecorateString:
      if (instruction.at(1) == static_cast<Word>(spv::Decoration::UserSemantic))
        semantics_[instruction.at(0)] = printableName(instruction.text(2));
      break;
    case Op::OpGroupDecorate:
      for (const spv::Decoration kind : kUsedDecorations) {
        const std::optional<Word> value = decoration(instruction.at(0), kind);
        if (!value) continue;
        for (const Id target : instruction.from(1)) decorations_[{target, kind}] = *value;
      }
      break;
    default: break;
  }
}

// Returns the index of the function's OpFunctionEnd.
std::size_t Layout::readFunction(std::size_t index) {
  const std::span<const Instruction> all = instructions();
  FunctionCode& code = functions_[all[index].result];
  code.head = &all[index];
  std::size_t label = 0;
  for (++index; index < all.size(); ++index) {
    const Instruction& instruction = all[index];
    const bool opens = instruction.op == Op::OpLabel || instruction.op == Op::OpFunction;
    if (label != 0 && (opens || instruction.op == Op::OpFunctionEnd)) {
      instruction.fail("the block before it ends in no branch or return that a vertex or fragment shader can use");
    }
    if (instruction.op == Op::OpFunctionEnd) return index;
    if (instruction.op == Op::OpLabel) {
      label = index;
    } else if (label != 0 && instruction.isTerminator()) {
      code.blocks.push_back({all[label].result, all.subspan(label + 1, index - label)});
      label = 0;
    } else if (instruction.op == Op::OpFunctionParameter && label == 0 && code.blocks.empty()) {
      code.parameters.push_back(&instruction);
    } else if (label == 0 && !isAnnotation(instruction)) {
      instruction.fail("the instruction stands outside any block");
    }
  }
  failAtWord(wordCount(), "the file ends inside a function");
}

const Instruction* Layout::find(Id id) const {
  const auto found = definitions_.find(id);
  return found == definitions_.end() ? nullptr : found->second;
}

const Instruction& Layout::definition(Id id, const Instruction& user) const {
  const Instruction* found = find(id);
  if (found == nullptr) user.fail(fmt::format("%{} is not defined", id));
  return *found;
}

const FunctionCode& Layout::function(Id id, const Instruction& user) const {
  const auto found = functions_.find(id);
  if (found == functions_.end()) user.fail(fmt::format("the module has no function %{}", id));
  if (found->second.blocks.empty()) user.fail(fmt::format("the function %{} has no body", id));
  return found->second;
}

std::string Layout::name(Id id) const {
  const auto found = names_.find(id);
  return found == names_.end() ? "" : found->second;
}

std::string Layout::memberName(Id structure, Word member) const {
  const auto found = memberNames_.find({structure, member});
  return found == memberNames_.end() ? "" : found->second;
}

std::string Layout::string(Id id) const {
  const Instruction* found = find(id);
  return found != nullptr && found->op == Op::OpString ? found->text(0) : "";
}

// Reads only as much as a name can hold, so that a long string which is used as many names costs little.
std::string Layout::stringAsName(Id id) const {
  const Instruction* found = find(id);
  if (found == nullptr || found->op != Op::OpString) return {};
  std::array<Word, limits::kSpirvNameBytes / sizeof(Word) + 1> words{};
  std::copy_n(found->operands.begin(), std::min(found->operands.size(), words.size() - 1), words.begin());
  return printableName(Instruction{.operands = words}.text(0));
}

std::optional<Word> Layout::literal(Id id) const {
  const Instruction* found = find(id);
  if (found != nullptr && found->op == Op::OpConstant) return found->at(0);
  if (found != nullptr && found->op == Op::OpConstantNull) return 0;
  return std::nullopt;
}

std::optional<Word> Layout::decoration(Id id, spv::Decoration decoration) const {
  const auto found = decorations_.find({id, decoration});
  if (found == decorations_.end()) return std::nullopt;
  return found->second;
}

std::optional<Word> Layout::memberDecoration(Id structure, Word member, spv::Decoration decoration) const {
  const auto found = memberDecorations_.find({structure, member, decoration});
  if (found == memberDecorations_.end()) return std::nullopt;
  return found->second;
}

std::string Layout::semantic(Id id) const {
  const auto found = semantics_.find(id);
  return found == semantics_.end() ? "" : found->second;
}

InstructionSet Layout::setOf(const Instruction& instruction) const {
  if (instruction.op == kExtInstWithForwardRefs) return InstructionSet::Ignored;
  if (instruction.op != Op::OpExtInst) return InstructionSet::None;
  const auto found = sets_.find(instruction.at(0));
  return found == sets_.end() ? InstructionSet::Unknown : found->second;
}

bool Layout::isAnnotation(const Instruction& instruction) const {
  const InstructionSet set = setOf(instruction);
  return set == InstructionSet::DebugInfo || set == InstructionSet::Ignored || instruction.op == Op::OpLine ||
         instruction.op == Op::OpNoLine || instruction.op == Op::OpNop;
}

bool Layout::hasStage(ir::Stage stage) const {
  return std::ranges::any_of(globals_, [&](const Instruction& instruction) { return startsStage(instruction, stage); });
}

EntryPoint Layout::entryPoint(ir::Stage stage, std::string_view name) const {
  std::vector<EntryPoint> ofStage;
  std::vector<std::string> listed;
  for (const Instruction& instruction : globals_) {
    if (instruction.op != Op::OpEntryPoint) continue;
    EntryPoint entry{&instruction, printableName(instruction.text(2)), instruction.at(1), instruction.afterText(2)};
    constexpr std::size_t kMostListed = 16;
    if (listed.size() < kMostListed)
      listed.push_back(fmt::format("{} ({})", entry.name, nameIn(kExecutionModelNames, instruction.at(0))));
    if (startsStage(instruction, stage)) ofStage.push_back(std::move(entry));
  }
  if (listed.empty()) failAtWord(wordCount(), "the module ends without an entry point");
  const auto named = std::ranges::find(ofStage, name.empty() ? "main" : name, &EntryPoint::name);
  if (named != ofStage.end()) return *named;
  if (name.empty() && !ofStage.empty()) return ofStage.front();
  throw InputError("", fmt::format("the module has no {} entry point{}; it has: {}",
                                   stage == ir::Stage::Vertex ? "vertex" : "fragment",
                                   name.empty() ? "" : fmt::format(" '{}'", name), fmt::join(listed, ", ")));
}

bool Layout::hasMode(const EntryPoint& entry, spv::ExecutionMode mode) const {
  return std::ranges::any_of(globals_, [&](const Instruction& instruction) {
    return instruction.op == Op::OpExecutionMode && instruction.at(0) == entry.function &&
           instruction.at(1) == static_cast<Word>(mode);
  });
}

void checkCapabilities(const Layout& layout) {
  using enum spv::Capability;
  // Some of these capabilities are supported only in part; an unsupported instruction is refused later.
  static constexpr std::array kSupported{Matrix,
                                         Shader,
                                         Geometry,
                                         Tessellation,
                                         ImageGatherExtended,
                                         StorageImageMultisample,
                                         UniformBufferArrayDynamicIndexing,
                                         SampledImageArrayDynamicIndexing,
                                         StorageBufferArrayDynamicIndexing,
                                         StorageImageArrayDynamicIndexing,
                                         ClipDistance,
                                         CullDistance,
                                         ImageCubeArray,
                                         SampleRateShading,
                                         InputAttachment,
                                         SparseResidency,
                                         MinLod,
                                         Sampled1D,
                                         Image1D,
                                         SampledCubeArray,
                                         SampledBuffer,
                                         ImageBuffer,
                                         ImageMSArray,
                                         StorageImageExtendedFormats,
                                         ImageQuery,
                                         DerivativeControl,
                                         InterpolationFunction,
                                         StorageImageReadWithoutFormat,
                                         StorageImageWriteWithoutFormat,
                                         MultiViewport,
                                         ShaderLayer,
                                         ShaderViewportIndex,
                                         FragmentShadingRateKHR,
                                         DrawParameters,
                                         DeviceGroup,
                                         MultiView,
                                         SampleMaskPostDepthCoverage,
                                         StencilExportEXT,
                                         ShaderViewportIndexLayerEXT,
                                         FragmentBarycentricNV,
                                         ShaderNonUniform,
                                         RuntimeDescriptorArray,
                                         InputAttachmentArrayDynamicIndexing,
                                         UniformBufferArrayNonUniformIndexing,
                                         SampledImageArrayNonUniformIndexing,
                                         StorageBufferArrayNonUniformIndexing,
                                         StorageImageArrayNonUniformIndexing,
                                         InputAttachmentArrayNonUniformIndexing,
                                         VulkanMemoryModel,
                                         VulkanMemoryModelDeviceScope,
                                         DemoteToHelperInvocationEXT,
                                         SignedZeroInfNanPreserve};
  for (const Instruction& instruction : layout.globals()) {
    if (instruction.op != Op::OpCapability) continue;
    if (std::ranges::find(kSupported, static_cast<spv::Capability>(instruction.at(0))) != kSupported.end()) continue;
    instruction.fail(fmt::format("the capability {} is not supported", nameIn(kCapabilityNames, instruction.at(0))));
  }
}

}  // namespace fragstep::spirv
