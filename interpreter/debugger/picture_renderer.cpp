#include "interpreter/debugger/picture_renderer.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "core/support/problem.h"
#include "core/support/stopwatch.h"
#include "interpreter/debugger/picture_draft.h"

namespace fragstep {

void PictureRenderer::request(std::shared_ptr<const Player> player, PassRun run, const RunOptions& options) {
  cancel();
  worker_.submit(
      [this, player = std::move(player), run, options = RunOptions(options)](const std::stop_token& stop) mutable {
        options.stop = stop;
        try {
          render(player, run, options);
        } catch (const std::exception& failure) {
          // A cancelled request publishes nothing.
          publish(stop, [&](RenderedPicture& picture) {
            picture = lastExact_;
            picture.progress = 1;
            picture.error = problemOf(failure);
          });
        }
      });
}

void PictureRenderer::prepareForEditOf(std::string file, std::shared_ptr<const Player> player, PassRun run,
                                       const RunOptions& options) {
  preparer_.submit(
      [this, file = std::move(file), player = std::move(player), run, options](const std::stop_token& stop) {
        worker_.wait();
        try {
          player->prepareForEditOf(file, run, {options.stoppedBy(stop)});
        } catch (const std::exception&) {
          return;  // The picture reports the same failure.
        }
      });
}

void PictureRenderer::wait() const {
  worker_.wait();
  preparer_.wait();
}

void PictureRenderer::cancel() {
  preparer_.cancel();
  worker_.cancel();
  const std::scoped_lock lock(mutex_);
  latest_.error.reset();
  latest_.catchingUp = false;
}

void PictureRenderer::clear() {
  preparer_.cancel();
  worker_.cancel();
  const std::scoped_lock lock(mutex_);
  latest_ = {.revision = latest_.revision + 1};
  lastExact_ = {};
  previewsAreSlow_ = false;
}

RenderedPicture PictureRenderer::latest() const {
  const std::scoped_lock lock(mutex_);
  return latest_;
}

void PictureRenderer::publish(const std::stop_token& stop, const std::function<void(RenderedPicture&)>& change) {
  {
    const std::scoped_lock lock(mutex_);
    if (stop.stop_requested()) return;
    const std::uint64_t revision = latest_.revision;
    change(latest_);
    latest_.revision = revision + 1;
  }
  if (wake_) wake_();
}

void PictureRenderer::render(const std::shared_ptr<const Player>& player, PassRun run, const RunOptions& options) {
  const RenderedPicture before = latest();
  const Size size = player->sizeOf(run.pass);
  const bool isDraw = !player->showsOwnOutput(run.pass);
  const bool replacesQuickFrame = before.exact && before.frame->size == size && before.seconds < kQuickFrameSeconds;
  using enum PictureDraft::When;
  const PictureDraft::When when = isDraw && previewsAreSlow_ ? Never : replacesQuickFrame ? IfSlow : AtOnce;
  PictureDraft draft(*player, run, options, when, [&](const std::shared_ptr<const Frame>& frame, float progress) {
    publish(options.stop,
            [&](RenderedPicture& picture) { picture = {frame, player, run, false, progress, before.seconds}; });
  });

  PlayOptions play{.run = options, .drawsDone = std::bind_front(&PictureDraft::drawsDone, &draft)};
  play.progress = [&, shownAt = std::chrono::steady_clock::now()](int done, int total) mutable {
    if (secondsSince(shownAt) < kQuickFrameSeconds) return;
    shownAt = std::chrono::steady_clock::now();
    publish(options.stop, [&](RenderedPicture& picture) {
      picture.progress = static_cast<float>(done) / static_cast<float>(total);
      picture.catchingUp = true;
    });
  };
  const auto rowOfInterest = [&] {
    const int row = rowOfInterest_;
    return row < 0 ? size.height / 2 : row;
  };
  const auto frame = std::make_shared<const Frame>(
      player->render(run, play, {std::bind_front(&PictureDraft::rowsDone, &draft), rowOfInterest}));

  const double seconds = draft.exactSeconds();
  if (const std::optional<double> preview = draft.previewSeconds(); preview && isDraw)
    previewsAreSlow_ = *preview > std::max(kQuickFrameSeconds, seconds) / 3;
  publish(options.stop,
          [&](RenderedPicture& picture) { picture = lastExact_ = {frame, player, run, true, 1, seconds}; });
}

}  // namespace fragstep
