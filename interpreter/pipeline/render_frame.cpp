#include "interpreter/pipeline/render_frame.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

#include "interpreter/engine/machine/tile_machine.h"

namespace fragstep {
namespace {

int tilesFor(int pixels, int side) { return (pixels + side - 1) / side; }

// Marks the lanes that are pixels of the picture, and returns the whole quads that hold one.
LaneMask placeTile(Tile& tile, Size size) {
  if (tile.pixelOf(kLanes - 1).within(size)) return tile.inPicture = LaneMask::all();
  LaneMask quads;
  for (int lane = 0; lane < kLanes; ++lane) {
    if (tile.pixelOf(lane).within(size)) tile.inPicture.add(lane);
    if (tile.inPicture.has(lane - lane % kQuadLanes)) quads.add(lane);
  }
  return quads;
}

// Hands out the frame's tiles to workers, and reports each row of them as it is finished.
class FrameJob {
 public:
  FrameJob(const Executable& executable, const Bindings& bindings, const RunOptions& options, Frame& frame,
           const FrameHooks& hooks)
      : program_(executable),
        bindings_(bindings),
        options_{.maxSteps = options.maxSteps, .stop = stop_.get_token()},
        frame_(frame),
        hooks_(hooks),
        tileHeight_(kTileHeight * hooks.quadSpacing),
        across_(tilesFor(frame.size.width, kTileWidth * hooks.quadSpacing)),
        tilesDone_(static_cast<std::size_t>(tilesFor(frame.size.height, tileHeight_))) {}

  int tiles() const { return across_ * static_cast<int>(tilesDone_.size()); }
  void stop() { stop_.request_stop(); }

  // Tiles side by side share cache lines of the frame, so a worker takes a run of them where there are plenty.
  void work(Observer* observer, int workers) noexcept {
    const int run = std::clamp(tiles() / (100 * workers), 1, 8);
    try {
      TileMachine machine(program_, bindings_, options_, observer);
      for (int first = next_.fetch_add(run); first < tiles(); first = next_.fetch_add(run)) {
        for (int index = first; index < std::min(first + run, tiles()); ++index) render(machine, index);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      stop();
    }
  }

  void rethrowFailure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void render(TileMachine& machine, int index) {
    const int row = index / across_;
    Tile tile{.corner = {index % across_ * kTileWidth * hooks_.quadSpacing, row * tileHeight_},
              .quadSpacing = hooks_.quadSpacing};
    machine.run(tile, placeTile(tile, frame_.size));
    if (!frame_.colours.empty()) paint(machine, tile);
    if (hooks_.rowsDone && ++tilesDone_[static_cast<std::size_t>(row)] == across_) {
      const std::scoped_lock lock(mutex_);
      hooks_.rowsDone(tile.corner.y, std::min(tile.corner.y + tileHeight_, frame_.size.height));
    }
  }

  void paint(const TileMachine& machine, const Tile& tile) {
    if (tile.quadSpacing != 1 || tile.inPicture != LaneMask::all() || machine.discarded().any()) {
      return tile.inPicture.forEach([&](int lane) { paintLane(machine, tile, lane); });
    }
    for (int y = 0; y < kTileHeight; ++y) {
      const std::size_t index = frame_.indexOf({tile.corner.x, tile.corner.y + y});
      const Colour* const firstPair = machine.colours().data() + y / 2 * 2 * kTileWidth + y % 2 * 2;
      for (std::size_t x = 0; x < kTileWidth; x += 2)
        std::memcpy(&frame_.colours[index + x], firstPair + 2 * x, 2 * sizeof(Colour));
      std::memset(&frame_.discarded[index], 0, kTileWidth);
    }
  }

  // In a preview each lane of a quad fills its own quarter of the quad's block.
  void paintLane(const TileMachine& machine, const Tile& tile, int lane) {
    const Pixel pixel = tile.pixelOf(lane);
    const int side = tile.quadSpacing;
    const Pixel first{pixel.x + (lane & 1) * (side - 1), pixel.y + ((lane >> 1) & 1) * (side - 1)};
    const Colour colour = machine.colours()[static_cast<std::size_t>(lane)];
    for (int y = first.y; y < std::min(first.y + side, frame_.size.height); ++y) {
      for (int x = first.x; x < std::min(first.x + side, frame_.size.width); ++x) {
        const std::size_t index = frame_.indexOf({x, y});
        frame_.colours[index] = colour;
        frame_.discarded[index] = machine.discarded().has(lane) ? 1 : 0;
      }
    }
  }

  BoundProgram program_;
  const Bindings& bindings_;
  std::stop_source stop_;
  RunOptions options_;
  Frame& frame_;
  const FrameHooks& hooks_;
  int tileHeight_;
  int across_;
  std::vector<std::atomic<int>> tilesDone_;  // By row.
  std::atomic<int> next_ = 0;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

}  // namespace

void renderFrame(const Executable& executable, const Bindings& bindings, const RunOptions& options, Frame& frame,
                 const FrameHooks& hooks) {
  FrameJob job(executable, bindings, options, frame, hooks);
  const std::stop_callback passOnStop(options.stop, [&] { job.stop(); });
  const int cores = static_cast<int>(std::thread::hardware_concurrency());
  const int workers = std::max(1, std::min(options.threads > 0 ? options.threads : cores, job.tiles()));
  std::vector<Observer*> observers(static_cast<std::size_t>(workers));
  if (hooks.makeObserver) std::ranges::generate(observers, std::cref(hooks.makeObserver));
  {
    std::vector<std::jthread> threads;
    try {
      for (std::size_t i = 1; i < observers.size(); ++i)
        threads.emplace_back([&job, workers, observer = observers[i]] { job.work(observer, workers); });
      // NOLINTNEXTLINE(bugprone-empty-catch)
    } catch (const std::system_error&) {
      // The workers that did start take all the tiles.
    }
    job.work(observers.front(), workers);
  }
  job.rethrowFailure();
}

}  // namespace fragstep
