#pragma once

#include <cstddef>

#include "core/support/limits.h"

// The bounds that only SPIR-V modules have.
namespace fragstep::limits {

inline constexpr std::size_t kSpirvInstructions = 1'000'000;
inline constexpr std::size_t kSpirvBlocks = 65'536;  // In one function; the cases of a switch count too.
inline constexpr int kSpirvNesting = 1024;           // Of loops, selections and forward jumps.
inline constexpr std::size_t kSpirvNameBytes = 256;  // A longer name is cut.

}  // namespace fragstep::limits
