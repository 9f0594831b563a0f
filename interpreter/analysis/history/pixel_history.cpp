#include "interpreter/analysis/history/pixel_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/pipeline/run_pixel.h"

namespace fragstep {
namespace {

// Adds the fragments of one draw to a history.
class DrawReplay {
 public:
  DrawReplay(const Player& player, PassRun run, const PlayOptions& options, PixelHistory& history,
             PixelAfterDraws& known)
      : player_(player),
        run_(run),
        options_(options),
        history_(history),
        known_(known),
        location_(player.targets().attachmentsOf(run.pass).locationOf(history.target)),
        layout_(player.targets().layoutOf(run.pass)),
        before_(player.pixelBefore(run, history.pixel, known, options)) {}

  void add() {
    history_.last = valueOf(before_);
    if (player_.pass(run_.pass).vertex) {
      addMeshFragments();
    } else {
      addCoveringFragment();
    }
  }

 private:
  // Otherwise a multisampled target shows its first sample.
  bool showsMean() const { return location_ && !layout_.colours[*location_]->isInteger(); }

  PixelValue valueOf(const PixelState& state) const {
    PixelValue value;
    if (location_) value.colour = state.colours.at(*location_);
    if (state.samples && showsMean()) value.samples = state.samples->colours.at(*location_);
    if (layout_.depth) value.depth = state.depth;
    if (layout_.stencil) value.stencil = state.stencil;
    return value;
  }

  void keep(LandedFragment fragment) {
    fragment.pass = player_.pass(run_.pass).name;
    history_.last = fragment.after;
    history_.fragments.push_back(std::move(fragment));
  }

  void addMeshFragments() {
    const Draw draw = player_.draw(run_, options_);
    const BlendState blend = location_ ? draw.state.blendAt.at(*location_).value_or(draw.state.blend) : BlendState{};
    const bool blends = blend.enabled && showsMean();
    const bool masked = location_ ? blend.mask == ColourMask{} : !(draw.state.depth.test && draw.state.depth.write);
    PixelState& after = known_[run_.pass] = before_;
    for (const FragmentRecord& record : pixelHistory(draw, history_.pixel, before_, options_.run)) {
      after = record.after;
      const PrimitiveId primitive = record.primitive;
      const std::optional<Colour> colour =
          location_ && *location_ < record.colours.size() ? record.colours[*location_] : std::nullopt;
      keep({.invocation = Invocation::ofFragment(run_.pass, history_.pixel, primitive.index, primitive.instance),
            .onMesh = true,
            .fate = record.fate,
            .samples = record.fate == Fate::Written ? record.written : kAllSamples,
            .frontFacing = record.frontFacing,
            .blend = blend,
            .blended = blends && record.fate == Fate::Written,
            .masked = masked || (record.fate == Fate::Written && !showsMean() && !hasSample(record.written, 0)),
            .colour = colour,
            .depth = record.depth,
            .before = valueOf(record.before),
            .after = valueOf(record.after)});
    }
  }

  void addCoveringFragment() {
    const CompiledPass& pass = player_.pass(run_.pass);
    const Pixel pixel = history_.pixel;
    const QuadResult quad =
        runPixel(pass.executable(), player_.bindings(run_, options_), options_.run, layout_.size, pixel);
    const auto lane = static_cast<std::size_t>(laneOf(pixel));
    LandedFragment fragment{.invocation = Invocation::ofFragment(run_.pass, pixel),
                            .fate = quad.discarded[lane] ? Fate::Discarded : Fate::Written,
                            .masked = !location_,
                            .before = valueOf(before_),
                            .after = valueOf(before_)};
    if (fragment.fate == Fate::Written && player_.showsOwnOutput(run_.pass) &&
        history_.target == player_.shownTarget(run_.pass)) {
      fragment.after.colour = fragment.colour = quad.colours[lane];
    } else if (fragment.fate == Fate::Written) {
      fragment.after = valueOf(player_.targetsAfter(run_, options_).at(pixel));
      // A quad gives only the first colour unrounded.
      fragment.colour = location_ == 0 ? quad.colours[lane] : fragment.after.colour;
    }
    keep(std::move(fragment));
  }

  const Player& player_;
  PassRun run_;
  const PlayOptions& options_;
  PixelHistory& history_;
  PixelAfterDraws& known_;
  std::optional<std::size_t> location_;  // Absent for a depth target.
  TargetLayout layout_;
  PixelState before_;
};

template <class Test>
std::optional<std::size_t> lastFragment(const PixelHistory& history, std::optional<std::size_t> draw, Test test) {
  for (std::size_t index = history.fragments.size(); index-- > 0;) {
    const LandedFragment& fragment = history.fragments[index];
    if (draw.value_or(fragment.invocation.draw) == fragment.invocation.draw && test(fragment)) return index;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::size_t> PixelHistory::visible(std::optional<std::size_t> draw) const {
  return lastFragment(*this, draw, [](const LandedFragment& fragment) { return fragment.changesTarget(); });
}

std::optional<std::size_t> PixelHistory::toStep(std::optional<std::size_t> draw) const {
  if (const std::optional<std::size_t> shown = visible(draw)) return shown;
  return lastFragment(*this, draw, [](const LandedFragment& fragment) {
    return fragment.fate != Fate::Culled && fragment.fate != Fate::Scissor;
  });
}

std::optional<std::size_t> PixelHistory::find(const Invocation& fragment) const {
  return lastFragment(*this, {}, [&](const LandedFragment& landed) { return landed.invocation == fragment; });
}

PixelHistory historyOfPixel(const Player& player, PassRun run, Pixel pixel, const PlayOptions& options,
                            std::optional<std::size_t> target) {
  checkPixel(pixel, player.sizeOf(run.pass));
  PixelHistory history{.pixel = pixel, .run = run, .target = target.value_or(player.shownTarget(run.pass))};
  history.draws = player.targets().writersUpTo(run.pass, history.target);
  PixelAfterDraws known;
  for (const std::size_t draw : history.draws) DrawReplay(player, runOfDraw(run, draw), options, history, known).add();
  return history;
}

std::string_view describeFate(Fate fate) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"written", "failed the depth test", "failed the stencil test", "outside the scissor", "discarded", "culled",
       "too little alpha to cover a sample"});
  return kWords[static_cast<std::size_t>(fate)];
}

std::string describeSamples(const LandedFragment& fragment) {
  return fragment.samples == kAllSamples
             ? ""
             : fmt::format("{} of {} samples", std::popcount(fragment.samples), kPixelSamples);
}

}  // namespace fragstep
