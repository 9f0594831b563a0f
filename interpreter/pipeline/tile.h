#pragma once

#include <cstddef>

#include "interpreter/engine/machine/observer.h"
#include "interpreter/engine/pixels/frame.h"
#include "interpreter/engine/pixels/lanes.h"

namespace fragstep {

// A tile has a pixel for each lane. The quads fill the tile by rows.
inline constexpr int kTileWidth = 16;
inline constexpr int kTileHeight = kLanes / kTileWidth;

// The pixels that the lanes stand for during one run.
struct Tile {
  Pixel corner;
  int quadSpacing = 1;  // Above 1, the tile holds only every Nth quad in each direction.
  LaneMask inPicture;   // The other lanes are helpers, which run only for derivatives.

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

// An observer of a frame, which also hears which pixels the lanes stand for.
class TileObserver : public Observer {
 public:
  virtual void beginTile(const Tile& /*tile*/) {}
  // Called however the lanes ended, even if all were discarded.
  virtual void endTile(LaneMask /*discarded*/) {}
};

}  // namespace fragstep
