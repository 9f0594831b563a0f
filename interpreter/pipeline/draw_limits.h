#pragma once

#include <cstddef>
#include <cstdint>

#include "core/support/limits.h"

namespace fragstep::limits {

inline constexpr std::uint32_t kDrawVertices = 1U << 26;       // From the lowest index to the highest.
inline constexpr std::uint64_t kDrawElements = 1U << 30;       // Indices or vertices, over all instances.
inline constexpr std::size_t kVertexBytes = 1024 * kMebibyte;  // The outputs of one instance's vertices.
inline constexpr std::size_t kPixelFragments = 100'000;        // In the history of one pixel in one draw.
inline constexpr int kViewportReach = 32'768;                  // Of a viewport's corner and of its size.
inline constexpr float kPointSize = 1024;                      // A larger point or a wider line is drawn at this size.

}  // namespace fragstep::limits
