#include "interpreter/analysis/scan/time_range.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/support/error.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {

std::optional<std::vector<double>> parseTimeRange(std::string_view text) {
  constexpr int kUsualSteps = 10;
  constexpr int kMostTimes = 100'000;
  const std::size_t mark = std::min(text.find(".."), text.find(':'));
  if (mark == std::string_view::npos) return std::nullopt;
  // "0...5" might end at 5 or at 0.5.
  if (text.find("...") != std::string_view::npos) failToParse(text, "FROM..TO, with two dots");
  const std::string_view rest = text.substr(mark + (text[mark] == ':' ? 1 : 2));
  const std::size_t colon = rest.find(':');
  const double from = parseTime(text.substr(0, mark));
  const double to = parseTime(rest.substr(0, colon));
  if (to == from) return std::vector{from};
  const double step = colon == std::string_view::npos ? (to - from) / kUsualSteps : parseTime(rest.substr(colon + 1));
  if (!(to > from && step > 0)) failToParse(text, "FROM..TO or FROM..TO:STEP, with TO after FROM and a step above 0");
  const double steps = std::ceil((to - from) / step - 1e-9);
  if (!(steps < kMostTimes))
    throw InputError("", fmt::format("the range has more times than the limit of {}", kMostTimes));
  std::vector<double> times;
  // Twelve digits make three steps of 0.1 the same time as a typed 0.3.
  for (int index = 0; index < steps; ++index) times.push_back(parseNumber(fmt::format("{:.12g}", from + index * step)));
  times.push_back(to);
  return times;
}

void ScanOverTime::add(Scan scan, double time) {
  scan_.nanPixels = std::max(scan_.nanPixels, scan.nanPixels);
  scan_.muted = std::max(scan_.muted, scan.muted);
  for (Finding& added : scan.findings) {
    Sighting sighting{time, 1};
    const auto same = std::ranges::find_if(scan_.findings, [&](const Finding& finding) {
      return finding.run.pass == added.run.pass && finding.first.stage == added.first.stage &&
             finding.span == added.span && finding.check == added.check;
    });
    if (same != scan_.findings.end()) {
      const auto seen = sightings_.begin() + (same - scan_.findings.begin());
      sighting.times = ++seen->times;
      if (added.severity <= same->severity) continue;
      sightings_.erase(seen);
      scan_.findings.erase(same);
    }
    const auto place =
        std::ranges::upper_bound(scan_.findings, added.severity, std::ranges::greater{}, &Finding::severity);
    sightings_.insert(sightings_.begin() + (place - scan_.findings.begin()), sighting);
    scan_.findings.insert(place, std::move(added));
  }
}

}  // namespace fragstep
