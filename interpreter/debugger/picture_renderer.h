#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "interpreter/debugger/worker.h"
#include "interpreter/scene/player.h"

namespace fragstep {

// The interpreter's picture as far as it has got. Immutable, so it can be kept while the next is made.
struct RenderedPicture {
  std::shared_ptr<const Frame> frame;    // Null before the first frame; after a failure, the last good frame.
  std::shared_ptr<const Player> player;  // What `frame` shows.
  PassRun run;
  bool exact = false;            // Otherwise some or all rows are a coarse preview.
  float progress = 0;            // Of the newest request, from 0 to 1.
  double seconds = 0;            // That the exact frame took.
  std::optional<Problem> error;  // Why the newest request failed, such as an endless loop.
  bool catchingUp = false;       // `progress` is that of the earlier frames that buffer passes must run first.
  std::uint64_t revision = 0;
};

// Renders in the background: a coarse preview if the frame is slow, then exact rows, spreading from a pixel.
class PictureRenderer {
 public:
  explicit PictureRenderer(std::function<void()> wake) : wake_(std::move(wake)) {}  // Called from other threads.
  ~PictureRenderer() { cancel(); }

  void request(std::shared_ptr<const Player> player, PassRun run, const RunOptions& options);  // Cancels the older.
  // Once the picture is done, keeps the targets that an edit to the file would start from.
  void prepareForEditOf(std::string file, std::shared_ptr<const Player> player, PassRun run, const RunOptions& options);
  void cancel();  // Also forgets the failure of the last request.
  void clear();
  void refineNear(Pixel pixel) { rowOfInterest_ = pixel.y; }  // Also steers the frame in progress.
  RenderedPicture latest() const;
  bool busy() const { return worker_.busy(); }
  void wait() const;

 private:
  void render(const std::shared_ptr<const Player>& player, PassRun run, const RunOptions& options);
  void publish(const std::stop_token& stop, const std::function<void(RenderedPicture&)>& change);

  std::function<void()> wake_;
  std::atomic<int> rowOfInterest_ = -1;        // Negative for the middle.
  std::atomic<bool> previewsAreSlow_ = false;  // As where the time goes to vertices, which a preview does not save.
  mutable std::mutex mutex_;
  RenderedPicture latest_;
  RenderedPicture lastExact_;
  // Declared last, so that each thread ends before the members that it uses.
  LatestJobWorker worker_;
  LatestJobWorker preparer_;
};

}  // namespace fragstep
