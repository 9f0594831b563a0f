#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "interpreter/engine/pixels/frame.h"
#include "interpreter/scene/player.h"
#include "ui/toolkit/opengl/headless_context.h"

namespace fragstep {

// Plays scenes on the OpenGL driver, in a headless context of its own. Use a runner on one
// thread at a time, and not on one that has another context current, such as the window's.
class GlRunner {
 public:
  GlRunner();  // Throws GlUnavailable.
  ~GlRunner();
  GlRunner(const GlRunner&) = delete;
  GlRunner& operator=(const GlRunner&) = delete;

  const std::string& driver() const;  // Such as "llvmpipe (LLVM 15.0.6, 256 bits)".

  // Compiles only if the CompiledScene is a new one, and keeps the frames already played unless an input that they
  // depend on has changed, so call it for every frame of a playback. Throws GlUnavailable.
  void load(const Player& player);

  // Plays the loaded scene up to `run`, continuing from the last run if possible. Throws GlUnavailable or Cancelled.
  Frame render(PassRun run, const std::stop_token& stop = {});

  // The driver's compile and link, and a draw of one pixel of each pass, since a driver may put off generating
  // code until then. Making the context and fragstep's own compile are not counted. Ask straight after `load`.
  double secondsToCompile();
  // Plays `run` afresh, with all the passes and frames before it, and waits for the driver without reading back.
  double secondsToRender(PassRun run);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct GlRendering {
  Frame frame;
  std::string driver;
  double compileSeconds = 0;
  std::vector<double> frameSeconds;  // One for each repeat.
};

// Renders the player's chosen run. Throws GlUnavailable.
GlRendering renderWithGl(const Player& player, int repeats = 1);

}  // namespace fragstep
