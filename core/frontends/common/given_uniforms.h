#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "core/types/type.h"

namespace fragstep {

// Which uniforms the user gives values. The values are not known until the shader runs, but a buffer is as long as
// what it is given, and an override that is not given follows those that are.
struct GivenUniforms {
  std::map<std::string, std::size_t, std::less<>> counts;  // How many numbers each path has, such as "lights[1].gain".

  bool has(std::string_view name) const { return counts.contains(name); }

  // The type of the runtime-sized array at `path`: "lights", or "scene.lights" for the last member of a struct whose
  // other members have `slotsBefore` slots. It has at least one element, and is within limits::kTypeSlots.
  ir::Type bufferType(std::string_view path, const ir::Type& element, std::uint32_t slotsBefore = 0) const;

  bool operator==(const GivenUniforms&) const = default;
};

}  // namespace fragstep
