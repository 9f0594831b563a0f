#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <vector>

#include "core/support/limits.h"
#include "interpreter/analysis/scan/finding.h"

namespace fragstep {

struct ScanRequest {
  std::set<FaultKind> muted;
  // Memory for the findings' pixel sets. Where a run's would need more, all of them are left empty.
  std::size_t pixelSetBytes = 128 * limits::kMebibyte;
};

struct Scan {
  std::vector<Finding> findings;  // The most severe first, then by pass and place.
  std::size_t nanPixels = 0;      // In the output; of the last pass, where several were scanned.
  bool hasPixelSets = true;
  std::size_t muted = 0;  // Findings that comments in the source have muted.

  std::size_t countAtLeast(Severity severity) const;
};

// Both stages of a draw with geometry. `subject` is its fragment stage.
Scan scanRun(const AnalysedRun& subject, const ScanRequest& request, const AnalysisOptions& options);
// Every pass of the chosen frame. A cubemap's faces count together, and a finding's run is its first face.
Scan scanPasses(const Player& player, const ScanRequest& request, const AnalysisOptions& options);

// The statement in which `pixel` first commits the fault, if it does. `subject` is the finding's run, in either stage.
// For a finding in a vertex shader it is the statement of the finding's first vertex, whatever the pixel.
std::optional<StepPlace> stepOfFinding(const AnalysedRun& subject, const Finding& finding, Pixel pixel,
                                       const AnalysisOptions& options);

}  // namespace fragstep
