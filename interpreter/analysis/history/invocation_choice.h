#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "interpreter/analysis/history/empty_pixel.h"

namespace fragstep {

// An invocation as a person names it, in the picture that a player shows.
struct InvocationChoice {
  std::optional<Pixel> pixel;
  std::optional<std::size_t> fragment;  // An index into the pixel's history; by default PixelHistory::toStep.
  std::optional<std::size_t> corner;    // That vertex of the fragment's primitive, in place of the fragment.
  std::optional<std::uint32_t> vertex;  // Any vertex; then no pixel is needed.
  std::optional<std::uint32_t> instance;
  std::optional<std::size_t> draw;  // By default the last that wrote the pixel, or the last that has vertices.
};

struct ChosenInvocation {
  Invocation invocation;
  std::optional<Invocation> fragment;  // The invocation itself, or the fragment of which it is a corner.
  std::optional<Fate> fate;            // Of that fragment, where it had to be looked for.
};

// No fragment ran for the pixel.
class EmptyPixel : public InputError {
 public:
  EmptyPixel(Pixel pixel, const std::vector<EmptyReason>& reasons);
  const std::optional<Invocation>& example() const { return example_; }  // As in EmptyReason.

 private:
  std::optional<Invocation> example_;
};

// The choice must have a pixel or a vertex. Throws EmptyPixel, another InputError if there is no such invocation, and
// what a render throws.
ChosenInvocation chooseInvocation(const Player& player, PassRun shown, const InvocationChoice& choice,
                                  const PlayOptions& options);

// Whether the picture of `shown` is made by one draw that covers it, so that a pixel needs no history.
bool hasOneFragmentPerPixel(const Player& player, PassRun shown);

// The last of the draws that made the picture to have a vertex stage.
std::optional<std::size_t> lastMeshDraw(const Player& player, PassRun shown);

// For a pixel whose history ran out of steps: an invocation that is likely to show the endless loop.
std::optional<Invocation> suspectOfEndlessPixel(const Player& player, PassRun shown, Pixel pixel,
                                                const PlayOptions& options);

}  // namespace fragstep
