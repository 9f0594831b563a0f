#include "ui/gl/gl_runner.h"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "core/support/stopwatch.h"
#include "ui/gl/gl_playback.h"

namespace fragstep {

struct GlRunner::State {
  HeadlessContext context;
  std::string driver;
  std::optional<GlPlayback> playback;

  GlPlayback& loaded() {
    if (!playback) throw std::logic_error("the OpenGL runner has no scene");
    return *playback;
  }
};

GlRunner::GlRunner() : state_(std::make_unique<State>()) {
  const HeadlessContext::Use use(state_->context);
  state_->driver = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  // The framebuffer stays bound, and is freed with the context.
  GLuint name = 0;
  glGenFramebuffers(1, &name);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glEnable(GL_FRAMEBUFFER_SRGB);
}

GlRunner::~GlRunner() {
  try {
    const HeadlessContext::Use use(state_->context);
    state_->playback.reset();
  } catch (const GlUnavailable&) {  // NOLINT(bugprone-empty-catch): a lost context has taken its objects with it.
  }
}

const std::string& GlRunner::driver() const { return state_->driver; }

void GlRunner::load(const Player& player) {
  if (player.scene().capture)
    throw GlUnavailable(
        "only the interpreter replays a capture; comparing it uses the picture that its own driver drew");
  const HeadlessContext::Use use(state_->context);
  try {
    if (state_->playback && state_->playback->hasCompiled(player)) {
      state_->playback->setPlayer(player);
    } else {
      state_->playback.emplace(player);
    }
  } catch (...) {
    state_->playback.reset();
    throw;
  }
}

Frame GlRunner::render(PassRun run, const std::stop_token& stop) {
  const HeadlessContext::Use use(state_->context);
  state_->loaded().play(run, stop);
  return state_->loaded().read(run);
}

double GlRunner::secondsToCompile() {
  const HeadlessContext::Use use(state_->context);
  return state_->loaded().secondsToGetReady();
}

double GlRunner::secondsToRender(PassRun run) {
  const HeadlessContext::Use use(state_->context);
  state_->loaded().rewind();
  return secondsTakenBy([&] { state_->loaded().play(run, {}); });
}

GlRendering renderWithGl(const Player& player, int repeats) {
  GlRunner runner;
  runner.load(player);
  GlRendering rendering{.driver = runner.driver(), .compileSeconds = runner.secondsToCompile()};
  for (int repeat = 0; repeat < std::max(repeats, 1); ++repeat) {
    rendering.frameSeconds.push_back(runner.secondsToRender(player.chosen()));
  }
  rendering.frame = runner.render(player.chosen());
  return rendering;
}

}  // namespace fragstep
