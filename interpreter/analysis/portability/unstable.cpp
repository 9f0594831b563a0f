#include "interpreter/analysis/portability/unstable.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "interpreter/analysis/portability/changed_pixels.h"
#include "interpreter/analysis/portability/error_blame.h"
#include "interpreter/scene/display.h"
#include "interpreter/scene/play/dependence_graph.h"

namespace fragstep {
namespace {

using Mark = ChangedPixels::Mark;

// Other rounding takes several times as long as a render, so each seed draws only one tile in so many.
constexpr int kSparsestSample = 64;
constexpr int kLeastSampledTiles = 20;
constexpr std::size_t kLeastChangedPixels = 4;
constexpr double kShiftOfWarning = 0.25;  // In the picture's mean colour, which different noise leaves alone.

struct CauseInfo {
  // The share of the drawn pixels that must change. One shader in five has a hash or a threshold in some detail, such
  // as a grain or a grid's lines, and few of those look different for it.
  double leastShare = 0;
  std::string_view problem;
  std::string_view cure;
};

// By Blame::Cause.
constexpr auto kCauses = std::to_array<CauseInfo>({
    {0.3, "this magnifies the last bits of a large value, so another GPU may draw other noise",
     "for the same noise everywhere, hash integers or read a texture; otherwise keep the value small"},
    {0.12, "a value lies so near a threshold that rounding decides the picture, and GPUs may round differently",
     "leave a margin: add half a step before rounding down, compare with a tolerance, or count with an integer"},
    {0.05, "each turn of the loop magnifies rounding errors, so another GPU may draw other detail",
     "stop after fewer turns, or fade out what the last turns add"},
    {0.05, "the picture depends on rounding that GPUs may do differently, and the error grows most here",
     "avoid subtracting nearly equal values and dividing by tiny ones: take a larger step, or keep values small"},
});

// The chosen tiles form a slanted lattice, which follows no row or column of the picture.
TileChoice sampleOf(Size size, std::uint32_t seed) {
  const int tiles = static_cast<int>(size.pixels() / kLanes);
  const int period = std::min(tiles / kLeastSampledTiles, kSparsestSample);
  if (period <= 1) return {};
  const int slant = period < 5 ? 1 : period * 2 / 5 | 1;
  const int phase = seed % 2 == 0 ? period / 2 : 0;
  return [=](Pixel corner) { return (corner.x / kTileWidth + slant * (corner.y / kTileHeight)) % period == phase; };
}

Executable loweredWith(const CompiledStage& stage, const Behaviours& behaviours) {
  LoweringOptions lowering = stage.lowering;
  lowering.behaviours = behaviours;
  return Executable(stage.program, lowering);
}

// The first colour target after a draw with geometry; its `discarded` marks are set where the draw wrote nothing.
Frame drawMesh(const AnalysedRun& subject, const TileChoice& sample, const AnalysisOptions& options) {
  const Targets targets = subject.player.targetsBefore(subject.run, playOptionsFor(options));
  Frame& frame = (*std::ranges::find_if(targets.colours, [](const auto& target) { return target != nullptr; }))->frame;
  std::ranges::fill(frame.discarded, 1);
  renderDraw(*subject.draw, targets, options.run, {.runsTile = sample});
  return std::move(frame);
}

// One seed's picture, beside the usual picture.
class RoundingTrial {
 public:
  RoundingTrial(const AnalysedRun& subject, const Frame& output, const Behaviours& behaviours,
                const AnalysisOptions& options)
      : usual_(subject),
        other_(subject),
        output_(output),
        fragment_(loweredWith(subject.pass(), behaviours)),
        options_(options) {
    if (!other_.draw) return;
    other_.draw->vertex.executable = loweredWith(*subject.pass().vertex, behaviours);
    other_.draw->fragment.executable = fragment_;
  }

  void run(const TileChoice& sample) {
    if (usual_.draw) {
      usualMesh_ = drawMesh(usual_, sample, options_);
      picture_ = drawMesh(other_, sample, options_);
    } else {
      picture_ = Frame(usual_.size);
      renderFrame(fragment_, usual_.bindings, options_.run, picture_, {.runsTile = sample});
    }
    const ChangedPixels changes(usualPicture(), picture_, usual_.pass(), sample);
    changed_.clear();
    compared_ = drawn_ = 0;
    for (std::size_t index = 0; index < changes.marks.size(); ++index) {
      if (changes.marks[index] == Mark::NotCompared) continue;
      ++compared_;
      drawn_ += usualPicture().discarded[index] == 0 || picture_.discarded[index] == 0 ? 1 : 0;
      if (changes.marks[index] == Mark::Changed) changed_.push_back(changes.size.pixelAt(index));
    }
  }

  const AnalysedRun& other() const { return other_; }
  const std::vector<Pixel>& changed() const { return changed_; }
  std::size_t changedInWholePicture() const {
    return static_cast<std::size_t>(std::uint64_t{changed_.size()} * usual_.size.pixels() / compared_);
  }
  bool changesEnoughFor(const CauseInfo& cause) const {
    return changed_.size() >= kLeastChangedPixels &&
           static_cast<double>(changed_.size()) >= cause.leastShare * static_cast<double>(drawn_);
  }

  // Pixels that change much, but not the odd ones that change most.
  std::vector<Pixel> witnesses() const {
    std::vector<std::pair<float, std::size_t>> ranked;
    for (const Pixel pixel : changed_) {
      if (usual_.draw && usualMesh_.discarded[usualMesh_.indexOf(pixel)] != 0) continue;
      ranked.emplace_back(changeBetween(usualPicture().at(pixel), picture_.at(pixel), usual_.pass()),
                          picture_.indexOf(pixel));
    }
    std::ranges::sort(ranked);
    std::vector<Pixel> chosen;
    for (const std::size_t tenths : {7U, 5U, 9U}) {
      if (!ranked.empty()) chosen.push_back(usual_.size.pixelAt(ranked[ranked.size() * tenths / 10].second));
    }
    return chosen;
  }

  double shiftOfMeanColour() const {
    std::array<double, 3> sums{};
    for (const Pixel pixel : changed_) {
      const Colour before = shownColour(usualPicture().at(pixel), AlphaMode::Ignored);
      const Colour after = shownColour(picture_.at(pixel), AlphaMode::Ignored);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += after[i] - before[i];
    }
    return std::max({std::abs(sums[0]), std::abs(sums[1]), std::abs(sums[2])}) / static_cast<double>(drawn_);
  }

 private:
  const Frame& usualPicture() const { return usual_.draw ? usualMesh_ : output_; }

  const AnalysedRun& usual_;
  AnalysedRun other_;
  const Frame& output_;
  Executable fragment_;
  const AnalysisOptions& options_;
  Frame usualMesh_;
  Frame picture_;
  std::vector<Pixel> changed_;
  std::size_t compared_ = 0;
  std::size_t drawn_ = 0;
};

// The first statement that two witnesses blame, or else the first witness's; with the pixel.
std::optional<std::pair<Blame, Pixel>> agreedBlame(ErrorBlamer blamer, std::span<const Pixel> witnesses) {
  std::vector<std::pair<Blame, Pixel>> blames;
  for (const Pixel pixel : witnesses) {
    std::optional<Blame> blame = blamer.blame(pixel);
    if (!blame) continue;
    for (const auto& earlier : blames) {
      if (earlier.first.statement == blame->statement && earlier.first.invocation.stage == blame->invocation.stage)
        return earlier;
    }
    blames.emplace_back(std::move(*blame), pixel);
  }
  return blames.empty() ? std::nullopt : std::optional(blames.front());
}

bool namesTheCause(const AnalysedRun& subject, const Finding& finding, const Blame& blame) {
  if (finding.first.stage != blame.invocation.stage || finding.check == FaultKind::ReversedEdges) return false;
  const auto isAtFault = [&](std::uint32_t pc) { return std::ranges::binary_search(finding.pcs, pc); };
  if (finding.check != FaultKind::PrecisionLoss && finding.check != FaultKind::ExactVarying) return isAtFault(blame.pc);
  if (std::ranges::any_of(blame.path, isAtFault)) return true;
  // One pixel's path misses an error that comes from its neighbours, through a derivative or a mip level.
  const std::vector<bool> behind =
      DependenceGraph(subject.pass().stage(blame.invocation.stage)).opsBehindOperands({&blame.pc, 1});
  return finding.check == FaultKind::PrecisionLoss &&
         std::ranges::any_of(finding.pcs, [&](std::uint32_t pc) { return behind[pc]; });
}

PixelSet pixelSetOf(std::span<const Pixel> pixels) {
  std::vector<PixelSet::Part> parts;
  for (const Pixel pixel : pixels) {
    const auto [corner, lane] = placeInTile(pixel);
    if (parts.empty() || parts.back().corner != corner) parts.push_back({corner, {}});
    parts.back().lanes.add(lane);
  }
  return PixelSet(std::move(parts));
}

Finding findingOfBlame(const AnalysedRun& subject, const RoundingTrial& trial, const Blame& blame, Pixel pixel) {
  const CauseInfo& wording = kCauses[static_cast<std::size_t>(blame.cause)];
  const bool isMoreThanNoise = blame.cause == Blame::Cause::Threshold && subject.pass().kind == PassKind::Image &&
                               trial.shiftOfMeanColour() >= kShiftOfWarning;
  return {.check = FaultKind::Unstable,
          .severity = isMoreThanNoise ? Severity::Warning : Severity::Note,
          .run = subject.run,
          .span = blame.span,
          .place = placeOf(subject.pass().stage(blame.invocation.stage).module->sources, blame.span),
          .problem = std::string(wording.problem),
          .operands = blame.values,
          .cure = std::string(wording.cure),
          .first = blame.invocation,
          .firstPixel = pixel,
          .onMesh = subject.draw.has_value(),
          .pcs = {blame.pc},
          .stepOfFirst = blame.step};
}

std::optional<Finding> tryRounding(const AnalysedRun& subject, const Frame& output, const ShownFragments& shown,
                                   std::span<const Finding> known, bool everyPixel, const AnalysisOptions& options) {
  for (const std::uint32_t seed : {1U, 2U}) {
    const TileChoice sample = sampleOf(subject.size, seed);
    if (!shown.writesIn(sample)) continue;
    if (options.progress) options.progress("trying other rounding", static_cast<int>(seed) - 1, 2);
    Behaviours behaviours = subject.pass().lowering.behaviours;
    behaviours.seed = behaviours.otherRounding ? behaviours.seed + seed : seed;
    behaviours.otherRounding = true;
    RoundingTrial trial(subject, output, behaviours, options);
    trial.run(sample);
    if (std::ranges::none_of(kCauses, [&](const CauseInfo& cause) { return trial.changesEnoughFor(cause); })) continue;
    const auto blamed = agreedBlame({subject, trial.other(), behaviours, options}, trial.witnesses());
    if (!blamed || !trial.changesEnoughFor(kCauses[static_cast<std::size_t>(blamed->first.cause)])) continue;
    const Blame& blame = blamed->first;
    if (std::ranges::any_of(known, [&](const Finding& finding) { return namesTheCause(subject, finding, blame); }))
      break;

    Finding finding = findingOfBlame(subject, trial, blame, blamed->second);
    if (everyPixel && sample) trial.run({});
    if (everyPixel) finding.where = pixelSetOf(trial.changed());
    finding.pixels = trial.changedInWholePicture();
    finding.estimated = sample && !everyPixel;
    return finding;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Finding> findUnstable(const AnalysedRun& subject, const Frame& output, const ShownFragments& shown,
                                    std::span<const Finding> known, bool everyPixel, const AnalysisOptions& options) {
  const auto isColourTarget = [](const std::optional<ColourFormat>& format) { return format.has_value(); };
  if (subject.draw && std::ranges::none_of(subject.draw->layout.colours, isColourTarget)) return std::nullopt;
  try {
    return tryRounding(subject, output, shown, known, everyPixel, options);
  } catch (const InputError&) {
    return std::nullopt;  // Only the trial is past a limit, which must not fail the scan of a shader that is not.
  }
}

}  // namespace fragstep
