#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "interpreter/scene/player.h"

namespace fragstep {

// A frame quicker than this gets no preview, which would only flicker; a slower frame shows its rows this often.
inline constexpr double kQuickFrameSeconds = 0.06;

// What is shown while Player::render works: a coarse preview, which exact rows replace as they are finished.
class PictureDraft {
 public:
  using Show = std::function<void(std::shared_ptr<const Frame> frame, float progress)>;
  enum class When : std::uint8_t { AtOnce, IfSlow, Never };

  PictureDraft(const Player& player, PassRun run, const RunOptions& options, When when, Show show)
      : player_(player), run_(run), options_(options), when_(when), show_(std::move(show)) {}

  void drawsDone(int done, int total);  // These two follow the hooks of Player::render.
  void rowsDone(const Frame& exact, int begin, int end);

  double exactSeconds() const;  // So far, without earlier frames and previews.
  std::optional<double> previewSeconds() const { return previewSeconds_; }

 private:
  using Clock = std::chrono::steady_clock;

  void start();
  void preview(int quadSpacing);
  bool isDue();
  void show();

  const Player& player_;
  PassRun run_;
  const RunOptions& options_;
  When when_;
  Show show_;
  std::optional<Frame> frame_;
  std::optional<double> previewSeconds_;
  Clock::time_point begunAt_;
  Clock::time_point shownAt_;
  std::vector<std::pair<int, int>> unshownRows_;
  int rows_ = 0;
  int drawsDone_ = 0;
  int draws_ = 0;
};

}  // namespace fragstep
