#pragma once

#include <cstring>

#include "core/types/type.h"
#include "interpreter/engine/pixels/lanes.h"

namespace fragstep {

// The compiler's own vector, which every target has in this width.
using QuadFloats = float __attribute__((vector_size(kQuadLanes * sizeof(float))));

// `kAcross` is the distance between the lanes of a pair: 1 along x and 2 along y. The quad's other pair stands in where
// one has a lane that is not `running`, and with neither the difference is 0.
template <int kAcross, bool kFine>
QuadFloats differencesInQuad(QuadFloats lanes, unsigned running) {
  constexpr int kOther = 3 - kAcross;
  constexpr unsigned kPair = 1U | 1U << kAcross;
  const auto byPair = [](float first, float second) {
    if (!kFine) second = first;
    return kAcross == 1 ? QuadFloats{first, first, second, second} : QuadFloats{first, second, first, second};
  };
  if (running == 0xF) return byPair(lanes[kAcross], lanes[3]) - byPair(lanes[0], lanes[kOther]);
  const bool hasSecond = ((running >> kOther) & kPair) == kPair;
  const float second = hasSecond ? lanes[3] - lanes[kOther] : 0.0F;
  const float first = (running & kPair) == kPair ? lanes[kAcross] - lanes[0] : second;
  return byPair(first, hasSecond ? second : first);
}

// For each group that has a running lane. The two slots may be one.
template <int kAcross, bool kFine>
void differencesInSlot(const ir::Word* from, ir::Word* to, LaneMask running) {
  const auto apply = [&](int lane, unsigned ofQuad) {
    QuadFloats lanes;
    std::memcpy(&lanes, from + lane, sizeof lanes);
    lanes = differencesInQuad<kAcross, kFine>(lanes, ofQuad);
    std::memcpy(to + lane, &lanes, sizeof lanes);
  };
  if (running == LaneMask::all()) {
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes; lane += kQuadLanes) apply(lane, 0xF);
    return;
  }
  for (int group = 0; group < kGroups; ++group) {
    const unsigned lanes = running.group(group);
    if (lanes == 0xFF) {
      apply(group * kGroupLanes, 0xF);
      apply(group * kGroupLanes + kQuadLanes, 0xF);
    } else if (lanes != 0) {
      apply(group * kGroupLanes, lanes & 0xF);
      apply(group * kGroupLanes + kQuadLanes, lanes >> kQuadLanes);
    }
  }
}

}  // namespace fragstep
