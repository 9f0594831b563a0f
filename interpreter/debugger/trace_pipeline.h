#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "interpreter/debugger/session/session.h"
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
  std::optional<Pixel> pixel;
  // Where `pixel` is only carried over from a session: that session's player. While that stays there is nothing to
  // trace, and the pixel moves inside a picture that has shrunk.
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
  std::unique_ptr<DebugSession> session;  // Null after an error, or where there was nothing to trace.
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
  // Only the worker touches this.
  struct Kept {
    RequestNumbers numbers;
    Scene compiledScene;
    std::shared_ptr<const CompiledScene> compiled;
    std::shared_ptr<const Player> player;
    std::shared_ptr<const bytecode::Program> tracedProgram;
    std::optional<Executable> tracing;
  };

  void answer(const TraceRequest& request);
  void prepare(const TraceRequest& request);
  std::unique_ptr<DebugSession> trace(const TraceRequest& request);
  void post(const std::function<void(Answers&)>& add);

  std::function<void()> wake_;
  Kept kept_;
  std::mutex mutex_;
  Answers answers_;
  LatestJobWorker worker_;  // Declared last, so that the thread ends before the members that it uses.
};

}  // namespace fragstep
