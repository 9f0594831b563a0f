#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "interpreter/scene/meshes/mesh.h"

// What is worked out from a mesh's triangles, where its file does not say.
namespace fragstep {

// Throws InputError, in the name of the file `path`, if a mesh of this size would pass a limit.
void checkMeshSize(std::size_t vertices, std::size_t primitives, const std::string& path);

enum class MadeNormals : std::uint8_t { Flat, SmoothWithCreases };
inline constexpr std::uint32_t kKeepsNormal = ~std::uint32_t{0};

// `places` has an entry for each vertex: kKeepsNormal, or a vertex index that all vertices at one point share. A
// vertex that needs several normals keeps the first, and its copies go to the end.
void makeNormals(Mesh& mesh, std::span<const std::uint32_t> places, MadeNormals style, const std::string& path);

// The file's tangents, or else unit vectors across each normal in the direction in which u grows.
std::vector<std::array<float, 4>> tangentsOf(const Mesh& mesh);

MeshBounds boundsOf(const Mesh& mesh);

}  // namespace fragstep
