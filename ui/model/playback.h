#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <string>

#include "interpreter/debugger/debugger.h"

namespace fragstep {

class GlRunner;

// Animates the debugger's scene in the background: on the OpenGL driver where that can run it, else on the interpreter.
// The debugger's own scene stands still until the pause, which moves it to the moment last shown.
class Playback {
 public:
  struct Shown {
    RenderedPicture picture;
    std::string driver;   // Empty if the interpreter drew the picture.
    std::string refusal;  // Why the driver did not.
  };

  explicit Playback(Debugger& debugger);
  ~Playback();

  bool playing() const { return playing_; }
  void play();
  void pause();
  void abandon();  // Pauses without moving the scene, which is about to be replaced.

  // Call once a frame.
  void update();
  Shown shown() const;

 private:
  void render(const Scene& scene, const std::shared_ptr<const Player>& base, const RunOptions& options);
  Frame renderOnBestBackend(const Player& player, const RunOptions& options, Shown& shown);

  Debugger& debugger_;
  bool playing_ = false;
  std::chrono::steady_clock::time_point requestedAt_;
  double time_ = 0;
  int frame_ = 0;

  mutable std::mutex mutex_;
  Shown shown_;
  bool rendering_ = false;

  // The worker's own.
  std::unique_ptr<GlRunner> runner_;
  std::shared_ptr<const CompiledScene> refused_;
  std::string refusal_;
  LatestJobWorker worker_;
};

}  // namespace fragstep
