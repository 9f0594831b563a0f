#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include "interpreter/engine/machine/observer.h"
#include "interpreter/engine/pixels/frame.h"
#include "interpreter/engine/pixels/invocation.h"
#include "interpreter/engine/pixels/lanes.h"
#include "interpreter/pipeline/samples.h"

namespace fragstep {

// A tile has a pixel for each lane. The quads fill the tile by rows.
inline constexpr int kTileWidth = 16;
inline constexpr int kTileHeight = kLanes / kTileWidth;

// How many tiles cover a picture, across and down.
inline Size tilesOf(Size size) {
  return {(size.width + kTileWidth - 1) / kTileWidth, (size.height + kTileHeight - 1) / kTileHeight};
}

// The index of the pixel's tile, by rows.
inline std::size_t tileIndexOf(Size size, Pixel pixel) {
  return tilesOf(size).indexOf({pixel.x / kTileWidth, pixel.y / kTileHeight});
}

// The corner of the pixel's tile, and the pixel's lane there.
inline std::pair<Pixel, int> placeInTile(Pixel pixel) {
  const Pixel inTile{pixel.x % kTileWidth, pixel.y % kTileHeight};
  const int quad = inTile.y / 2 * (kTileWidth / 2) + inTile.x / 2;
  return {{pixel.x - inTile.x, pixel.y - inTile.y}, quad * kQuadLanes + laneOf(inTile)};
}

struct VertexId {
  std::uint32_t vertex = 0;
  std::uint32_t instance = 0;

  bool operator==(const VertexId&) const = default;
};

struct PrimitiveId {
  std::uint32_t index = 0;  // gl_PrimitiveID, which starts from 0 in each instance.
  std::uint32_t instance = 0;

  bool operator==(const PrimitiveId&) const = default;
};

struct QuadPlace {
  Pixel corner;
  PrimitiveId primitive;
};

// What the lanes stand for during one run: a block of pixels, quads of several primitives, or vertices.
struct Tile {
  Pixel corner;
  int quadSpacing = 1;  // Above 1, the tile holds only every Nth quad in each direction.
  LaneMask inPicture;   // The other lanes are helpers, which run only for derivatives.
  // In a draw with geometry, one of these replaces `corner`. Both last only until the observer's next beginTile.
  const QuadPlace* quads = nullptr;    // By quad. Several lanes may then have the same pixel.
  const VertexId* vertices = nullptr;  // By lane.
  // By lane, in a multisampled draw: the samples that it wrote. Filled in by the time of tileWritten.
  const SampleMask* writtenSamples = nullptr;

  Invocation invocationOf(std::size_t draw, int lane) const {
    if (vertices != nullptr) return Invocation::ofVertex(draw, vertices[lane].vertex, vertices[lane].instance);
    const PrimitiveId primitive = quads != nullptr ? quads[lane / kQuadLanes].primitive : PrimitiveId{};
    return Invocation::ofFragment(draw, pixelOf(lane), primitive.index, primitive.instance);
  }

  Pixel pixelOf(int lane) const {
    const int quad = lane / kQuadLanes;
    if (quads != nullptr) return {quads[quad].corner.x + (lane & 1), quads[quad].corner.y + ((lane >> 1) & 1)};
    const int quadsAcross = kTileWidth / 2;
    return {corner.x + (quad % quadsAcross) * 2 * quadSpacing + (lane & 1),
            corner.y + (quad / quadsAcross) * 2 * quadSpacing + ((lane >> 1) & 1)};
  }

  // Calls `visit(lane, index)` for each pixel of the picture, with its index in a frame of that size.
  template <class Visit>
  void forEachPixel(Size size, Visit visit) const {
    if (quads != nullptr || quadSpacing != 1 || inPicture != LaneMask::all()) {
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

// An observer of a draw, which also hears what the lanes stand for.
class TileObserver : public Observer {
 public:
  virtual void beginTile(const Tile& /*tile*/) {}
  // Called however the lanes ended, even if all were discarded.
  virtual void endTile(LaneMask /*discarded*/) {}
  // Follows endTile for the fragments of a draw with geometry: the lanes that passed every test.
  virtual void tileWritten(LaneMask /*written*/) {}
};

// Given a tile's corner, whether that tile runs: a sample of the picture. If empty, every tile runs.
using TileChoice = std::function<bool(Pixel corner)>;

}  // namespace fragstep
