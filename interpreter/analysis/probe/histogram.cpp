#include "interpreter/analysis/probe/histogram.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <utility>

namespace fragstep {
namespace {

constexpr double kGreatestWhole = 0x1p32;  // No int or uint is larger, and larger floats are whole only by rounding.

// Calls visit(value) for each finite value, until `visit` returns false.
template <class Visit>
bool forEachFiniteValue(const Probe& probe, const ProbeLegend& legend, Visit visit) {
  for (std::size_t i = legend.firstComponent; i < legend.firstComponent + legend.components; ++i) {
    for (std::size_t pixel = 0; pixel < probe.hits.size(); ++pixel) {
      const double value = probe.number(pixel, i);
      if (probe.reached(pixel) && std::isfinite(value) && !visit(value)) return false;
    }
  }
  return true;
}

// The numbers first, first + step, ... that a probe's values are drawn from.
struct WholeNumbers {
  double first = 0;
  double step = 1;
  std::int64_t count = 0;
};

// Nothing if a value has a fraction, or if the legend's range holds none of the numbers.
std::optional<WholeNumbers> wholeNumbersOf(const Probe& probe, const ProbeLegend& legend) {
  if (std::max(-legend.range.low, legend.range.high) > kGreatestWhole) return std::nullopt;
  std::optional<double> origin;
  std::int64_t divisor = 0;
  const bool allWhole = forEachFiniteValue(probe, legend, [&](double value) {
    if (value != std::trunc(value) || std::abs(value) > kGreatestWhole) return false;
    if (!origin) origin = value;
    if (divisor != 1) divisor = std::gcd(divisor, static_cast<std::int64_t>(value - *origin));
    return true;
  });
  if (!allWhole || !origin) return std::nullopt;
  const auto step = static_cast<double>(std::max<std::int64_t>(divisor, 1));
  const double first = *origin + step * std::ceil((legend.range.low - *origin) / step);
  if (first > legend.range.high) return std::nullopt;
  return WholeNumbers{first, step, static_cast<std::int64_t>((legend.range.high - first) / step) + 1};
}

// How many of `count` numbers go in a bin. A short last bin would look like a dip, so the fullest last bin wins.
std::int64_t numbersPerBin(std::int64_t count, std::int64_t bins) {
  if (count <= 2 * bins) return 1;
  const auto sizeFor = [&](std::int64_t tried) { return (count + tried - 1) / tried; };
  const auto merit = [&](std::int64_t tried) {
    const std::int64_t size = sizeFor(tried);
    return std::pair(static_cast<double>((count - 1) % size + 1) / static_cast<double>(size), -std::abs(tried - bins));
  };
  std::int64_t best = bins;
  for (std::int64_t tried = (bins + 1) / 2; tried <= 2 * bins; ++tried) {
    if (merit(tried) > merit(best)) best = tried;
  }
  return sizeFor(best);
}

Histogram emptyHistogramOf(const Probe& probe, const ProbeLegend& legend, std::size_t bins) {
  const std::optional<WholeNumbers> whole = wholeNumbersOf(probe, legend);
  if (!whole) {
    return {.counts = std::vector<std::size_t>(bins),
            .start = legend.range.low,
            .width = (legend.range.high - legend.range.low) / static_cast<double>(bins)};
  }
  const std::int64_t size = numbersPerBin(whole->count, static_cast<std::int64_t>(bins));
  return {.counts = std::vector<std::size_t>(static_cast<std::size_t>((whole->count + size - 1) / size)),
          .start = whole->first,
          .width = whole->step * static_cast<double>(size),
          .step = whole->step,
          .last = whole->first + whole->step * static_cast<double>(whole->count - 1)};
}

}  // namespace

std::string Histogram::label(std::size_t bin) const {
  if (!isWhole()) return fmt::format("from {:.4g}", startOf(bin));
  const auto low = static_cast<std::int64_t>(startOf(bin));
  const auto high = static_cast<std::int64_t>(std::min(startOf(bin + 1) - step, last));
  return low == high ? std::to_string(low) : fmt::format("{} to {}", low, high);
}

Histogram histogramOf(const Probe& probe, const ProbeLegend& legend, std::size_t bins) {
  Histogram histogram = emptyHistogramOf(probe, legend, bins);
  const auto count = static_cast<double>(histogram.counts.size());
  // Adjacent pixels mostly share a bin, so each run of such pixels is counted at once.
  std::size_t bin = 0;
  std::size_t inRun = 0;
  forEachFiniteValue(probe, legend, [&](double value) {
    const double position =
        histogram.isWhole() ? (value - histogram.start) / histogram.width : legend.range.shareOf(value) * count;
    const auto next = static_cast<std::size_t>(std::clamp(position, 0.0, count - 1));
    if (next != bin) histogram.counts[std::exchange(bin, next)] += std::exchange(inRun, 0);
    ++inRun;
    return true;
  });
  histogram.counts[bin] += inRun;
  return histogram;
}

}  // namespace fragstep
