#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "interpreter/analysis/scan/scan.h"

namespace fragstep {

// The times of "FROM..TO" or "FROM..TO:STEP", both ends included; without a step, eleven. A colon may stand for "..".
// Nothing for a text that is no range. Throws InputError.
std::optional<std::vector<double>> parseTimeRange(std::string_view text);

// The scans of one scene at several times, in which each fault counts once.
class ScanOverTime {
 public:
  struct Sighting {
    double time = 0;        // The first at which the finding is at its worst.
    std::size_t times = 0;  // How many of the scans have it.
  };

  void add(Scan scan, double time);

  const Scan& scan() const { return scan_; }  // Its NaN pixels are those of the worst time.
  const Sighting& sightingOf(std::size_t finding) const { return sightings_.at(finding); }

 private:
  Scan scan_;
  std::vector<Sighting> sightings_;
};

}  // namespace fragstep
