#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>

#include "interpreter/engine/machine/observer.h"

namespace fragstep {

// Which of some stores each lane ran last, so that a fault in an output can be blamed on a statement.
class LastStores {
 public:
  explicit LastStores(std::uint32_t none) { pcs_.fill(none); }

  void see(const Observation& store) {
    store.lanes.forEach([&](int lane) { pcs_[static_cast<std::size_t>(lane)] = store.pc; });
  }

  // The lanes for which `isAtFault(lane)` holds, by their last store.
  template <class Test>
  std::map<std::uint32_t, LaneMask> blame(LaneMask lanes, Test isAtFault) const {
    std::map<std::uint32_t, LaneMask> byStore;
    lanes.forEach([&](int lane) {
      if (isAtFault(lane)) byStore[pcs_[static_cast<std::size_t>(lane)]].add(lane);
    });
    return byStore;
  }

 private:
  std::array<std::uint32_t, kLanes> pcs_{};
};

}  // namespace fragstep
