#include "interpreter/analysis/probe/probe_picture.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fragstep {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();
constexpr ValueRange kNoValues{kEndless, -kEndless};

void widen(ValueRange& range, ValueRange other) {
  range = {std::min(range.low, other.low), std::max(range.high, other.high)};
}

Colour colourOfProbed(const Probe& probe, const ProbeLegend& legend, std::size_t pixel) {
  Colour colour{0, 0, 0, 1};
  bool infinite = false;
  for (std::size_t i = 0; i < legend.components; ++i) {
    const double value = probe.number(pixel, legend.firstComponent + i);
    if (std::isnan(value)) return kNanColour;
    infinite = infinite || std::isinf(value);
    colour[i] = static_cast<float>(std::clamp(legend.range.shareOf(value), 0.0, 1.0));
  }
  if (infinite) return kInfinityColour;
  return legend.scale ? colourOnScale(*legend.scale, colour[0]) : colour;
}

// Counts the pixels that hold a NaN, an infinity or a true bool.
void countNotablePixels(const Probe& probe, ProbeSummary& summary) {
  const bool isBool = probe.type.shape().scalar == ir::Scalar::Bool;
  for (std::size_t pixel = 0; pixel < probe.hits.size(); ++pixel) {
    if (!probe.reached(pixel)) continue;
    bool nan = false;
    bool infinite = false;
    bool isTrue = false;
    for (std::size_t i = 0; i < probe.type.slots(); ++i) {
      const double value = probe.number(pixel, i);
      nan = nan || std::isnan(value);
      infinite = infinite || std::isinf(value);
      isTrue = isTrue || (isBool && value != 0);
      if (std::isinf(value)) widen(summary.extremes[i], {value, value});
    }
    if (nan && summary.nan++ == 0) summary.firstNan = probe.size.pixelAt(pixel);
    if (isTrue && summary.isTrue++ == 0) summary.firstTrue = probe.size.pixelAt(pixel);
    summary.infinite += infinite ? 1 : 0;
  }
}

}  // namespace

ProbeSummary summarise(const Probe& probe) {
  const std::size_t slots = probe.type.slots();
  const bool isBool = probe.type.shape().scalar == ir::Scalar::Bool;
  std::vector<ValueRange> finite(slots, kNoValues);
  ProbeSummary summary{.extremes = finite};
  for (std::size_t pixel = 0; pixel < probe.hits.size(); ++pixel) summary.reached += probe.reached(pixel) ? 1 : 0;
  summary.mostHits = probe.hits.empty() ? 0 : std::ranges::max(probe.hits);
  bool allFinite = true;
  for (std::size_t i = 0; i < slots; ++i) {
    ValueRange range = kNoValues;
    for (std::size_t pixel = 0; pixel < probe.hits.size(); ++pixel) {
      if (!probe.reached(pixel)) continue;
      const double value = probe.number(pixel, i);
      if (value >= range.low && value <= range.high) continue;
      if (std::isfinite(value)) {
        widen(range, {value, value});
      } else {
        allFinite = false;
      }
    }
    finite[i] = range;
  }
  if (isBool || !allFinite) countNotablePixels(probe, summary);
  for (std::size_t i = 0; i < slots; ++i) {
    widen(summary.extremes[i], finite[i]);
    if (summary.extremes[i] == kNoValues) summary.extremes[i] = {std::nan(""), std::nan("")};
    summary.finiteExtremes.push_back(finite[i] == kNoValues ? std::nullopt : std::optional(finite[i]));
  }
  if (summary.reached == 0) summary.extremes.clear();
  return summary;
}

ProbeLegend legendOf(const Probe& probe, const ProbeSummary& summary, const ProbeLook& look) {
  const std::size_t slots = probe.type.slots();
  ProbeLegend legend{.range = kNoValues,
                     .firstComponent = std::min(look.component.value_or(0), slots - 1),
                     .components = look.component ? 1 : std::min<std::size_t>(probe.type.shape().rows, 3)};
  for (std::size_t i = 0; i < legend.components; ++i) {
    widen(legend.range, summary.finiteExtremes[legend.firstComponent + i].value_or(kNoValues));
  }
  if (legend.range == kNoValues || probe.type.shape().scalar == ir::Scalar::Bool) legend.range = {};
  const double reach = std::max(-legend.range.low, legend.range.high);
  if (look.range == ProbeLook::Range::Signed) legend.range = {-reach, reach};
  if (look.range == ProbeLook::Range::Fixed) legend.range = look.fixed;
  if (legend.components == 1)
    legend.scale = look.range == ProbeLook::Range::Signed ? ColourScale::Signed : ColourScale::Rising;
  return legend;
}

Frame paintProbe(const Probe& probe, const ProbeLegend& legend) {
  Frame frame(probe.size);
  for (std::size_t pixel = 0; pixel < frame.colours.size(); ++pixel) {
    frame.colours[pixel] =
        probe.reached(pixel) ? colourOfProbed(probe, legend, pixel) : hatchColour(probe.size.pixelAt(pixel));
  }
  return frame;
}

Frame rawProbe(const Probe& probe) {
  Frame frame(probe.size);
  for (std::size_t pixel = 0; pixel < frame.colours.size(); ++pixel) {
    if (!probe.reached(pixel)) continue;
    frame.colours[pixel][3] = 1;
    for (std::size_t i = 0; i < std::min<std::size_t>(probe.type.slots(), 4); ++i) {
      frame.colours[pixel][i] = static_cast<float>(probe.number(pixel, i));
    }
  }
  return frame;
}

}  // namespace fragstep
