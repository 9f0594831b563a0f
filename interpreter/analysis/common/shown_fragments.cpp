#include "interpreter/analysis/common/shown_fragments.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <deque>

namespace fragstep {
namespace {

constexpr std::uint64_t kNoOrder = ~std::uint64_t{0};

std::uint64_t orderOfLane(const Tile& tile, int lane) {
  const PrimitiveId primitive = tile.quads[lane / kQuadLanes].primitive;
  return std::uint64_t{primitive.instance} << 32 | primitive.index;
}

std::size_t placeInBlock(Pixel pixel) { return static_cast<std::size_t>(placeInTile(pixel).second); }

}  // namespace

// A pixel's fragments come in order, and a block's never to two workers at once.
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
    tile_.inPicture.forEach([&](int lane) {
      const Pixel pixel = tile_.pixelOf(lane);
      Block& block = madeBlockOf(pixel);
      Chosen& chosen = block.chosen[placeInBlock(pixel)];
      const std::uint64_t order = orderOfLane(tile_, lane);
      if (!written.has(lane)) {
        if (chosen.outcome != Outcome::Written)
          chosen = {order, discarded_.has(lane) ? Outcome::Discarded : Outcome::Hidden};
        return;
      }
      chosen = {order, Outcome::Written};
      block.isWritten = true;
      for (int sample = 0; tile_.writtenSamples != nullptr && sample < kPixelSamples; ++sample) {
        if (hasSample(tile_.writtenSamples[lane], sample)) block.sampleOrders[placeInBlock(pixel)][sample] = order;
      }
      if (outputs_ != nullptr) outputs_->colours[outputs_->indexOf(pixel)] = colours_[static_cast<std::size_t>(lane)];
    });
  }

 private:
  Block& madeBlockOf(Pixel pixel) {
    std::unique_ptr<Block>& block = shown_.blocks_[tileIndexOf(shown_.size_, pixel)];
    if (block) return *block;
    block = std::make_unique<Block>();
    if (tile_.writtenSamples != nullptr) block->sampleOrders.resize(kLanes, {kNoOrder, kNoOrder, kNoOrder, kNoOrder});
    return *block;
  }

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
  blocks_.resize(tilesOf(size_).pixels());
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
  tile.inPicture.forEach([&](int lane) {
    const Pixel pixel = tile.pixelOf(lane);
    const std::unique_ptr<Block>& block = blocks_[tileIndexOf(size_, pixel)];
    if (block && test(orderOfLane(tile, lane), *block, placeInBlock(pixel))) lanes.add(lane);
  });
  return lanes;
}

LaneMask ShownFragments::chosenIn(const Tile& tile) const {
  return lanesWhere(tile, [](std::uint64_t order, const Block& block, std::size_t place) {
    return order == block.chosen[place].order;
  });
}

bool ShownFragments::writesIn(const TileChoice& tiles) const {
  for (std::size_t index = 0; index < blocks_.size(); ++index) {
    if (!blocks_[index] || !blocks_[index]->isWritten) continue;
    const auto [x, y] = tilesOf(size_).pixelAt(index);
    if (!tiles || tiles({x * kTileWidth, y * kTileHeight})) return true;
  }
  return blocks_.empty();
}

LaneMask ShownFragments::showingIn(const Tile& tile) const {
  return lanesWhere(tile, [&](std::uint64_t order, const Block& block, std::size_t place) {
    if (!block.sampleOrders.empty() && std::ranges::count(block.sampleOrders[place], order) > 0) return true;
    const Chosen chosen = block.chosen[place];
    return chosen.outcome != Outcome::Hidden && (order == chosen.order || (blends_ && order < chosen.order));
  });
}

}  // namespace fragstep
