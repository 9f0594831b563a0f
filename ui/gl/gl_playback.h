#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "interpreter/scene/player.h"
#include "ui/gl/gl_geometry.h"
#include "ui/gl/gl_program.h"
#include "ui/gl/gl_target.h"

namespace fragstep {

// A compiled scene's programs, textures and buffers, in the current context. Throws GlUnavailable.
class GlPlayback {
 public:
  explicit GlPlayback(const Player& player);

  bool hasCompiled(const Player& player) const;
  void setPlayer(const Player& player);  // Only a player that hasCompiled accepts.

  // The driver's time to compile every pass, and to draw a pixel of each.
  double secondsToGetReady();

  void rewind() { next_.reset(); }
  void play(PassRun run, const std::stop_token& stop);  // Returns once the driver has finished.
  Frame read(PassRun run) const;

 private:
  struct Channel {
    GlSamplerName sampler;
    std::shared_ptr<const Texture> uploaded;
    GlTextureName texture;
  };
  struct DriverPass {
    GlProgram program;
    GlGeometry geometry;
    std::vector<Channel> channels;  // By handle.
  };

  void fitTargets();
  bool keepsHistory(const Player& player) const;
  void bindChannel(PassRun run, ir::Word handle);
  void bindInputs(PassRun run);
  bool samples(std::size_t pass, std::size_t target) const;
  void prepareTargets(std::size_t pass);
  void attachTargets(PassRun run);
  void beginDraw(PassRun run);
  void submit(std::size_t pass) const;
  void draw(std::size_t pass, int frame, const std::stop_token& stop);

  Player player_;
  std::vector<DriverPass> passes_;
  std::vector<GlTarget> targets_;  // As in TargetPlan::all.
  // The first pass not yet drawn, counting passes on from one frame to the next. Nothing while the buffers
  // are stale.
  std::optional<std::size_t> next_;
};

}  // namespace fragstep
