#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "interpreter/debugger/debugger.h"
#include "ui/views/picture/gpu_image.h"

namespace fragstep {

// Small pictures of what a player reads or draws, made in the background.
class Thumbnails {
 public:
  using Make = std::function<std::vector<ShadedFrame>(const Player& player, PassRun run, const PlayOptions& options)>;

  // Call while the thumbnails are visible. `make` runs after the main picture is done, so as not to delay that picture.
  // It is given the picture's run, or that of `pass`.
  void update(const Debugger& debugger, const Make& make, std::optional<std::size_t> pass = {});

  // Draws an ImGui item of the given size, which holds the thumbnail once that is ready.
  void draw(std::size_t index, ImVec2 size, bool flipped) const;

  static ShadedFrame shrink(Size size, std::span<const Colour> colours);

 private:
  std::shared_ptr<const Player> player_;
  std::optional<std::size_t> pass_;
  std::deque<GpuImage> images_;
  std::mutex mutex_;
  std::optional<std::vector<ShadedFrame>> made_;
  LatestJobWorker worker_;
};

}  // namespace fragstep
