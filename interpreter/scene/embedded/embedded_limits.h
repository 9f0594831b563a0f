#pragma once

#include <cstddef>

#include "core/support/limits.h"

namespace fragstep::limits {

inline constexpr std::size_t kEmbeddedShaders = 1024;  // In one program file.
inline constexpr int kEmbeddedDepth = 48;              // Of brackets, constants and macros; deeper values are unknown.
// Bytes of strings built, and tokens read, while one file is searched.
inline constexpr std::size_t kEmbeddedWork = 128 * kMebibyte;
// The same measure, spent on following the functions that build one file's shaders. Past it, their values are unknown.
inline constexpr std::size_t kBuilderWork = 32 * kMebibyte;
inline constexpr int kBuilderCalls = 3;             // Callers through which a function's arguments are followed.
inline constexpr std::size_t kNeighbourFiles = 64;  // That are searched for a constant which a program does not define.

}  // namespace fragstep::limits
