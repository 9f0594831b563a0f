#pragma once

#include <cstdint>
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
  // The last written; with blending, also those before it; and where none was written, one that was discarded.
  LaneMask showingIn(const Tile& tile) const;

 private:
  class Recorder;
  enum class Outcome : std::uint8_t { None, Hidden, Discarded, Written };

  template <class Test>
  LaneMask lanesWhere(const Tile& tile, Test test) const;

  Size size_;
  bool blends_ = false;
  // By pixel, of its chosen fragment. An order grows with the instance and the primitive.
  std::vector<std::uint64_t> orders_;
  std::vector<Outcome> outcomes_;
};

}  // namespace fragstep
