#include "interpreter/scene/play/uniform_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "interpreter/scene/play/host_values.h"

namespace fragstep {
namespace {

using ValueSource = UniformInfo::Source;

// Either reading of 32 bits is accepted, so that masks can be written as they are in shaders.
bool isWholeWord(double value) {
  return value == std::trunc(value) && value >= std::numeric_limits<std::int32_t>::min() &&
         value <= std::numeric_limits<std::uint32_t>::max();
}

ir::Word wordOfNumber(double value, ir::Scalar scalar) {
  if (scalar == ir::Scalar::Float) return std::bit_cast<ir::Word>(static_cast<float>(value));
  if (scalar == ir::Scalar::Bool) return value != 0 ? ir::kTrue : 0;
  return isWholeWord(std::trunc(value)) ? static_cast<ir::Word>(static_cast<std::int64_t>(value)) : 0;
}

std::optional<std::uint32_t> componentNamed(std::string_view letter) {
  for (const std::string_view letters : {"xyzw", "rgba"}) {
    if (letter.size() == 1 && letters.find(letter) != std::string_view::npos) return letters.find(letter);
  }
  return std::nullopt;
}

// Follows a path such as "[1].gain" into `type`, adding to `offset`.
bool followUniformPath(std::string_view path, ir::Type& type, std::uint32_t& offset) {
  while (!path.empty()) {
    const std::size_t end = std::min(path.find_first_of(".[", 1), path.size());
    const std::string_view step = path.substr(1, end - 1);
    std::optional<std::uint32_t> index;
    if (path[0] == '.' && type.isStruct()) {
      const auto field = std::ranges::find(type.fields(), step, &ir::Field::name);
      if (field == type.fields().end()) return false;
      offset += type.fieldOffset(static_cast<std::size_t>(field - type.fields().begin()));
      type = ir::Type(field->type);
    } else {
      if (path[0] == '.' && type.isVector()) index = componentNamed(step);
      if (path[0] == '[' && step.ends_with(']') && (type.isArray() || type.isVector() || type.isMatrix())) {
        std::uint32_t number = 0;
        const auto [stop, error] = std::from_chars(step.data(), step.data() + step.size(), number);
        if (error == std::errc{} && stop == &step.back()) index = number;
      }
      if (!index || *index >= type.length()) return false;
      type = type.element();
      offset += *index * type.slots();
    }
    path.remove_prefix(end);
  }
  return true;
}

}  // namespace

UniformTable::UniformTable(const CompiledPass& pass)
    : program_(pass.program), words_(program_->uniformSlots), sources_(program_->uniformSlots) {
  std::vector<bool> used(program_->variables.size());
  for (const bytecode::Instruction& instruction : program_->code) {
    if (instruction.op == bytecode::Op::Load) used[program_->addresses[instruction.index()].variable] = true;
  }
  for (ir::VariableId id = 0; id < program_->variables.size(); ++id) {
    if (program_->variables[id].storage == ir::Storage::Uniform) addEntry(id, *pass.host, used[id]);
  }
  ir::Word handle = 0;
  for (const Entry& entry : entries_) {
    if (!variableOf(entry).type.holdsOpaque()) continue;
    for (const ir::Leaf& leaf : ir::leavesOf(variableOf(entry).type)) {
      if (leaf.type.isOpaque()) words_[entry.offset + leaf.offset] = handle++;
    }
  }
}

void UniformTable::addEntry(ir::VariableId id, const Host& host, bool used) {
  const ir::Variable& variable = program_->variables[id];
  Entry entry{.variable = id, .offset = program_->uniformOffsets[id], .used = used};
  ValueSource source = ValueSource::Zero;
  constexpr std::string_view kSizeSuffix = "Resolution";
  if (const HostUniform known = hostUniformOf(host, variable.name); hostValueFits(known.value, variable.type)) {
    entry.fromHost = known;
    source = ValueSource::Host;
  } else if (variable.name.ends_with(kSizeSuffix) && variable.type.isVector()) {
    const std::string sampler = variable.name.substr(0, variable.name.size() - kSizeSuffix.size());
    const auto isIt = [&](const ir::Variable& other) { return other.name == sampler && other.type.isOpaque(); };
    if (std::ranges::any_of(program_->variables, isIt)) {
      entry.sizedLike = sampler;
      source = ValueSource::Host;
    }
  }
  if (variable.knownValue.size() == variable.type.slots()) {
    std::ranges::copy(variable.knownValue, words_.begin() + entry.offset);
    source = ValueSource::Initialiser;
  }
  std::fill_n(sources_.begin() + entry.offset, variable.type.slots(), source);
  entries_.push_back(std::move(entry));
}

std::optional<UniformTable::Part> UniformTable::find(std::string_view name) const {
  const auto follow = [](const Entry& entry, const ir::Type& type, std::string_view path) -> std::optional<Part> {
    Part part{entry.offset, type, &entry};
    if (!followUniformPath(path, part.type, part.offset)) return std::nullopt;
    return part;
  };
  for (const Entry& entry : entries_) {
    const ir::Variable& variable = variableOf(entry);
    if (!name.starts_with(variable.name)) continue;
    if (auto part = follow(entry, variable.type, name.substr(variable.name.size()))) return part;
  }
  // A block's member may be named alone, or after the block's own name in place of its instance's.
  for (const Entry& entry : entries_) {
    const ir::Type& type = variableOf(entry).type;
    if (type.isArray() && type.element().isStruct() && name.starts_with(type.element().name() + "[")) {
      if (auto part = follow(entry, type, name.substr(type.element().name().size()))) return part;
    }
    if (!type.isStruct()) continue;
    const std::string block = type.name() + ".";
    const std::string_view member = name.starts_with(block) ? name.substr(block.size()) : name;
    if (auto part = follow(entry, type, "." + std::string(member))) return part;
  }
  return std::nullopt;
}

bool UniformTable::set(const std::string& name, const std::vector<double>& values, Diagnostics& notes) {
  const std::optional<Part> part = find(name);
  if (!part) return false;
  const Span span = variableOf(*part->entry).span;
  if (part->type.holdsOpaque()) {
    notes.add(span, {.severity = Severity::Warning,
                     .kind = ProblemKind::NumbersForSampler,
                     .message = fmt::format("'{}' holds a sampler, so it takes no numbers", name),
                     .parts = {name}});
    return true;
  }
  const std::vector<ir::Scalar> scalars = ir::scalarsOf(part->type);
  const bool wholeElements = part->type.isArray() && values.size() % part->type.element().slots() == 0;
  if (values.size() > scalars.size() || (values.size() < scalars.size() && !wholeElements)) {
    notes.warning(span, fmt::format("the uniform '{}' is a '{}' and takes {} value{}, but was given {}", name,
                                    part->type.name(), scalars.size(), scalars.size() == 1 ? "" : "s", values.size()));
  }
  bool warned = false;
  for (std::size_t slot = 0; slot < std::min(values.size(), scalars.size()); ++slot) {
    const bool whole = scalars[slot] == ir::Scalar::Int || scalars[slot] == ir::Scalar::Uint;
    if (whole && !isWholeWord(values[slot]) && !std::exchange(warned, true)) {
      notes.warning(span,
                    fmt::format("the uniform '{}' holds 32-bit whole numbers, but was given {}", name, values[slot]));
    }
    words_[part->offset + slot] = wordOfNumber(values[slot], scalars[slot]);
    sources_[part->offset + slot] = ValueSource::Scene;
  }
  return true;
}

std::vector<ir::Word> UniformTable::words(const HostState& state) const {
  std::vector<ir::Word> result = words_;
  for (const Entry& entry : entries_) {
    if (entry.fromHost.value == HostValue::None && entry.sizedLike.empty()) continue;
    const ir::Type& type = variableOf(entry).type;
    std::vector<double> numbers = hostNumbers(entry.fromHost, type, state);
    if (!entry.sizedLike.empty()) {
      const std::array<int, 3> sides = state.sizeOfSampler(entry.sizedLike);
      numbers.assign(sides.begin(), sides.end());
    }
    const std::vector<ir::Scalar> scalars = ir::scalarsOf(type);
    for (std::size_t slot = 0; slot < std::min(numbers.size(), scalars.size()); ++slot) {
      if (sources_[entry.offset + slot] != ValueSource::Host) continue;
      result[entry.offset + slot] = wordOfNumber(numbers[slot], scalars[slot]);
    }
  }
  return result;
}

std::vector<UniformInfo> UniformTable::list(const HostState& state) const {
  const std::vector<ir::Word> values = words(state);
  std::vector<UniformInfo> infos;
  for (const Entry& entry : entries_) {
    const ir::Variable& variable = variableOf(entry);
    if (variable.name == kSizeUniform || variable.name == kFaceUniform) continue;
    for (const ir::Leaf& leaf : ir::leavesOf(variable.type)) {
      if (leaf.type.isOpaque()) continue;
      const std::uint32_t begin = entry.offset + leaf.offset;
      const std::uint32_t end = begin + leaf.type.slots();
      infos.push_back({.name = variable.name + leaf.path,
                       .variable = entry.variable,
                       .type = leaf.type,
                       .value = {values.begin() + begin, values.begin() + end},
                       .source = *std::max_element(sources_.begin() + begin, sources_.begin() + end),
                       .knownToHost = entry.fromHost.value != HostValue::None || !entry.sizedLike.empty(),
                       .used = entry.used,
                       .colour = variable.colour});
    }
  }
  return infos;
}

std::vector<SamplerInfo> UniformTable::samplers() const {
  std::vector<SamplerInfo> infos;
  for (const Entry& entry : entries_) {
    const ir::Variable& variable = variableOf(entry);
    if (!variable.type.holdsOpaque()) continue;
    for (const ir::Leaf& leaf : ir::leavesOf(variable.type)) {
      if (!leaf.type.isOpaque()) continue;
      infos.push_back(
          {.name = variable.name + leaf.path, .variable = entry.variable, .type = leaf.type, .used = entry.used});
    }
  }
  return infos;
}

std::vector<std::string_view> UniformTable::names() const {
  std::vector<std::string_view> known;
  for (const Entry& entry : entries_) {
    const ir::Variable& variable = variableOf(entry);
    known.emplace_back(variable.name);
    if (!variable.type.isStruct()) continue;
    for (const ir::Field& field : variable.type.fields()) known.emplace_back(field.name);
  }
  return known;
}

}  // namespace fragstep
