#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace fragstep {

// What a vertex shader's attribute is given: a part of the mesh, or the same numbers at every vertex.
struct AttributeFeed {
  enum class Source : std::uint8_t { Numbers, Positions, Normals, Uvs, Tangents, Bitangents, Colours, FlippedUvs };

  Source source = Source::Numbers;
  std::vector<double> numbers;  // Matrices by column. Those that are missing come from (0, 0, 0, 1).

  bool operator==(const AttributeFeed&) const = default;
};

using AttributeFeeds = std::map<std::string, AttributeFeed>;  // By the attribute's name.

// Takes "position", "normal", "uv", "tangent", "bitangent", "color", "flipped-uv" or numbers. Throws InputError.
AttributeFeed parseAttributeFeed(std::string_view text);
std::string textOf(const AttributeFeed& feed);  // The inverse.

}  // namespace fragstep
