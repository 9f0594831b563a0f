#include "interpreter/analysis/profile/profile.h"

#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

#include "interpreter/analysis/common/colour_scale.h"
#include "interpreter/analysis/profile/cost_plan.h"
#include "interpreter/analysis/profile/function_costs.h"

namespace fragstep {
namespace {

// Which pixels ran a line or a region.
struct Coverage {
  LaneMask inTile;
  std::size_t pixels = 0;
  std::optional<Invocation> first;

  void offer(const std::optional<Invocation>& invocation) {
    if (invocation && (!first || comesBefore(*invocation, *first))) first = invocation;
  }

  void endTile(const Tile& tile, std::size_t draw) {
    const LaneMask lanes = std::exchange(inTile, {});
    pixels += static_cast<std::size_t>(lanes.count());
    if (first && !comesBefore(earliestIn(tile, draw), *first)) return;
    lanes.forEach([&](int lane) { offer(tile.invocationOf(draw, lane)); });
  }
};

struct RegionCount {
  std::uint64_t runs = 0;
  std::size_t pixels = 0;
  LaneMask inTile;
};

class CostCollector : public TileObserver {
 public:
  CostCollector(const CostPlan& plan, const CallTallies& tallies, std::size_t draw, Profile& profile)
      : plan_(plan),
        tallies_(tallies),
        draw_(draw),
        profile_(profile),
        runs_(tallies.size()),
        regions_(plan.regions.size()),
        lines_(plan.lines.size()) {}

  void beginTile(const Tile& tile) override { tile_ = tile; }

  void count(std::span<const std::uint32_t> tallies, LaneMask lanes, LaneValues runs) override {
    lanes = lanes & tile_.inPicture;
    if (!lanes.any()) return;
    const std::uint64_t total = sumOf(runs, lanes);
    std::uint64_t cost = 0;
    for (const std::uint32_t tally : tallies) {
      runs_[tally] += total;
      const std::uint32_t index = tallies_.regionOf(tally);
      if (index == ir::kNone) continue;
      RegionCount& region = regions_[index];
      if (!region.inTile.any()) touched_.push_back(index);
      region.inTile = region.inTile | lanes;
      region.runs += total;
      cost += plan_.regions[index].cost;
    }
    if (cost > 0) charge(lanes, runs, cost);
  }

  void endTile(LaneMask /*discarded*/) override {
    for (const std::uint32_t region : touched_) {
      const LaneMask lanes = std::exchange(regions_[region].inTile, {});
      regions_[region].pixels += static_cast<std::size_t>(lanes.count());
      for (const auto& [line, share] : plan_.regions[region].lines) lines_[line].inTile = lines_[line].inTile | lanes;
    }
    for (const std::uint32_t region : touched_) {
      for (const auto& [line, share] : plan_.regions[region].lines) {
        if (lines_[line].inTile.any()) lines_[line].endTile(tile_, draw_);
      }
    }
    touched_.clear();
    const auto costOf = [&](int lane) { return commonCost_ + laneCosts_[static_cast<std::size_t>(lane)]; };
    invocations_ += static_cast<std::size_t>(tile_.inPicture.count());
    if (tile_.vertices != nullptr) {
      tile_.inPicture.forEach([&](int lane) { vertexCost_ += costOf(lane); });
    } else {
      tile_.forEachPixel(profile_.size,
                         [&](int lane, std::size_t pixel) { profile_.pixelCosts[pixel] += costOf(lane); });
    }
    laneCosts_ = {};
    commonCost_ = 0;
  }

  std::size_t invocations() const { return invocations_; }
  std::uint64_t vertexCost() const { return vertexCost_; }

  void addTo(std::vector<std::uint64_t>& runs, std::vector<RegionCount>& regions, std::vector<Coverage>& lines) const {
    for (std::size_t i = 0; i < runs.size(); ++i) runs[i] += runs_[i];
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
  std::uint64_t sumOf(LaneValues runs, LaneMask lanes) const {
    if (runs.uniform) return std::uint64_t{runs[0]} * static_cast<std::uint64_t>(lanes.count());
    if (tile_.inPicture == LaneMask::all()) return std::accumulate(runs.words, runs.words + kLanes, std::uint64_t{0});
    std::uint64_t sum = 0;
    lanes.forEach([&](int lane) { sum += runs[lane]; });
    return sum;
  }

  void charge(LaneMask lanes, LaneValues runs, std::uint64_t cost) {
    if (!runs.uniform) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) laneCosts_[lane] += cost * runs.words[lane];
      return;
    }
    cost *= runs[0];
    // Charging all lanes and refunding the inactive lanes visits fewer lanes. The sums may wrap, but end up right.
    if (lanes.count() > kLanes / 2) {
      commonCost_ += cost;
      cost = 0 - cost;
      lanes = LaneMask::all().without(lanes);
    }
    lanes.forEach([&](int lane) { laneCosts_[static_cast<std::size_t>(lane)] += cost; });
  }

  const CostPlan& plan_;
  const CallTallies& tallies_;
  std::size_t draw_;
  Profile& profile_;  // Workers write to different pixels.
  Tile tile_;
  std::vector<std::uint64_t> runs_;  // By tally.
  std::vector<RegionCount> regions_;
  std::vector<Coverage> lines_;
  std::vector<std::uint32_t> touched_;  // The regions that this tile has run.
  std::array<std::uint64_t, kLanes> laneCosts_{};
  std::uint64_t commonCost_ = 0;
  std::uint64_t vertexCost_ = 0;
  std::size_t invocations_ = 0;
};

std::vector<LineProfile> linesOf(const CostPlan& plan, const SourceSet& sources, const std::vector<RegionCount>& counts,
                                 const std::vector<Coverage>& coverage) {
  std::vector<LineProfile> lines;
  for (std::size_t i = 0; i < plan.lines.size(); ++i) {
    const Location location = plan.lines[i];
    Place place = sources.placeOfLine(location.file, location.line);
    place.column = location.column;
    lines.push_back({.place = std::move(place),
                     .text = excerptOf(sources, sources.lineSpan(location.file, location.line)),
                     .pixels = coverage[i].pixels,
                     .first = coverage[i].first});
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

void profileStage(const AnalysedRun& subject, const AnalysisOptions& options, Profile& profile) {
  const CostPlan plan(subject.program());
  std::deque<CostCollector> collectors;
  LoweringOptions lowering = subject.shader().lowering;
  CallTallies tallies(subject.program(), plan);
  lowering.counts = std::bind_front(&CallTallies::tallyOf, &tallies);
  subject.watchFrame(
      Executable(subject.shader().program, lowering), subject.draw ? "profiling the mesh" : "profiling rows", options,
      {.makeObserver = [&] { return &collectors.emplace_back(plan, tallies, subject.run.pass, profile); }});

  std::vector<std::uint64_t> runs(tallies.size());
  std::vector<RegionCount> counts(plan.regions.size());
  std::vector<Coverage> coverage(plan.lines.size());
  for (const CostCollector& collector : collectors) {
    collector.addTo(runs, counts, coverage);
    (subject.stage == ir::Stage::Vertex ? profile.vertices : profile.fragments) += collector.invocations();
    profile.vertexCost += collector.vertexCost();
  }
  for (FunctionProfile& function : tallies.functions(runs)) {
    function.stage = subject.stage;
    const auto place =
        std::ranges::upper_bound(profile.functions, function.totalCost, std::greater(), &FunctionProfile::totalCost);
    profile.functions.insert(place, std::move(function));
  }
  for (LineProfile& line : linesOf(plan, subject.sources(), counts, coverage)) {
    line.stage = subject.stage;
    profile.lines.push_back(std::move(line));
  }
}

}  // namespace

Profile profileFrame(const AnalysedRun& subject, const AnalysisOptions& options) {
  Profile profile{.size = subject.size, .pixelCosts = std::vector<std::uint64_t>(subject.size.pixels())};
  if (subject.draw) profileStage(subject.inStage(ir::Stage::Vertex), options, profile);
  profileStage(subject, options, profile);

  const std::vector<std::uint64_t>& costs = profile.pixelCosts;
  const auto most = std::ranges::max_element(costs);
  profile.cost = std::accumulate(costs.begin(), costs.end(), profile.vertexCost);
  profile.leastCost = std::ranges::min(costs);
  profile.mostCost = *most;
  profile.costliest = profile.size.pixelAt(static_cast<std::size_t>(most - costs.begin()));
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
