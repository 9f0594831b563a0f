#pragma once

#include <array>

#include "core/types/type.h"
#include "interpreter/engine/pixels/lanes.h"

namespace fragstep {

// Indexed by the eight mask bits of a group: a word of all ones or zeros for each lane.
alignas(64) inline constexpr auto kExpandedMasks = [] {
  std::array<std::array<ir::Word, kGroupLanes>, 1 << kGroupLanes> masks{};
  for (std::size_t bits = 0; bits < masks.size(); ++bits) {
    for (std::size_t lane = 0; lane < kGroupLanes; ++lane)
      masks[bits][lane] = ((bits >> lane) & 1) != 0 ? ir::kTrue : 0;
  }
  return masks;
}();

}  // namespace fragstep
