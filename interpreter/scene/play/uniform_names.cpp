#include "interpreter/scene/play/uniform_names.h"

#include <algorithm>
#include <charconv>
#include <set>
#include <string>
#include <utility>

namespace fragstep {
namespace {

std::optional<std::uint32_t> componentNamed(std::string_view letter) {
  for (const std::string_view letters : {"xyzw", "rgba"}) {
    if (letter.size() == 1 && letters.find(letter) != std::string_view::npos) return letters.find(letter);
  }
  return std::nullopt;
}

// `step` is such as "[2]" or ".y".
std::optional<std::uint32_t> elementIndex(std::string_view step, const ir::Type& type) {
  if (step.front() == '.') return type.isVector() ? componentNamed(step.substr(1)) : std::nullopt;
  if (!step.ends_with(']') || !(type.isArray() || type.isVector() || type.isMatrix())) return std::nullopt;
  std::uint32_t index = 0;
  const auto [stop, error] = std::from_chars(step.data() + 1, step.data() + step.size(), index);
  return error == std::errc{} && stop == &step.back() ? std::optional(index) : std::nullopt;
}

std::size_t endOfStep(std::string_view path, std::size_t start) {
  return std::min(path.find_first_of(".[", start + 1), path.size());
}

}  // namespace

UniformNames::UniformNames(const bytecode::Program& program) {
  std::set<std::pair<const std::vector<ir::Field>*, bool>> aliased;
  for (ir::VariableId id = 0; id < program.variables.size(); ++id) {
    const ir::Variable& variable = program.variables[id];
    if (variable.storage != ir::Storage::Uniform) continue;
    const ir::Type& type = variable.type;
    const UniformPart whole{id, type, program.uniformOffsets[id]};
    variables_.emplace(variable.name, whole);
    if (variable.isOverride && variable.location >= 0) aliases_.emplace(std::to_string(variable.location), whole);
    indexFields(type);
    const ir::Type block = type.isArray() ? type.element() : type;
    // Of several variables of one struct, the aliases stand for the first.
    if (!block.isStruct() || !aliased.emplace(&block.fields(), type.isArray()).second) continue;
    aliases_.emplace(block.name() + (type.isArray() ? "[" : "."), whole);
    for (std::size_t field = 0; type.isStruct() && field < type.fields().size(); ++field) {
      aliases_.emplace(type.fields()[field].name,
                       UniformPart{id, type.fields()[field].type, whole.offset + type.fieldOffset(field)});
    }
  }
}

void UniformNames::indexFields(const ir::Type& type) {
  if (type.isArray()) return indexFields(type.element());
  if (!type.isStruct() || fieldIndices_.contains(&type.fields())) return;
  auto& indices = fieldIndices_[&type.fields()];
  for (std::size_t field = 0; field < type.fields().size(); ++field) {
    indices.emplace(type.fields()[field].name, field);
    indexFields(type.fields()[field].type);
  }
}

std::optional<UniformPart> UniformNames::follow(UniformPart part, std::string_view path) const {
  while (!path.empty()) {
    const std::string_view step = path.substr(0, endOfStep(path, 0));
    path.remove_prefix(step.size());
    if (step.front() == '.' && part.type.isStruct()) {
      const auto& indices = fieldIndices_.at(&part.type.fields());
      const auto field = indices.find(step.substr(1));
      if (field == indices.end()) return std::nullopt;
      part.offset += part.type.fieldOffset(field->second);
      part.type = ir::Type(part.type.fields()[field->second].type);
    } else {
      const std::optional<std::uint32_t> index = elementIndex(step, part.type);
      if (!index || *index >= part.type.length()) return std::nullopt;
      part.type = part.type.element();
      part.offset += *index * part.type.slots();
    }
  }
  return part;
}

std::optional<UniformPart> UniformNames::find(std::string_view name) const {
  const auto search = [&](const Roots& roots, std::string_view root, std::size_t pathStart) {
    std::optional<UniformPart> part;
    for (auto [at, last] = roots.equal_range(root); at != last && !part; ++at) {
      part = follow(at->second, name.substr(pathStart));
    }
    return part;
  };
  // A variable's own name may hold dots, as the uniforms of an SkSL child do.
  for (std::size_t end = 0; end < name.size();) {
    end = endOfStep(name, end);
    if (auto part = search(variables_, name.substr(0, end), end)) return part;
  }
  const std::size_t end = endOfStep(name, 0);
  if (auto part = end < name.size() ? search(aliases_, name.substr(0, end + 1), end) : std::nullopt) return part;
  return search(aliases_, name.substr(0, end), end);
}

std::vector<std::string_view> UniformNames::all() const {
  std::vector<std::string_view> names;
  for (const Roots* roots : {&variables_, &aliases_}) {
    for (const auto& [name, part] : *roots) {
      if (!name.ends_with('.') && !name.ends_with('[')) names.emplace_back(name);
    }
  }
  return names;
}

}  // namespace fragstep
