#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "interpreter/analysis/history/pixel_history.h"
#include "interpreter/debugger/pixel_way.h"
#include "interpreter/debugger/selection.h"
#include "interpreter/debugger/worker.h"
#include "interpreter/scene/player.h"

namespace fragstep {

// Each goes up, so that an answer can be told from that to an older request.
struct RequestNumbers {
  std::uint64_t request = 0;
  std::uint64_t sources = 0;  // When texts must be read and compiled again.
  std::uint64_t opening = 0;  // When nothing from before may be kept.
};

struct TraceRequest {
  RequestNumbers numbers;
  Scene scene;
  Overlay overlay;
  Selection selection;
  // Where `selection` is only carried over: the player that it was traced with. While that stays there is nothing to
  // trace. Otherwise the pixel moves inside a picture that has shrunk, and what is no longer drawn is let go.
  std::shared_ptr<const Player> tracedWith;
  RunOptions options;
  std::size_t maxEvents = 0;
};

struct PreparedScene {
  RequestNumbers numbers;
  std::shared_ptr<const CompiledScene> compiled;  // The newest compile, which may have errors.
  std::shared_ptr<const Player> player;           // Of the last compile without errors, if any.
};

struct TracedPixel {
  RequestNumbers numbers;
  std::optional<Selection> selection;     // As it was understood. Absent after an error, or if nothing was traced.
  std::unique_ptr<DebugSession> session;  // With a selection, null only for an empty pixel.
  PixelWay way;
  std::shared_ptr<const PixelHistory> history;  // Of the pixel, if that was needed.
  std::shared_ptr<const Player> player;
  std::optional<Problem> error;
};

// Compiles, binds and traces in the background, redoing only what a request changes.
class TracePipeline {
 public:
  struct Answers {
    std::optional<PreparedScene> prepared;
    std::optional<TracedPixel> traced;
  };

  explicit TracePipeline(std::function<void()> wake) : wake_(std::move(wake)) {}

  void submit(TraceRequest request);  // Cancels the older.
  void cancel() { worker_.cancel(); }
  void wait() const { worker_.wait(); }
  Answers take();

 private:
  struct Tracing {
    std::optional<Executable> executable;
    std::uint32_t colour = ir::kNone;
  };
  // Only the worker touches this.
  struct Kept {
    RequestNumbers numbers;
    Scene compiledScene;
    std::shared_ptr<const CompiledScene> compiled;
    std::shared_ptr<const Player> player;
    std::array<Tracing, 2> tracing;               // By stage.
    std::shared_ptr<const PixelHistory> history;  // Made with `player`.
  };

  void answer(const TraceRequest& request);
  void prepare(const TraceRequest& request);
  void trace(const TraceRequest& request, TracedPixel& traced);
  std::optional<Invocation> fragmentAt(Pixel pixel, const PlayOptions& options, TracedPixel& traced);
  std::unique_ptr<DebugSession> record(const Invocation& invocation, const TraceRequest& request);
  void post(const std::function<void(Answers&)>& add);

  std::function<void()> wake_;
  Kept kept_;
  std::mutex mutex_;
  Answers answers_;
  LatestJobWorker worker_;  // Declared last, so that the thread ends before the members that it uses.
};

}  // namespace fragstep
