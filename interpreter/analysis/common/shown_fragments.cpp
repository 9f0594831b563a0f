#include "interpreter/analysis/common/shown_fragments.h"

#include <array>
#include <bit>
#include <cstddef>
#include <deque>

namespace fragstep {
namespace {

std::uint64_t orderOfLane(const Tile& tile, int lane) {
  const PrimitiveId primitive = tile.quads[lane / kQuadLanes].primitive;
  return std::uint64_t{primitive.instance} << 32 | primitive.index;
}

}  // namespace

// A pixel's fragments come in order, and never to two workers at once.
class ShownFragments::Recorder : public TileObserver {
 public:
  Recorder(ShownFragments& shown, Frame* outputs) : shown_(shown), outputs_(outputs) {}

  void beginTile(const Tile& tile) override { tile_ = tile; }
  void endTile(LaneMask discarded) override { discarded_ = discarded; }

  void observe(const Observation& seen) override {
    seen.lanes.forEach([&](int lane) {
      Colour& colour = colours_[static_cast<std::size_t>(lane)];
      for (std::size_t channel = 0; channel < colour.size(); ++channel) {
        colour[channel] = std::bit_cast<float>(seen.popped[channel][lane]);
      }
    });
  }

  void tileWritten(LaneMask written) override {
    tile_.forEachPixel(shown_.size_, [&](int lane, std::size_t pixel) {
      if (!written.has(lane) && shown_.outcomes_[pixel] == Outcome::Written) return;
      shown_.orders_[pixel] = orderOfLane(tile_, lane);
      shown_.outcomes_[pixel] = written.has(lane)      ? Outcome::Written
                                : discarded_.has(lane) ? Outcome::Discarded
                                                       : Outcome::Hidden;
      if (outputs_ != nullptr && written.has(lane)) outputs_->colours[pixel] = colours_[static_cast<std::size_t>(lane)];
    });
  }

 private:
  ShownFragments& shown_;
  Frame* outputs_;
  Tile tile_;
  LaneMask discarded_;
  std::array<Colour, kLanes> colours_{};
};

ShownFragments::ShownFragments(const AnalysedRun& subject, const AnalysisOptions& options, Frame* outputs)
    : size_(subject.size) {
  if (!subject.draw || subject.stage == ir::Stage::Vertex) return;
  blends_ = subject.draw->state.blendAt[0].value_or(subject.draw->state.blend).enabled;
  orders_.resize(size_.pixels());
  outcomes_.resize(size_.pixels());
  if (outputs != nullptr) *outputs = Frame(size_);
  const bytecode::Program& program = subject.program();
  const auto givesColour = [&](std::uint32_t pc) { return pc == program.outputs[program.pictureOutput].lastPc; };
  std::deque<Recorder> recorders;
  subject.watchFrame(
      outputs != nullptr ? subject.observed(subject.shader().program, givesColour) : subject.draw->fragment.executable,
      "finding the visible fragments", options,
      {.makeObserver = [&] { return &recorders.emplace_back(*this, outputs); }});
}

template <class Test>
LaneMask ShownFragments::lanesWhere(const Tile& tile, Test test) const {
  if (tile.quads == nullptr) return tile.inPicture;
  LaneMask lanes;
  tile.forEachPixel(size_, [&](int lane, std::size_t pixel) {
    if (test(orderOfLane(tile, lane), pixel)) lanes.add(lane);
  });
  return lanes;
}

LaneMask ShownFragments::chosenIn(const Tile& tile) const {
  return lanesWhere(tile, [&](std::uint64_t order, std::size_t pixel) { return order == orders_[pixel]; });
}

LaneMask ShownFragments::showingIn(const Tile& tile) const {
  return lanesWhere(tile, [&](std::uint64_t order, std::size_t pixel) {
    return outcomes_[pixel] != Outcome::Hidden && (order == orders_[pixel] || (blends_ && order < orders_[pixel]));
  });
}

}  // namespace fragstep
