#pragma once

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>

namespace fragstep::made {

template <class Number>
std::string packed(std::initializer_list<Number> numbers) {
  std::string bytes(numbers.size() * sizeof(Number), '\0');
  std::memcpy(bytes.data(), numbers.begin(), bytes.size());
  return bytes;
}

inline std::string gltfJson(const std::string& members) { return R"({"asset": {"version": "2.0"}, )" + members + "}"; }

inline std::string glb(const std::string& members, std::string binary) {
  std::string json = gltfJson(R"("buffers": [{"byteLength": )" + std::to_string(binary.size()) + "}], " + members);
  json.resize((json.size() + 3) / 4 * 4, ' ');
  binary.resize((binary.size() + 3) / 4 * 4);
  const auto word = [](std::size_t number) { return packed({static_cast<std::uint32_t>(number)}); };
  return "glTF" + word(2) + word(28 + json.size() + binary.size()) + word(json.size()) + "JSON" + json +
         word(binary.size()) + std::string("BIN\0", 4) + binary;
}

// The corners of a unit square in the order of a strip, as accessor 0, and their normals as accessor 1.
inline std::string squareBytes() {
  return packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
}
inline constexpr const char* kSquareAccessors = R"(
  "bufferViews": [{"buffer": 0, "byteLength": 96}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
                {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "type": "VEC3", "count": 4}], )";
inline constexpr const char* kSquareMesh =
    R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "mode": 5}]}])";

inline std::string squareGlb(const std::string& members) { return glb(kSquareAccessors + members, squareBytes()); }

}  // namespace fragstep::made
