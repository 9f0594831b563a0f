#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "interpreter/analysis/scan/scan.h"

namespace fragstep {

struct CompareRequest {
  // By default an Image is compared as its host shows it, clamped and perhaps without alpha. A buffer is always raw.
  bool raw = false;
  float tolerance = 1.0f / 255;  // A pixel counts as different above this difference.
  std::size_t worstPixels = 10;
};

struct FrameComparison {
  struct WorstPixel {
    Pixel pixel;
    float difference = 0;
    Colour ours{};
    Colour theirs{};
    std::vector<std::size_t> causes;
  };
  struct Cause {
    Finding finding;
    std::size_t differing = 0;  // How many of the finding's pixels differ.
  };

  Size size;
  bool raw = false;
  // Each pixel's greatest difference in any channel. In a raw comparison, a NaN differs infinitely from a number.
  std::vector<float> differences;
  float greatest = 0;
  double mean = 0;  // The mean of the finite differences.
  std::size_t differing = 0;
  std::vector<WorstPixel> worst;  // Only pixels that differ, the worst first.
  std::vector<Cause> causes;      // The findings in pixels that differ, the best match first.
};

// `ours` and `theirs` are the outputs of `pass`, and `findings` come from a scan of the same run.
FrameComparison compareFrames(const Frame& ours, const Frame& theirs, const CompiledPass& pass,
                              std::vector<Finding> findings, const CompareRequest& request);
// Renders and scans the subject. The other renderer runs second, so that it is never given an endless loop.
FrameComparison compareWithRenderer(const AnalysedRun& subject, const std::function<Frame()>& renderTheirs,
                                    const CompareRequest& request, const AnalysisOptions& options);

// The difference at the top of the picture's scale: the greatest finite difference, but no less than a few 8-bit
// levels.
float differenceScaleOf(const FrameComparison& comparison);
Frame paintDifferences(const FrameComparison& comparison);
Frame rawDifferences(const FrameComparison& comparison);

}  // namespace fragstep
