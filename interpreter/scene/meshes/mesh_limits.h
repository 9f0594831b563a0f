#pragma once

#include <cstddef>

#include "core/support/limits.h"

namespace fragstep::limits {

inline constexpr std::size_t kMeshFileBytes = 512 * kMebibyte;  // A glTF's buffers together may have as many again.
inline constexpr std::size_t kGltfJsonBytes = 128 * kMebibyte;
inline constexpr std::size_t kGltfJsonValues = 2'000'000;
inline constexpr std::size_t kGltfItems = 200'000;  // Nodes, meshes, accessors or buffer views.
inline constexpr std::size_t kMeshVertices = 10'000'000;
inline constexpr std::size_t kMeshPrimitives = 10'000'000;
inline constexpr std::size_t kMeshParts = 1'000'000;  // A glTF's primitives, counted for each node that shows them.
inline constexpr std::size_t kPolygonTests = 100'000'000;  // Point-in-triangle tests for all concave polygons.

}  // namespace fragstep::limits
