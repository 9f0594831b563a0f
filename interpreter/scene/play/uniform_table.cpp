#include "interpreter/scene/play/uniform_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <iterator>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "core/intrinsics/evaluate.h"
#include "core/support/counted.h"
#include "core/support/text.h"
#include "core/support/typed_text.h"
#include "interpreter/engine/pixels/srgb.h"
#include "interpreter/scene/meshes/matrix_order.h"
#include "interpreter/scene/play/dependence_graph.h"
#include "interpreter/scene/play/host_values.h"
#include "interpreter/scene/play/stand_ins.h"

namespace fragstep {
namespace {

using ValueSource = UniformInfo::Source;

// A struct whose fields would get longer names stays whole, or a few nested structs could fill memory with names.
constexpr std::size_t kLongestMemberName = 512;

template <class Integer>
bool isValueOf(double value) {
  return value == std::trunc(value) && value >= std::numeric_limits<Integer>::min() &&
         value <= std::numeric_limits<Integer>::max();
}

// Empty if a scalar of that type holds the value. Rounding to the nearest float is no misfit.
std::string describeMisfit(double value, ir::Scalar scalar) {
  const auto misfit = [&](std::string_view holds, auto stored) {
    return fmt::format("holds {}, but was given {}, which becomes {}", holds, value, stored);
  };
  const ir::Word word = wordOfNumber(value, scalar);
  switch (scalar) {
    case ir::Scalar::Float: {
      const auto stored = std::bit_cast<float>(word);
      const bool fits = std::isinf(stored) == std::isinf(value) && (stored == 0) == (value == 0);
      return fits ? "" : misfit("32-bit floats", stored);
    }
    case ir::Scalar::Int:
      return isValueOf<std::int32_t>(value) ? ""
                                            : misfit("signed 32-bit whole numbers", static_cast<std::int32_t>(word));
    case ir::Scalar::Uint: return isValueOf<std::uint32_t>(value) ? "" : misfit("unsigned 32-bit whole numbers", word);
    case ir::Scalar::Bool: break;
  }
  return value == 0 || value == 1 ? "" : misfit("true or false", true);
}

// A value whose words have several sources is put down to the source that overrides the rest.
ValueSource strongestOf(std::span<const ValueSource> sources) {
  for (const ValueSource source :
       {ValueSource::Scene, ValueSource::Initialiser, ValueSource::Host, ValueSource::StandIn}) {
    if (std::ranges::find(sources, source) != sources.end()) return source;
  }
  return ValueSource::Zero;
}

// `light.view` is not the camera's, though `ubo.view` is.
bool belongsToALight(const std::string& name) {
  const std::size_t dot = name.rfind('.');
  const std::string owner = lowerCase(name.substr(0, dot));
  return dot != std::string::npos && (owner.ends_with("light") || owner.ends_with("shadow"));
}

ir::Word roundedToHalf(ir::Word word) {
  return evaluate(Primitive::HalfToFloat, std::array{evaluate(Primitive::FloatToHalf, std::array{word})});
}

std::string componentPath(const ir::Type& type, std::uint32_t slot) {
  const std::uint32_t rows = type.shape().rows;
  return type.isMatrix() ? fmt::format("[{}][{}]", slot / rows, slot % rows) : fmt::format(".{}", "xyzw"[slot]);
}

}  // namespace

// A number that fits 32 bits only with the other signedness keeps its bits, as a mask written in hex should.
ir::Word wordOfNumber(double value, ir::Scalar scalar) {
  if (scalar == ir::Scalar::Float) return std::bit_cast<ir::Word>(static_cast<float>(value));
  if (scalar == ir::Scalar::Bool) return value != 0 ? ir::kTrue : 0;
  const double whole = std::trunc(value);
  const bool fits = isValueOf<std::int32_t>(whole) || isValueOf<std::uint32_t>(whole);
  return fits ? static_cast<ir::Word>(static_cast<std::int64_t>(whole)) : 0;
}

Span shownSpanOf(const bytecode::Program& program, ir::VariableId variable) {
  const Span span = program.variables[variable].span;
  return span.valid() && !program.module->sources.file(span.file).hidden ? span : Span{};
}

UniformTable::UniformTable(const CompiledStage& stage, bool withCamera, SystemPass pass)
    : program_(stage.program),
      withCamera_(withCamera),
      holdsTransposes_(withCamera && holdsTransposedMatrices(*program_->module)),
      names_(*program_),
      words_(program_->uniformSlots),
      sources_(program_->uniformSlots),
      loaded_(loadedUniforms(stage)) {
  for (ir::VariableId id = 0; id < program_->variables.size(); ++id) {
    const ir::Variable& variable = program_->variables[id];
    if (variable.storage != ir::Storage::Uniform) continue;
    addMembers({id, variable.type, program_->uniformOffsets[id]}, variable.name, variable.name, *stage.host);
  }
  for (Member& member : members_) {
    member.parameter = stage.parameterOf(member.name);
    if (member.parameter != nullptr && !stage.host->borrowsUniforms) member.fromCamera = {};
    if (pass.system != nullptr && member.type.isNumeric()) supplyFromSystem(member, pass);
    chooseSources(member, *stage.host);
    if (member.type.notation() != ir::Notation::Wgsl) continue;
    for (const ir::Leaf& leaf : ir::leavesOf(member.type)) {
      for (std::uint32_t slot = 0; leaf.type.isHalf() && slot < leaf.type.slots(); ++slot)
        halfSlots_.push_back(member.offset + leaf.offset + slot);
    }
  }
}

void UniformTable::supplyFromSystem(Member& member, SystemPass pass) {
  const std::string name = member.name.substr(member.name.rfind('.') + 1);
  member.formula = pass.system->formulaOf(std::string(pass.name), name);
  const ShaderParameter* shared = member.formula == nullptr ? pass.system->parameterNamed(name) : nullptr;
  if (member.formula == nullptr && shared == nullptr) return;
  member.fromHost = {};
  member.fromCamera = {};
  member.parameter = shared;
  member.sharedByPasses = shared != nullptr;
  // The code reads such a value through its macro.
  if (pass.system->macroParameters.contains(name)) loaded_[member.offset] = true;
}

void UniformTable::setHandles(const std::map<std::string, std::size_t, std::less<>>& handles) {
  for (const Member& member : members_) {
    if (!member.type.holdsOpaque()) continue;
    for (const ir::Leaf& leaf : ir::leavesOf(member.type)) {
      if (!leaf.type.isOpaque()) continue;
      words_[member.offset + leaf.offset] = static_cast<ir::Word>(handles.at(member.name + leaf.path));
      sources_[member.offset + leaf.offset] = ValueSource::Host;
    }
  }
}

void UniformTable::shareInitialisers(const UniformTable& other) {
  for (const Member& given : other.members_) {
    if (given.type.slots() == 0 || other.sources_[given.offset] != ValueSource::Initialiser) continue;
    const std::optional<UniformPart> own = names_.find(given.name);
    if (!own || own->type.slots() != given.type.slots() || sources_[own->offset] == ValueSource::Initialiser) continue;
    std::copy_n(other.words_.begin() + given.offset, given.type.slots(), words_.begin() + own->offset);
    std::fill_n(sources_.begin() + own->offset, given.type.slots(), ValueSource::Initialiser);
  }
}

void UniformTable::fillWithStandIns(const MeshBounds& bounds) {
  for (const Member& member : members_) {
    for (const ir::Leaf& leaf : ir::leavesOf(member.type)) {
      const std::uint32_t begin = member.offset + leaf.offset;
      if (!leaf.type.isNumeric() ||
          strongestOf(std::span(sources_).subspan(begin, leaf.type.slots())) != ValueSource::Zero)
        continue;
      const std::vector<double> numbers = standInNumbers(member.name + leaf.path, leaf.type, bounds);
      for (std::size_t slot = 0; slot < numbers.size(); ++slot) {
        words_[begin + slot] = wordOfNumber(numbers[slot], leaf.type.shape().scalar);
        sources_[begin + slot] = ValueSource::StandIn;
      }
    }
  }
}

std::vector<std::string> UniformTable::namesOfStandIns() const {
  std::vector<std::string> names;
  for (const Member& member : members_) {
    for (std::uint32_t slot = member.offset; slot < member.offset + member.type.slots(); ++slot) {
      if (!loaded_[slot] || sources_[slot] != ValueSource::StandIn) continue;
      names.push_back(member.name);
      break;
    }
  }
  return names;
}

void UniformTable::addGivenMatrices(CameraView& view) const {
  for (const Member& member : members_) {
    if (member.type.slots() != space::kIdentity.size() || sources_[member.offset] == ValueSource::Host) continue;
    space::Matrix matrix{};
    for (std::size_t slot = 0; slot < matrix.size(); ++slot)
      matrix[holdsTransposes_ ? slot % 4 * 4 + slot / 4 : slot] = std::bit_cast<float>(words_[member.offset + slot]);
    if (member.fromCamera == CameraValue{CameraValue::Kind::Model}) view.model = matrix;
    if (member.fromCamera == CameraValue{CameraValue::Kind::View}) view.view = matrix;
    if (member.fromCamera == CameraValue{CameraValue::Kind::Projection}) view.projection = matrix;
  }
}

void UniformTable::addMembers(const UniformPart& part, const std::string& name, std::string_view lastName,
                              const Host& host) {
  const auto isTooLong = [&](const ir::Field& field) { return name.size() + field.name.size() > kLongestMemberName; };
  if (!part.type.isStruct() || std::ranges::any_of(part.type.fields(), isTooLong)) {
    const HostUniform known = hostUniformOf(host, lastName);
    dropPrefix(lastName, kRenamedPrefix);
    const CameraValue ofCamera = withCamera_ && !belongsToALight(name) && known.value != HostValue::PixelsToClip
                                     ? cameraValueOf(lastName, part.type)
                                     : CameraValue{};
    members_.push_back({part, name, hostValueFits(known.value, part.type) ? known : HostUniform{}, {}, ofCamera});
    return;
  }
  for (std::size_t index = 0; index < part.type.fields().size(); ++index) {
    const ir::Field& field = part.type.fields()[index];
    if (field.type.slots() == 0) continue;
    addMembers({part.variable, field.type, part.offset + part.type.fieldOffset(index)}, name + "." + field.name,
               field.name, host);
  }
}

void UniformTable::chooseSources(Member& member, const Host& host) {
  constexpr std::string_view kSizeSuffix = "Resolution";
  if (!host.isRecorded && !member.knownToHost() && member.name.ends_with(kSizeSuffix) && member.type.isVector()) {
    // A sampler cannot be in a block, so `block.u_tex0Resolution` holds the size of plain `u_tex0`.
    const std::string path = member.name.substr(0, member.name.size() - kSizeSuffix.size());
    for (const std::string& sampler : {path.substr(path.rfind('.') + 1), path}) {
      const std::optional<UniformPart> part = names_.find(sampler);
      if (part && part->type.isOpaque()) member.sizedLike = sampler;
    }
  }
  ValueSource source = member.knownToHost() ? ValueSource::Host : ValueSource::Zero;
  const ir::Variable& variable = program_->variables[member.variable];
  if (variable.knownValue.size() == variable.type.slots()) {
    const std::uint32_t start = member.offset - program_->uniformOffsets[member.variable];
    std::copy_n(variable.knownValue.begin() + start, member.type.slots(), words_.begin() + member.offset);
    source = ValueSource::Initialiser;
  }
  if (member.parameter != nullptr && !member.parameter->initial.empty() && !member.type.holdsOpaque()) {
    const std::vector<double>& initial = member.parameter->initial;
    const std::vector<ir::Scalar> scalars = ir::scalarsOf(member.type);
    for (std::size_t slot = 0; slot < std::min(initial.size(), scalars.size()); ++slot)
      words_[member.offset + slot] = wordOfNumber(initial[slot], scalars[slot]);
    source = ValueSource::Initialiser;
  }
  // A parameter named `time` or `size` is the shader's own.
  if (member.parameter != nullptr && source == ValueSource::Initialiser) member.fromHost = {};
  std::fill_n(sources_.begin() + member.offset, member.type.slots(), source);
}

bool UniformTable::setRgb(const std::string& name, const std::vector<double>& colours, Diagnostics& notes) {
  const std::optional<UniformPart> part = names_.find(name);
  if (!part) return false;
  const ir::Type element = part->type.isArray() ? part->type.element() : part->type;
  if (!element.isVector() || element.slots() != 4 || colours.size() % 3 != 0) return set(name, colours, notes);
  std::vector<double> opaque;
  for (std::size_t at = 0; at < colours.size(); at += 3) {
    opaque.insert(opaque.end(), {colours[at], colours[at + 1], colours[at + 2], 1});
  }
  return set(name, opaque, notes);
}

bool UniformTable::set(const std::string& name, const std::vector<double>& values, Diagnostics& notes) {
  const std::optional<UniformPart> part = names_.find(name);
  if (!part) return false;
  const auto warn = [&](ProblemKind kind, std::string message) {
    notes.add(shownSpanOf(*program_, part->variable),
              {.severity = Severity::Warning, .kind = kind, .message = std::move(message), .parts = {name}});
  };
  if (part->type.holdsOpaque()) {
    warn(ProblemKind::NumbersForSampler, fmt::format("'{}' holds a sampler, so it takes no numbers", name));
    return true;
  }
  const std::vector<ir::Scalar> scalars = ir::scalarsOf(part->type);
  const bool wholeElements = part->type.isArray() && values.size() % part->type.element().slots() == 0;
  if (values.size() > scalars.size() || (values.size() < scalars.size() && !wholeElements)) {
    warn(ProblemKind::UnfitValue, fmt::format("the uniform '{}' is a '{}' and takes {}, but was given {}", name,
                                              part->type.name(), counted(scalars.size(), "value"), values.size()));
  }
  std::string misfit;
  const std::vector<std::uint32_t> slots = ir::slotsInSourceOrder(part->type);
  for (std::size_t index = 0; index < std::min(values.size(), slots.size()); ++index) {
    const std::uint32_t slot = slots[index];
    if (misfit.empty()) misfit = describeMisfit(values[index], scalars[slot]);
    words_[part->offset + slot] = wordOfNumber(values[index], scalars[slot]);
    sources_[part->offset + slot] = ValueSource::Scene;
  }
  if (!misfit.empty()) warn(ProblemKind::UnfitValue, fmt::format("the uniform '{}' {}", name, misfit));
  return true;
}

void UniformTable::setRecorded(const std::string& name, const std::vector<double>& values) {
  const std::optional<UniformPart> part = names_.find(name);
  // A field of some struct may answer to the name of a uniform that only the other stage declares.
  if (!part || part->type.holdsOpaque() ||
      program_->variables[part->variable].name != name.substr(0, name.find_first_of(".[")))
    return;
  const UniformPart whole = name.ends_with(']') ? names_.find(name.substr(0, name.rfind('['))).value_or(*part) : *part;
  const std::vector<ir::Scalar> scalars = ir::scalarsOf(part->type);
  std::vector<ir::Word> words(std::min<std::size_t>(values.size(), whole.offset + whole.type.slots() - part->offset));
  for (std::size_t at = 0; at < words.size(); ++at) words[at] = wordOfNumber(values[at], scalars[at % scalars.size()]);
  setRecordedWords(part->variable, part->offset - program_->uniformOffsets[part->variable], words);
}

void UniformTable::setRecordedWords(ir::VariableId variable, std::uint32_t firstSlot, std::span<const ir::Word> words) {
  const std::uint32_t begin = program_->uniformOffsets[variable] + firstSlot;
  std::ranges::copy(words, words_.begin() + begin);
  std::fill_n(sources_.begin() + begin, words.size(), ValueSource::Host);
}

std::vector<ir::Word> UniformTable::words(const HostState& state) const {
  std::vector<ir::Word> result = typedWords(state);
  for (const Member& member : members_) {
    if (member.parameter == nullptr || !member.parameter->srgb || member.type.holdsOpaque()) continue;
    for (const ir::Leaf& leaf : ir::leavesOf(member.type)) {
      for (ir::Word& channel : std::span(result).subspan(member.offset + leaf.offset, 3)) {
        channel = std::bit_cast<ir::Word>(linearOfSrgb(std::bit_cast<float>(channel)));
      }
    }
  }
  return result;
}

std::vector<ir::Word> UniformTable::typedWords(const HostState& state) const {
  std::vector<ir::Word> result = words_;
  for (const Member& member : members_) {
    if (!member.knownToHost()) continue;
    std::vector<double> numbers = hostNumbers(member.fromHost, member.type, state);
    if (member.formula != nullptr) numbers = state.evaluate(*member.formula);
    if (member.fromCamera) {
      CameraView view = state.camera;
      if (state.inClipSpace && member.type.isMatrix()) view.identity = true;
      CameraValue value = member.fromCamera;
      value.transposed = value.transposed != holdsTransposes_;
      numbers = cameraNumbers(value, member.type, view);
    }
    if (!member.sizedLike.empty()) {
      const std::array<int, 3> sides = state.sizeOfSampler(member.sizedLike);
      numbers.assign(sides.begin(), sides.end());
    }
    const std::vector<ir::Scalar> scalars = ir::scalarsOf(member.type);
    for (std::size_t slot = 0; slot < std::min(numbers.size(), scalars.size()); ++slot) {
      if (sources_[member.offset + slot] != ValueSource::Host) continue;
      result[member.offset + slot] = wordOfNumber(numbers[slot], scalars[slot]);
    }
  }
  for (const std::uint32_t slot : halfSlots_) result[slot] = roundedToHalf(result[slot]);
  return result;
}

std::vector<ir::Word> UniformTable::loadedWords(const HostState& state) const {
  std::vector<ir::Word> result = words(state);
  for (std::size_t slot = 0; slot < result.size(); ++slot) {
    if (!loaded_[slot]) result[slot] = 0;
  }
  return result;
}

bool UniformTable::isLoaded(std::uint32_t offset, std::uint32_t count) const {
  const auto begin = loaded_.begin() + offset;
  return std::find(begin, begin + count, true) != begin + count;
}

std::vector<UniformInfo> UniformTable::list(const HostState& state, UniformDetail detail) const {
  const std::vector<ir::Word> values = typedWords(state);
  std::vector<UniformInfo> infos;
  for (const Member& member : members_) {
    if (member.name == kSizeUniform || member.name == kFaceUniform) continue;
    const bool whole = detail == UniformDetail::WholeArrays && !member.type.holdsOpaque();
    for (const ir::Leaf& leaf : whole ? std::vector<ir::Leaf>{{"", member.type}} : ir::leavesOf(member.type)) {
      if (leaf.type.isOpaque()) continue;
      const std::uint32_t begin = member.offset + leaf.offset;
      const std::span<const ValueSource> sources = std::span(sources_).subspan(begin, leaf.type.slots());
      const ValueSource source = strongestOf(sources);
      infos.push_back(
          {.name = member.sharedByPasses ? member.parameter->name : member.name + leaf.path,
           .variable = member.variable,
           .type = leaf.type,
           .value = {values.begin() + begin, values.begin() + begin + leaf.type.slots()},
           .source = source,
           .partlyUnset = source != ValueSource::Zero && std::ranges::find(sources, ValueSource::Zero) != sources.end(),
           .knownToHost = member.knownToHost(),
           .used = isLoaded(begin, leaf.type.slots()),
           .colour =
               program_->variables[member.variable].colour || (member.parameter != nullptr && member.parameter->colour),
           .stage = program_->module->stage,
           .parameter = member.parameter != nullptr ? std::optional(*member.parameter) : std::nullopt});
    }
  }
  return infos;
}

std::vector<SamplerInfo> UniformTable::samplers() const {
  std::vector<SamplerInfo> infos;
  for (const Member& member : members_) {
    if (!member.type.holdsOpaque()) continue;
    for (const ir::Leaf& leaf : ir::leavesOf(member.type)) {
      if (!leaf.type.isOpaque()) continue;
      infos.push_back({.name = member.name + leaf.path,
                       .variable = member.variable,
                       .type = leaf.type,
                       .used = loaded_[member.offset + leaf.offset],
                       .stage = program_->module->stage});
    }
  }
  return infos;
}

bool UniformTable::readsProjection() const {
  return std::ranges::any_of(members_, [&](const Member& member) {
    using enum CameraValue::Kind;
    const CameraValue::Kind kind = member.fromCamera.kind;
    const bool projects = kind == Projection || kind == ViewProjection || kind == ModelViewProjection;
    return projects && !member.fromCamera.inverted && isLoaded(member.offset, member.type.slots());
  });
}

bool UniformTable::readsUnset() const {
  for (std::size_t slot = 0; slot < loaded_.size(); ++slot) {
    if (loaded_[slot] && sources_[slot] == ValueSource::Zero) return true;
  }
  return false;
}

std::string UniformTable::nameOfUnset(const Member& member, std::uint32_t slot) const {
  const auto isPartlySet = [&](std::uint32_t offset, const ir::Type& type) {
    return strongestOf(std::span(sources_).subspan(offset, type.slots())) != ValueSource::Zero;
  };
  if (!isPartlySet(member.offset, member.type)) return member.name;
  const std::vector<ir::Leaf> leaves = ir::leavesOf(member.type);
  const ir::Leaf& leaf = *std::prev(std::ranges::upper_bound(leaves, slot - member.offset, {}, &ir::Leaf::offset));
  const std::uint32_t begin = member.offset + leaf.offset;
  return member.name + leaf.path + (isPartlySet(begin, leaf.type) ? componentPath(leaf.type, slot - begin) : "");
}

std::vector<UnsetUniform> UniformTable::unsetAmong(const std::vector<bool>& slots) const {
  std::vector<UnsetUniform> found;
  for (const Member& member : members_) {
    std::vector<UnsetUniform::Word> unset;
    for (std::uint32_t slot = member.offset; slot < member.offset + member.type.slots(); ++slot) {
      if (slots[slot] && sources_[slot] == ValueSource::Zero) unset.push_back({slot});
    }
    if (unset.empty()) continue;
    const std::vector<ir::Scalar> scalars = ir::scalarsOf(member.type);
    for (UnsetUniform::Word& word : unset) word.scalar = scalars[word.slot - member.offset];
    found.push_back({nameOfUnset(member, unset.front().slot), member.variable, std::move(unset)});
  }
  return found;
}

}  // namespace fragstep
