#include "ui/model/playback.h"

#include <utility>

#include "ui/gl/gl_runner.h"
#include "ui/toolkit/platform/keys.h"

namespace fragstep {
namespace {

constexpr double kFrameSeconds = 1.0 / 60;

}  // namespace

Playback::Playback(Debugger& debugger) : debugger_(debugger) {}

Playback::~Playback() {
  // The runner's context must not be touched from the window's thread.
  worker_.submit([this](const std::stop_token&) { runner_.reset(); });
  worker_.wait();
}

void Playback::play() {
  if (playing_ || !debugger_.program().player()) return;
  playing_ = true;
  time_ = debugger_.scene().inputs.time;
  frame_ = debugger_.scene().view.frame;
  requestedAt_ = std::chrono::steady_clock::now();
  debugger_.setRenderPicture(false);
  const std::scoped_lock lock(mutex_);
  shown_ = {};
  rendering_ = false;
}

void Playback::pause() {
  if (!playing_) return;
  if (const std::shared_ptr<const Player> last = shown().picture.player) {
    Scene scene = debugger_.scene();
    scene.inputs.time = last->scene().inputs.time;
    scene.view.frame = last->scene().view.frame;
    debugger_.setScene(std::move(scene));
  }
  abandon();
}

void Playback::abandon() {
  if (!std::exchange(playing_, false)) return;
  worker_.cancel();
  debugger_.setRenderPicture(true);
}

Playback::Shown Playback::shown() const {
  const std::scoped_lock lock(mutex_);
  return shown_;
}

void Playback::update() {
  if (!playing_) return;
  const std::shared_ptr<const Player> base = debugger_.program().player();
  if (!base || shown().picture.error) return pause();
  const auto now = std::chrono::steady_clock::now();
  const double elapsed = std::chrono::duration<double>(now - requestedAt_).count();
  {
    const std::scoped_lock lock(mutex_);
    if (rendering_) return;
    if (elapsed < kFrameSeconds) return redrawWithin(kFrameSeconds - elapsed);
    rendering_ = true;
  }
  requestedAt_ = now;
  // Passes that read their own past cannot skip frames, so those play at whatever speed they can.
  if (!base->hasHistory()) time_ += elapsed;
  Scene scene = base->scene();
  scene.inputs.time = time_;
  scene.view.frame = ++frame_;
  worker_.submit([this, scene = std::move(scene), base, options = debugger_.runOptions()](const std::stop_token& stop) {
    render(scene, base, options.stoppedBy(stop));
  });
}

Frame Playback::renderOnBestBackend(const Player& player, const RunOptions& options, Shown& shown) {
  if (refused_ != player.compiled()) {
    try {
      if (!runner_) runner_ = std::make_unique<GlRunner>();
      runner_->load(player);
      Frame frame = runner_->render(player.chosen(), options.stop);
      shown.driver = runner_->driver();
      return frame;
    } catch (const GlUnavailable& error) {
      refused_ = player.compiled();
      refusal_ = error.what();
    }
  }
  shown.refusal = refusal_;
  return player.render(player.chosen(), {options});
}

void Playback::render(const Scene& scene, const std::shared_ptr<const Player>& base, const RunOptions& options) {
  const Shown last = shown();
  const bool continues = last.picture.player && last.picture.player->compiled() == base->compiled();
  Shown next;
  try {
    auto player =
        std::make_shared<const Player>(scene, base->compiled(), continues ? last.picture.player.get() : base.get());
    next.picture.frame = std::make_shared<const Frame>(renderOnBestBackend(*player, options, next));
    next.picture.run = player->chosen();
    next.picture.player = std::move(player);
  } catch (const std::exception& error) {
    next = last;
    next.picture.error = problemOf(error);
  }
  const std::scoped_lock lock(mutex_);
  if (options.stop.stop_requested()) return;
  shown_ = std::move(next);
  rendering_ = false;
  wakeWindow();
}

}  // namespace fragstep
