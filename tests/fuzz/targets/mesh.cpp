#include "interpreter/scene/meshes/mesh.h"

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>

#include "core/support/error.h"
#include "interpreter/scene/meshes/surface.h"
#include "tests/fuzz/targets/targets.h"

namespace fragstep::fuzz {

Reach mesh(std::string_view bytes) {
  Mesh read;
  try {
    read = parseMesh(std::string(bytes), "no-such-folder/fuzzed");
  } catch (const InputError&) {
    return Reach::Refused;
  }
  const std::size_t vertices = read.positions.size();
  const auto fits = [&](const auto& list) { return list.empty() || list.size() == vertices; };
  const bool whole = read.normals.size() == vertices && fits(read.uvs) && fits(read.colours) && fits(read.tangents) &&
                     read.primitives() * static_cast<std::size_t>(read.corners) == read.indices.size() &&
                     std::ranges::all_of(read.indices, [&](std::size_t index) { return index < vertices; });
  if (!whole || tangentsOf(read).size() != vertices) throw std::logic_error("a mesh's lists disagree");
  return Reach::Ran;
}

}  // namespace fragstep::fuzz
