#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "interpreter/engine/pixels/frame.h"
#include "interpreter/engine/pixels/lanes.h"

// The loops over a batch that gain from the CPU's widest vectors. Each gives the same bits with any width.
namespace fragstep::raster {

// By lane, the weights of a primitive's second and third corner.
struct LaneWeights {
  std::array<float, kLanes> second;
  std::array<float, kLanes> third;
};

// Fills the lanes [begin, end), which are whole quads, of each of `results` from that column of the three corners.
void interpolateLanes(const LaneWeights& weights, std::size_t begin, std::size_t end,
                      std::array<const std::uint32_t*, 3> corners, std::span<std::uint32_t* const> results);

// These two round as ColourRounding does. A channel that a format lacks has its one value as both limits.
void roundToSteps(std::span<Colour, kLanes> colours, const Colour& lowest, const Colour& highest, const Colour& steps);
void roundAllToHalves(std::span<Colour, kLanes> colours);

}  // namespace fragstep::raster
