#include "interpreter/debugger/picture_draft.h"

#include <algorithm>
#include <cstddef>

#include "core/support/problem.h"
#include "core/support/stopwatch.h"

namespace fragstep {
namespace {

// A preview runs one quad in each square of this many a side. The coarse one is shown if the fine one will be slow.
constexpr int kCoarseSpacing = 16;
constexpr int kFineSpacing = 4;

void copyFrameRows(const Frame& from, int begin, int end, Frame& to) {
  const auto first = static_cast<std::ptrdiff_t>(from.indexOf({0, begin}));
  const auto last = static_cast<std::ptrdiff_t>(from.indexOf({0, end}));
  std::copy(from.colours.begin() + first, from.colours.begin() + last, to.colours.begin() + first);
  std::copy(from.discarded.begin() + first, from.discarded.begin() + last, to.discarded.begin() + first);
}

Frame previewOfOwnOutput(const Player& player, PassRun run, const RunOptions& options, int quadSpacing) {
  Frame frame(player.sizeOf(run.pass));
  renderFrame(player.pass(run.pass).executable(), player.bindings(run, {options}), options, frame,
              {.quadSpacing = quadSpacing});
  return frame;
}

std::optional<Frame> previewOfDraw(const Player& player, PassRun run, const RunOptions& options) {
  try {
    return player.preview(run, options);
  } catch (const InputError&) {
    return std::nullopt;  // Coarse textures may lead a shader astray, so only the exact frame says whether it fails.
  }
}

}  // namespace

void PictureDraft::drawsDone(int done, int total) {
  const bool isOwnOutput = player_.showsOwnOutput(run_.pass);
  if (done == 0 || isOwnOutput) begunAt_ = Clock::now();
  if (isOwnOutput || player_.hasHistory()) {
    // Buffers often keep data in single pixels, which a preview would skip, so it waits for them.
    if (done == total) start();
    return;
  }
  drawsDone_ = done;
  draws_ = total;
  if (done == 0) return start();
  if (isDue()) show();
}

void PictureDraft::rowsDone(const Frame& exact, int begin, int end) {
  rows_ += end - begin;
  unshownRows_.emplace_back(begin, end);
  if (!isDue()) return;
  for (const auto& [first, last] : std::exchange(unshownRows_, {})) copyFrameRows(exact, first, last, *frame_);
  show();
}

double PictureDraft::exactSeconds() const { return secondsSince(begunAt_); }

void PictureDraft::start() {
  shownAt_ = Clock::now();
  if (when_ != When::AtOnce) return;
  if (player_.showsOwnOutput(run_.pass)) {
    constexpr int kFinerBy = kCoarseSpacing / kFineSpacing;
    preview(kCoarseSpacing);
    if (*previewSeconds_ * kFinerBy * kFinerBy > kQuickFrameSeconds) show();
  }
  preview(kFineSpacing);
  if (frame_) show();
}

// A draw with targets chooses its own spacing.
void PictureDraft::preview(int quadSpacing) {
  const Clock::time_point asked = Clock::now();
  frame_ = player_.showsOwnOutput(run_.pass) ? previewOfOwnOutput(player_, run_, options_, quadSpacing)
                                             : previewOfDraw(player_, run_, options_);
  previewSeconds_ = secondsSince(asked);
  begunAt_ += Clock::now() - asked;
}

bool PictureDraft::isDue() {
  if (secondsSince(shownAt_) < kQuickFrameSeconds) return false;
  if (when_ == When::IfSlow && !previewSeconds_) preview(kCoarseSpacing / 2);
  return frame_.has_value();
}

void PictureDraft::show() {
  const float ofLastDraw = static_cast<float>(rows_) / static_cast<float>(frame_->size.height);
  show_(std::make_shared<const Frame>(*frame_),
        (static_cast<float>(drawsDone_) + ofLastDraw) / static_cast<float>(draws_ + 1));
  shownAt_ = Clock::now();
}

}  // namespace fragstep
