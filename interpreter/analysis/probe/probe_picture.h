#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "interpreter/analysis/common/colour_scale.h"
#include "interpreter/analysis/probe/probe.h"

namespace fragstep {

struct ValueRange {
  double low = 0;
  double high = 1;

  double shareOf(double value) const {
    return high > low ? (value - low) / (high - low) : (value < low ? 0 : value > high ? 1 : 0.5);
  }
  bool operator==(const ValueRange&) const = default;
};

// Counts are of pixels.
struct ProbeSummary {
  std::size_t reached = 0;
  std::size_t nan = 0;  // A NaN in any component counts; likewise for `infinite` and `isTrue`.
  std::size_t infinite = 0;
  std::size_t isTrue = 0;
  std::optional<Pixel> firstNan;
  std::optional<Pixel> firstTrue;
  std::uint32_t mostHits = 0;
  // For each component, without NaNs unless there is nothing else. Empty if no pixel was reached.
  std::vector<ValueRange> extremes;
  std::vector<std::optional<ValueRange>> finiteExtremes;
};
ProbeSummary summarise(const Probe& probe);

struct ProbeLook {
  enum class Range : std::uint8_t {
    Automatic,  // From the least finite value to the greatest.
    Signed,     // Zero in the middle.
    Fixed,
  };
  Range range = Range::Automatic;
  ValueRange fixed;
  std::optional<std::size_t> component;  // By default a vector's first three are red, green and blue.

  bool operator==(const ProbeLook&) const = default;
};

// How values become colours.
struct ProbeLegend {
  ValueRange range;
  std::optional<ColourScale> scale;  // None where components are channels.
  std::size_t firstComponent = 0;
  std::size_t components = 1;
};
ProbeLegend legendOf(const Probe& probe, const ProbeSummary& summary, const ProbeLook& look);

// Unreached pixels are hatched; NaNs and infinities have their own colours.
Frame paintProbe(const Probe& probe, const ProbeLegend& legend);
// The first four components as channels. With fewer, alpha is 1 where the pixel was reached.
Frame rawProbe(const Probe& probe);

}  // namespace fragstep
