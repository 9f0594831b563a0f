#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytecode/bytecode.h"

namespace fragstep {

// A uniform variable, or a field, element or component of a uniform variable.
struct UniformPart {
  ir::VariableId variable = 0;
  ir::Type type;
  std::uint32_t offset = 0;  // Among a run's uniform words.
};

// Finds a program's uniforms by the names that people type. Must not outlive the program.
class UniformNames {
 public:
  UniformNames() = default;
  explicit UniformNames(const bytecode::Program& program);

  // Takes "a", "a[1].gain" or "v.x". A block's member is "member", "instance.member" or "Block.member".
  std::optional<UniformPart> find(std::string_view name) const;
  std::vector<std::string_view> all() const;  // For suggestions.

 private:
  using Roots = std::multimap<std::string, UniformPart, std::less<>>;

  void indexFields(const ir::Type& type);
  std::optional<UniformPart> follow(UniformPart part, std::string_view path) const;

  Roots variables_;
  Roots aliases_;  // Each block's members, and the block's own name with the '.' or '[' that follows.
  std::map<const std::vector<ir::Field>*, std::map<std::string_view, std::size_t>> fieldIndices_;  // By struct.
};

}  // namespace fragstep
