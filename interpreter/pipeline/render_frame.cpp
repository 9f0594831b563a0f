#include "interpreter/pipeline/render_frame.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "interpreter/pipeline/crew.h"
#include "interpreter/pipeline/screen_inputs.h"

namespace fragstep {
namespace {

using TileColours = std::array<Colour, kLanes>;

int tilesFor(int pixels, int side) { return (pixels + side - 1) / side; }

// Marks the lanes that are pixels of the picture, and returns the whole quads that hold such a lane.
LaneMask placeTile(Tile& tile, Size size) {
  if (tile.pixelOf(kLanes - 1).within(size)) return tile.inPicture = LaneMask::all();
  LaneMask quads;
  for (int lane = 0; lane < kLanes; ++lane) {
    if (tile.pixelOf(lane).within(size)) tile.inPicture.add(lane);
    if (tile.inPicture.has(lane - lane % kQuadLanes)) quads.add(lane);
  }
  return quads;
}

// In a preview each lane of a quad fills its own quarter of the quad's block.
void paintLane(Frame& frame, const Tile& tile, int lane, Colour colour, bool discarded) {
  const Pixel pixel = tile.pixelOf(lane);
  const int side = tile.quadSpacing;
  const Pixel first{pixel.x + (lane & 1) * (side - 1), pixel.y + ((lane >> 1) & 1) * (side - 1)};
  for (int y = first.y; y < std::min(first.y + side, frame.size.height); ++y) {
    for (int x = first.x; x < std::min(first.x + side, frame.size.width); ++x) {
      const std::size_t index = frame.indexOf({x, y});
      frame.colours[index] = colour;
      frame.discarded[index] = discarded ? 1 : 0;
    }
  }
}

void paintTile(Frame& frame, const Tile& tile, const TileColours& colours, LaneMask discarded) {
  if (tile.quadSpacing != 1 || tile.inPicture != LaneMask::all() || discarded.any()) {
    return tile.inPicture.forEach(
        [&](int lane) { paintLane(frame, tile, lane, colours[static_cast<std::size_t>(lane)], discarded.has(lane)); });
  }
  for (int y = 0; y < kTileHeight; ++y) {
    const std::size_t index = frame.indexOf({tile.corner.x, tile.corner.y + y});
    const Colour* const firstPair = colours.data() + y / 2 * 2 * kTileWidth + y % 2 * 2;
    for (std::size_t x = 0; x < kTileWidth; x += 2)
      std::memcpy(&frame.colours[index + x], firstPair + 2 * x, 2 * sizeof(Colour));
    std::memset(&frame.discarded[index], 0, kTileWidth);
  }
}

void readDepths(const LaneMachine& machine, std::uint32_t output, LaneMask lanes, TileColours& colours) {
  const LaneValues depths = machine.output(output, 0);
  colours = {};
  lanes.without(machine.discarded()).forEach([&](int lane) {
    colours[static_cast<std::size_t>(lane)][0] = std::bit_cast<float>(depths[lane]);
  });
}

// Hands out the frame's tiles to workers.
class FrameJob {
 public:
  FrameJob(const Executable& executable, const Bindings& bindings, const RunOptions& options, Frame& frame,
           const FrameHooks& hooks)
      : program_(executable),
        bindings_(bindings),
        size_(frame.size),
        hooks_(hooks),
        targets_(hooks.otherTargets),
        tileHeight_(kTileHeight * hooks.quadSpacing),
        across_(tilesFor(frame.size.width, kTileWidth * hooks.quadSpacing)),
        rows_(hooks.rows, frame.size.height, tileHeight_, across_),
        crew_(options, tiles()),
        workers_(static_cast<std::size_t>(crew_.size())) {
    if (bindings.varyings) varyings_.emplace(*bindings.varyings);
    if (!frame.colours.empty()) targets_.push_back({executable.program().pictureOutput, &frame});
    for (Worker& worker : workers_) worker.observer = hooks.makeObserver ? hooks.makeObserver() : nullptr;
  }

  // Tiles side by side share cache lines of the frame, so a worker takes a batch of tiles where there are plenty.
  void run() {
    const int batch = std::clamp(tiles() / (100 * crew_.size()), 1, 8);
    crew_.forEach(tilesFor(tiles(), batch), [&](int number, int task) {
      Worker& worker = workers_[static_cast<std::size_t>(number)];
      if (!worker.inputs) prepare(worker, crew_.optionsOf(number));
      for (int index = task * batch; index < std::min((task + 1) * batch, tiles()); ++index) {
        render(*worker.machine, *worker.inputs, worker.observer, index, worker.colours);
      }
    });
  }

 private:
  struct Worker {
    TileObserver* observer = nullptr;
    std::optional<LaneMachine> machine;
    std::optional<ScreenInputs> inputs;
    alignas(64) TileColours colours{};
  };

  int tiles() const { return rows_.parts(); }

  void prepare(Worker& worker, const RunOptions& options) const {
    worker.machine.emplace(program_, bindings_, options, worker.observer);
    worker.inputs.emplace(program_.executable.program(), *worker.machine, varyings_ ? &*varyings_ : nullptr, bindings_,
                          options, hooks_.quadSpacing);
  }

  void render(LaneMachine& machine, ScreenInputs& inputs, TileObserver* observer, int index, TileColours& colours) {
    const int row = rows_.bandInPlace(index / across_);
    Tile tile{.corner = {index % across_ * kTileWidth * hooks_.quadSpacing, row * tileHeight_},
              .quadSpacing = hooks_.quadSpacing};
    if (hooks_.runsTile && !hooks_.runsTile(tile.corner)) return;
    const LaneMask lanes = placeTile(tile, size_);
    inputs.feed(tile.corner, lanes);
    if (observer != nullptr) observer->beginTile(tile);
    machine.run(lanes, lanes.without(tile.inPicture));
    if (observer != nullptr) observer->endTile(machine.discarded());

    for (const OutputTarget target : targets_) {
      if (program_.executable.program().outputs[target.output].role == ir::Output::Role::Depth) {
        readDepths(machine, target.output, lanes, colours);
      } else {
        machine.readColours(target.output, colours);
      }
      paintTile(*target.frame, tile, colours, machine.discarded());
    }
    rows_.finishPartOf(row);
  }

  BoundProgram program_;
  std::optional<BoundProgram> varyings_;
  const Bindings& bindings_;
  Size size_;
  const FrameHooks& hooks_;
  std::vector<OutputTarget> targets_;
  int tileHeight_;
  int across_;
  RowSchedule rows_;
  Crew crew_;
  std::vector<Worker> workers_;
};

}  // namespace

void renderFrame(const Executable& executable, const Bindings& bindings, const RunOptions& options, Frame& frame,
                 const FrameHooks& hooks) {
  FrameJob(executable, bindings, options, frame, hooks).run();
}

}  // namespace fragstep
