#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/problem.h"

namespace fragstep {

// The ball around a mesh's finite positions.
struct MeshBounds {
  std::array<double, 3> centre{};
  double radius = 1;

  bool operator==(const MeshBounds&) const = default;
};

// Indexed primitives in the order of their file. Each list of attributes has one element for each vertex.
struct Mesh {
  std::vector<std::array<float, 3>> positions;
  std::vector<std::array<float, 3>> normals;
  std::vector<std::array<float, 2>> uvs;      // Empty if the file has none.
  std::vector<std::array<float, 4>> colours;  // Empty if the file has none.
  // The bitangent is w * cross(normal, xyz). Empty, or zeros, where the file has none: see tangentsOf.
  std::vector<std::array<float, 4>> tangents;

  std::vector<std::uint32_t> indices;
  int corners = 3;  // Of each primitive: 3 for triangles, 2 for lines, 1 for points.

  MeshBounds bounds;
  bool inClipSpace = false;        // The quad, which needs no camera.
  std::vector<std::string> files;  // Those that were read, so that a change can be noticed.
  std::vector<Problem> notes;      // What loading had to leave out.

  std::size_t primitives() const { return indices.size() / static_cast<std::size_t>(corners); }
};

std::span<const std::string_view> builtInMeshNames();
bool isBuiltInMesh(std::string_view name);
bool hasMeshExtension(std::string_view path);

// A built-in shape, or else an OBJ, glTF or GLB file. Throws InputError.
std::shared_ptr<const Mesh> loadMesh(const std::string& nameOrPath);

// Likewise from a file's bytes. `path` names the file in messages, and is where a glTF's buffers are looked for.
Mesh parseMesh(std::string bytes, const std::string& path);

}  // namespace fragstep
