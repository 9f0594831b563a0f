#include "interpreter/analysis/compare/compare.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "interpreter/analysis/common/colour_scale.h"
#include "interpreter/pipeline/targets.h"
#include "interpreter/scene/display.h"

namespace fragstep {
namespace {

constexpr float kLeastScale = 8.0f / 255;

Colour comparedColour(const Frame& frame, std::size_t pixel, const CompiledPass& pass, bool raw) {
  if (raw) return frame.colours[pixel];
  Colour colour = shownColour(frame.colours[pixel], pass.alpha);
  // Dividing by a small alpha would blow up differences that nobody can see.
  if (pass.alpha == AlphaMode::Premultiplied) {
    for (std::size_t i = 0; i < 3; ++i) colour[i] *= colour[3];
  }
  return colour;
}

float greatestDifference(const Colour& ours, const Colour& theirs) {
  float greatest = 0;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    if (ours[i] == theirs[i] || (std::isnan(ours[i]) && std::isnan(theirs[i]))) continue;
    const float difference = std::abs(ours[i] - theirs[i]);
    greatest = std::max(greatest, std::isnan(difference) ? std::numeric_limits<float>::infinity() : difference);
  }
  return greatest;
}

// The best cause is a finding that covers all the differing pixels and no other pixels.
void rankCauses(FrameComparison& comparison, std::vector<Finding> findings, float tolerance) {
  for (Finding& finding : findings) {
    std::size_t differing = 0;
    finding.where.forEach(
        [&](Pixel pixel) { differing += comparison.differences[comparison.size.indexOf(pixel)] > tolerance ? 1 : 0; });
    if (differing > 0) comparison.causes.push_back({std::move(finding), differing});
  }
  std::ranges::sort(comparison.causes, std::ranges::greater{}, [&](const FrameComparison::Cause& cause) {
    const std::size_t inEither = cause.finding.pixels + comparison.differing - cause.differing;
    return std::pair(static_cast<double>(cause.differing) / static_cast<double>(inEither), cause.finding.severity);
  });
  for (FrameComparison::WorstPixel& worst : comparison.worst) {
    for (std::size_t cause = 0; cause < comparison.causes.size(); ++cause) {
      if (comparison.causes[cause].finding.where.contains(worst.pixel)) worst.causes.push_back(cause);
    }
  }
}

}  // namespace

FrameComparison compareFrames(const Frame& ours, const Frame& theirs, const CompiledPass& pass,
                              std::vector<Finding> findings, const CompareRequest& request) {
  if (ours.size != theirs.size) throw std::logic_error("frames of different sizes cannot be compared");
  FrameComparison comparison{.size = ours.size, .raw = request.raw || pass.kind != PassKind::Image};
  std::vector<std::size_t> differing;
  std::size_t finite = 0;
  for (std::size_t pixel = 0; pixel < ours.colours.size(); ++pixel) {
    const float difference = greatestDifference(comparedColour(ours, pixel, pass, comparison.raw),
                                                comparedColour(theirs, pixel, pass, comparison.raw));
    comparison.differences.push_back(difference);
    comparison.greatest = std::max(comparison.greatest, difference);
    if (difference > request.tolerance) differing.push_back(pixel);
    if (std::isinf(difference)) continue;
    comparison.mean += difference;
    ++finite;
  }
  comparison.mean /= static_cast<double>(std::max<std::size_t>(finite, 1));
  comparison.differing = differing.size();

  const auto listed = differing.begin() + static_cast<std::ptrdiff_t>(std::min(request.worstPixels, differing.size()));
  std::ranges::partial_sort(differing, listed, {},
                            [&](std::size_t pixel) { return std::pair(-comparison.differences[pixel], pixel); });
  for (const std::size_t pixel : std::span(differing.begin(), listed)) {
    comparison.worst.push_back(
        {ours.size.pixelAt(pixel), comparison.differences[pixel], ours.colours[pixel], theirs.colours[pixel], {}});
  }
  rankCauses(comparison, std::move(findings), request.tolerance);
  return comparison;
}

FrameComparison compareWithRenderer(const AnalysedRun& subject, const std::function<Frame()>& renderTheirs,
                                    const CompareRequest& request, const AnalysisOptions& options) {
  Frame ours;
  subject.watchFrame(subject.pass().executable(), "rendering rows", options, {}, &ours);
  // The renderer's picture is read back from the pass's target, which may have fewer bits or channels.
  if (!subject.draw && subject.pass().kind != PassKind::Image) {
    const ColourFormat format = subject.player.targets()[subject.player.shownTarget(subject.run.pass)].colour;
    for (Colour& colour : ours.colours) colour = storedAs(format, colour);
  }
  FrameComparison comparison = compareFrames(ours, renderTheirs(), subject.pass(), {}, request);
  if (comparison.differing > 0) rankCauses(comparison, scanRun(subject, {}, options).findings, request.tolerance);
  return comparison;
}

float differenceScaleOf(const FrameComparison& comparison) {
  float scale = kLeastScale;
  for (const float difference : comparison.differences)
    scale = std::isinf(difference) ? scale : std::max(scale, difference);
  return scale;
}

Frame paintDifferences(const FrameComparison& comparison) {
  const float scale = differenceScaleOf(comparison);
  Frame frame(comparison.size);
  std::ranges::transform(comparison.differences, frame.colours.begin(), [&](float difference) {
    return std::isinf(difference) ? kNanColour : colourOnScale(ColourScale::Heat, difference / scale);
  });
  return frame;
}

Frame rawDifferences(const FrameComparison& comparison) {
  Frame frame(comparison.size);
  std::ranges::transform(comparison.differences, frame.colours.begin(),
                         [](float difference) { return Colour{difference, difference, difference, 1}; });
  return frame;
}

}  // namespace fragstep
