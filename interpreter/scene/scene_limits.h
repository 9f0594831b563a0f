#pragma once

#include <cstddef>
#include <cstdint>

namespace fragstep::limits {

inline constexpr std::size_t kDraws = 16'384;
inline constexpr std::size_t kTargets = 1024;  // That a scene file declares.
inline constexpr std::uint32_t kDrawInstances = 1U << 24;

}  // namespace fragstep::limits
