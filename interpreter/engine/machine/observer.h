#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/bytecode/bytecode.h"
#include "interpreter/engine/pixels/frame.h"
#include "interpreter/engine/pixels/lanes.h"

namespace fragstep {

// One stack entry or slot across the lanes. It means something only in active lanes.
struct LaneValues {
  const ir::Word* words = nullptr;
  bool uniform = false;  // One word stands for all lanes.

  ir::Word operator[](int lane) const { return words[uniform ? 0 : lane]; }
};

// A bytecode op that has just run in some lanes. For If, Call and jumps: that is about to.
struct Observation {
  std::uint32_t pc = 0;  // Its index in the program's code.
  LaneMask lanes;
  std::span<const LaneValues> popped;  // The deepest first.
  std::span<const LaneValues> pushed;  // For TraceVar, the components that it shows.
};

struct Fault {
  FaultKind kind = FaultKind::Domain;
  std::uint32_t pc = 0;  // The op at fault; for an unset value, the Load that first read it.
  LaneMask lanes;
  std::string_view problem;  // Static text.
  std::string_view cure;
  std::span<const LaneValues> operands;  // What that op popped; empty for an unset value.
};

// Which pixels a run of lanes stands for.
struct Tile {
  Pixel corner;
  int quadSpacing = 1;
  LaneMask inPicture;  // The others only help derivatives along.

  Pixel pixelOf(int lane) const {
    const int quad = lane / kQuadLanes;
    const int quadsAcross = kTileWidth / 2;
    return {corner.x + (quad % quadsAcross) * 2 * quadSpacing + (lane & 1),
            corner.y + (quad / quadsAcross) * 2 * quadSpacing + ((lane >> 1) & 1)};
  }

  // Calls `visit(lane, index)` for each pixel of the picture, with its index in a frame of that size.
  template <class Visit>
  void forEachPixel(Size size, Visit visit) const {
    if (quadSpacing != 1 || inPicture != LaneMask::all()) {
      return inPicture.forEach([&](int lane) { visit(lane, size.indexOf(pixelOf(lane))); });
    }
    for (int y = 0; y < kTileHeight; ++y) {
      std::size_t index = size.indexOf({corner.x, corner.y + y});
      const int first = y / 2 * 2 * kTileWidth + y % 2 * 2;
      for (int lane = first; lane < first + 2 * kTileWidth; lane += kQuadLanes) {
        visit(lane, index++);
        visit(lane + 1, index++);
      }
    }
  }
};

// Tracing and every analysis watch a run through this. One observer is used by one thread. It may
// throw to end the run.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void beginTile(const Tile& /*tile*/) {}
  virtual void observe(const Observation& /*observation*/) {}
  virtual void fault(const Fault& /*fault*/) {}
  // Each of the counted ops `pcs` has run `runs` more times in `lanes`. Runs that vary are zero in the other lanes.
  virtual void count(std::span<const std::uint32_t> /*pcs*/, LaneMask /*lanes*/, LaneValues /*runs*/) {}
  // The epilogue: called however the lanes left, so that a trace can close what a discard left open.
  virtual void endTile(LaneMask /*discarded*/) {}
};

}  // namespace fragstep
