#pragma once

#include <cstddef>

#include "core/support/limits.h"

namespace fragstep::limits {

inline constexpr std::size_t kCaptureBytes = 1024 * kMebibyte;  // Of the file, and of its contents once unpacked.
inline constexpr std::size_t kCaptureIndexBytes = 64 * kMebibyte;
inline constexpr std::size_t kCaptureWords = std::size_t{1} << 28;  // Decoded vertex attributes and indices, in all.
// What the draws refer to, in all: each image of each texture as it is read, and each uniform as it is set.
inline constexpr std::size_t kCaptureReferences = std::size_t{1} << 23;

}  // namespace fragstep::limits
