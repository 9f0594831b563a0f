#include "interpreter/analysis/profile/profile.h"

#include <algorithm>
#include <array>
#include <deque>
#include <numeric>
#include <tuple>
#include <utility>

#include "interpreter/analysis/common/colour_scale.h"
#include "interpreter/analysis/profile/cost_plan.h"

namespace fragstep {
namespace {

// Which pixels ran something.
struct Coverage {
  LaneMask inTile;
  std::size_t pixels = 0;
  std::optional<Pixel> first;

  void offer(std::optional<Pixel> pixel) {
    if (pixel && (!first || comesBefore(*pixel, *first))) first = pixel;
  }

  void endTile(const Tile& tile) {
    const LaneMask lanes = std::exchange(inTile, {});
    pixels += static_cast<std::size_t>(lanes.count());
    if (!first || comesBefore(tile.corner, *first)) lanes.forEach([&](int lane) { offer(tile.pixelOf(lane)); });
  }
};

// The defaulted == is a call to memcmp with GCC 12.
bool sameLanes(const LaneMask& first, const LaneMask& second) {
  return ((first.words[0] ^ second.words[0]) | (first.words[1] ^ second.words[1])) == 0;
}

struct RegionCount {
  std::uint64_t runs = 0;
  std::size_t pixels = 0;
  LaneMask inTile;
  // Runs in a row with the same lanes are counted together.
  LaneMask lastLanes;
  std::uint64_t repeats = 0;
};

class CostCollector : public Observer {
 public:
  CostCollector(const CostPlan& plan, Profile& profile)
      : plan_(plan), profile_(profile), regions_(plan.regions.size()), lines_(plan.lines.size()) {
    for (const std::uint32_t region : plan.regionWatchedAt)
      countAt_.push_back(region != ir::kNone ? &regions_[region] : nullptr);
  }

  void beginTile(const Tile& tile) override { tile_ = tile; }

  void observe(const Observation& seen) override {
    RegionCount& count = *countAt_[seen.pc];
    if (sameLanes(count.lastLanes, seen.lanes)) {
      ++count.repeats;
    } else {
      changeLanes(count, seen.lanes);
    }
  }

  void endTile(LaneMask /*discarded*/) override {
    for (const std::uint32_t region : touched_) {
      settle(region);
      regions_[region].lastLanes = {};
      const LaneMask lanes = std::exchange(regions_[region].inTile, {});
      regions_[region].pixels += static_cast<std::size_t>(lanes.count());
      for (const auto& [line, share] : plan_.regions[region].lines) lines_[line].inTile = lines_[line].inTile | lanes;
    }
    for (const std::uint32_t region : touched_) {
      for (const auto& [line, share] : plan_.regions[region].lines) {
        if (lines_[line].inTile.any()) lines_[line].endTile(tile_);
      }
    }
    touched_.clear();
    for (Owed& owed : owed_) pay(owed);
    tile_.inPicture.forEach([&](int lane) {
      profile_.pixelCosts[pixelIndex(profile_.size, tile_.pixelOf(lane))] =
          commonCost_ + laneCosts_[static_cast<std::size_t>(lane)];
    });
    laneCosts_ = {};
    commonCost_ = 0;
  }

  void addTo(std::vector<RegionCount>& regions, std::vector<Coverage>& lines) const {
    for (std::size_t i = 0; i < regions.size(); ++i) {
      regions[i].runs += regions_[i].runs;
      regions[i].pixels += regions_[i].pixels;
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
      lines[i].pixels += lines_[i].pixels;
      lines[i].offer(lines_[i].first);
    }
  }

 private:
  // Cost that is due to each of some lanes. The regions of a loop's body mostly share their lanes.
  struct Owed {
    LaneMask lanes;
    std::uint64_t cost = 0;
  };
  static constexpr int kOwedBits = 4;

  [[gnu::noinline]] void changeLanes(RegionCount& count, const LaneMask& lanes) {
    const auto region = static_cast<std::uint32_t>(&count - regions_.data());
    if (count.repeats == 0) {
      touched_.push_back(region);
    } else {
      settle(region);
    }
    count.lastLanes = lanes;
    count.repeats = 1;
  }

  void settle(std::uint32_t region) {
    RegionCount& count = regions_[region];
    const std::uint64_t repeats = std::exchange(count.repeats, 0);
    const LaneMask lanes = count.lastLanes & tile_.inPicture;
    count.runs += repeats * static_cast<std::uint64_t>(lanes.count());
    count.inTile = count.inTile | lanes;
    if (plan_.regions[region].cost == 0) return;
    Owed& owed = owed_[(lanes.words[0] * 3 + lanes.words[1]) * 0x9E3779B97F4A7C15 >> (64 - kOwedBits)];
    if (!sameLanes(owed.lanes, lanes)) pay(owed);
    owed = {lanes, owed.cost + repeats * plan_.regions[region].cost};
  }

  void pay(Owed& owed) {
    std::uint64_t cost = std::exchange(owed.cost, 0);
    if (cost == 0) return;
    LaneMask lanes = owed.lanes;
    // Charging all and refunding the others visits fewer lanes; the sums wrap round and come right in the end.
    if (lanes.count() > kLanes / 2) {
      commonCost_ += cost;
      cost = 0 - cost;
      lanes = LaneMask::all().without(lanes);
    }
    lanes.forEach([&](int lane) { laneCosts_[static_cast<std::size_t>(lane)] += cost; });
  }

  const CostPlan& plan_;
  Profile& profile_;  // Workers write to different pixels.
  Tile tile_;
  std::vector<RegionCount> regions_;
  std::vector<Coverage> lines_;
  std::vector<RegionCount*> countAt_;  // By pc.
  std::vector<std::uint32_t> touched_;
  std::array<Owed, 1 << kOwedBits> owed_{};
  std::array<std::uint64_t, kLanes> laneCosts_{};
  std::uint64_t commonCost_ = 0;
};

std::vector<LineProfile> linesOf(const CostPlan& plan, const SourceSet& sources, const std::vector<RegionCount>& counts,
                                 const std::vector<Coverage>& coverage) {
  std::vector<LineProfile> lines;
  for (std::size_t i = 0; i < plan.lines.size(); ++i) {
    const Location location = plan.lines[i];
    lines.push_back({.place = {sources.file(location.file).name, location.line, location.column},
                     .text = excerptOf(sources, sources.lineSpan(location.file, location.line)),
                     .pixels = coverage[i].pixels,
                     .firstPixel = coverage[i].first});
  }
  for (std::size_t region = 0; region < counts.size(); ++region) {
    for (const auto& [line, share] : plan.regions[region].lines) {
      lines[line].hits += share.hits * counts[region].runs;
      lines[line].cost += share.cost * counts[region].runs;
    }
  }
  for (const CostPlan::Branch& branch : plan.branches) {
    const RegionCount& tested = counts[branch.tested];
    const RegionCount& taken = counts[branch.taken];
    lines[branch.line].branches.push_back({sources.locate(branch.condition).column,
                                           excerptOf(sources, branch.condition), tested.runs, taken.runs, tested.pixels,
                                           taken.pixels});
  }
  std::ranges::sort(lines, {}, [](const LineProfile& line) { return std::tie(line.place.file, line.place.line); });
  return lines;
}

}  // namespace

Profile profileFrame(const AnalysedRun& subject, const AnalysisOptions& options) {
  const CostPlan plan(subject.program());
  Profile profile{.size = subject.size, .pixelCosts = std::vector<std::uint64_t>(subject.size.pixels())};
  std::deque<CostCollector> collectors;
  const auto observes = [&](std::uint32_t pc) { return plan.regionWatchedAt[pc] != ir::kNone; };
  subject.watchFrame(subject.observed(subject.pass().program, observes), "profiling rows", options,
                     [&] { return &collectors.emplace_back(plan, profile); });

  std::vector<RegionCount> counts(plan.regions.size());
  std::vector<Coverage> coverage(plan.lines.size());
  for (const CostCollector& collector : collectors) collector.addTo(counts, coverage);
  profile.lines = linesOf(plan, subject.sources(), counts, coverage);

  const std::vector<std::uint64_t>& costs = profile.pixelCosts;
  const auto most = std::ranges::max_element(costs);
  profile.cost = std::accumulate(costs.begin(), costs.end(), std::uint64_t{0});
  profile.leastCost = std::ranges::min(costs);
  profile.mostCost = *most;
  profile.costliest = pixelAt(profile.size, static_cast<std::size_t>(most - costs.begin()));
  return profile;
}

Frame heatMapOf(const Profile& profile) {
  Frame frame(profile.size);
  const auto spread = static_cast<double>(profile.mostCost - profile.leastCost);
  std::ranges::transform(profile.pixelCosts, frame.colours.begin(), [&](std::uint64_t cost) {
    return colourOnScale(ColourScale::Heat, spread > 0 ? static_cast<double>(cost - profile.leastCost) / spread : 0.5);
  });
  return frame;
}

Frame rawCostsOf(const Profile& profile) {
  Frame frame(profile.size);
  std::ranges::transform(profile.pixelCosts, frame.colours.begin(), [](std::uint64_t cost) {
    const auto value = static_cast<float>(cost);
    return Colour{value, value, value, 1};
  });
  return frame;
}

}  // namespace fragstep
