#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "interpreter/analysis/scan/finding.h"

namespace fragstep {

// Draws the picture again with the last bits of some ops changed, to tell a fault that shows from one that cannot.
class NudgeTrials {
 public:
  NudgeTrials(const AnalysedRun& subject, const AnalysisOptions& options);

  // In all colour targets. Without `clamps`, changes outside 0 to 1 count too.
  std::size_t pixelsChangedBy(std::vector<std::uint32_t> ops, bool clamps) const;
  bool hasColours() const { return !usual_.empty(); }

 private:
  std::vector<Colour> coloursWith(const Executable& executable) const;

  const AnalysedRun& subject_;
  AnalysisOptions options_;
  std::vector<Colour> usual_;
};

// Drops the exact-varying findings of floor, fract and mod if a varying that is slightly less changes no pixel: noise
// is continuous across its cells, and a coordinate may have a component that nothing reads.
void dropHarmlessCuts(const AnalysedRun& subject, std::vector<Finding>& findings, const AnalysisOptions& options);

}  // namespace fragstep
