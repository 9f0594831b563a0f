#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "interpreter/analysis/common/subject.h"

namespace fragstep {

// Which of the fragments that a draw with geometry gives to each pixel matter to the picture. Making it runs the draw.
// For vertices, and for a draw that covers its target, it runs nothing and every lane but the helpers matters.
class ShownFragments {
 public:
  // `outputs`, unless null, gets the colour that the shader gave to each pixel's chosen fragment, if that was written.
  ShownFragments(const AnalysedRun& subject, const AnalysisOptions& options, Frame* outputs = nullptr);

  // For each pixel, the one fragment that AnalysedRun::fragmentAt gives: the last written, or else the last that ran.
  LaneMask chosenIn(const Tile& tile) const;
  // The last written to each sample; with blending, also those before it; and where none was written, one that was
  // discarded.
  LaneMask showingIn(const Tile& tile) const;
  // Whether the draw writes a pixel in any of the tiles. One that covers its target does.
  bool writesIn(const TileChoice& tiles) const;

 private:
  class Recorder;
  enum class Outcome : std::uint8_t { None, Hidden, Discarded, Written };

  struct Chosen {
    std::uint64_t order = 0;  // Grows with the instance and the primitive.
    Outcome outcome = Outcome::None;
  };
  // A tile's pixels, by lane.
  struct Block {
    std::array<Chosen, kLanes> chosen{};
    std::vector<Samples<std::uint64_t>> sampleOrders;  // Of each sample's last writer, if multisampled.
    bool isWritten = false;
  };

  template <class Test>
  LaneMask lanesWhere(const Tile& tile, Test test) const;

  Size size_;
  bool blends_ = false;
  // Null where the draw has no fragment, since most draws of a captured frame cover little of it.
  std::vector<std::unique_ptr<Block>> blocks_;
};

}  // namespace fragstep
