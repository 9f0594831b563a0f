#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "interpreter/pipeline/tile.h"
#include "interpreter/scene/compiled_scene.h"

namespace fragstep {

inline constexpr float kVisibleChange = 4.0f / 255;

// The largest change in any channel, as the pass's host shows the colours. A buffer's values have no range, so above 1
// their change is relative.
float changeBetween(const Colour& first, const Colour& second, const CompiledPass& pass);

// Where two pictures of one pass visibly differ.
struct ChangedPixels {
  enum class Mark : std::uint8_t {
    Same,
    Edge,  // A sharp edge has moved over this pixel's centre, as it may between any two GPUs.
    Changed,
    NotCompared,
  };

  ChangedPixels(const Frame& first, const Frame& second, const CompiledPass& pass, const TileChoice& compared = {});

  std::size_t count(Mark mark) const;

  Size size;
  std::vector<Mark> marks;  // By pixel.
};

}  // namespace fragstep
