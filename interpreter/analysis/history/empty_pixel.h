#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/analysis/history/pixel_history.h"

namespace fragstep {

// One reason why a draw left a pixel unwritten.
struct EmptyReason {
  enum class Kind : std::uint8_t {
    // Fragments landed, and were dropped:
    Depth,
    Stencil,
    Scissor,
    Discarded,
    Culled,
    Alpha,
    Masked,
    // Primitives gave no fragment:
    NotFinite,
    BehindCamera,
    Clipped,
    NoArea,
    BetweenPixels,
    Uncovered,  // The draw shows elsewhere.
    NoPrimitives,
  };

  Kind kind = Kind::Uncovered;
  std::uint32_t draw = 0;
  std::uint64_t count = 0;            // Of fragments or primitives.
  bool wholeDraw = false;             // The draw covers no pixel at all, and `count` is of all its primitives.
  std::optional<Invocation> example;  // A fragment or a vertex that is worth stepping.
  std::string text;                   // Such as "all 12 triangles lie behind the camera: vertex 0 has w = -3".
};
std::string_view nameOf(EmptyReason::Kind kind);  // "depth", "nan", "behind-camera", "no-area"...

// Empty if a fragment was written; else at least one reason for each of the history's draws, the last draw first.
std::vector<EmptyReason> whyEmpty(const Player& player, const PixelHistory& history, const PlayOptions& options);

// "nothing is written to pixel 3,4, because " and the most telling reason.
std::string describeEmptyPixel(Pixel pixel, const std::vector<EmptyReason>& reasons);

}  // namespace fragstep
