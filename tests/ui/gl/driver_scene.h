#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "tests/support/catch.h"
#include "ui/gl/gl_runner.h"

namespace fragstep {

inline Player playerOf(const Scene& scene) {
  Player player(scene, compileScene(scene));
  INFO(fmt::format("{}", fmt::join(player.compiled()->messages(), "")));
  REQUIRE(player.compiled()->ok());
  return player;
}

inline Colour driverColour(const Scene& scene, Pixel pixel = {}) {
  return renderWithGl(playerOf(scene)).frame.at(pixel);
}

// The share of pixels at which the driver and the interpreter are further apart than `tolerance`.
inline double shareThatDiffers(const Scene& scene, float tolerance) {
  const Player player = playerOf(scene);
  const Frame theirs = renderWithGl(player).frame;
  const Frame ours = player.render(player.chosen());
  double differing = 0;
  for (std::size_t i = 0; i < ours.colours.size(); ++i) {
    const auto close = [tolerance](float a, float b) { return std::abs(a - b) <= tolerance; };
    differing += std::ranges::equal(ours.colours[i], theirs.colours[i], close) ? 0 : 1;
  }
  return differing / static_cast<double>(ours.colours.size());
}

}  // namespace fragstep
