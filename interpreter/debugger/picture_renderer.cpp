#include "interpreter/debugger/picture_renderer.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include "core/support/problem.h"
#include "core/support/stopwatch.h"

namespace fragstep {
namespace {

// A frame quicker than this gets no preview, which would only flicker; a slower frame shows its rows this often.
constexpr double kQuickSeconds = 0.06;
// A preview runs one quad in each square of this many a side. The coarse one is shown if the fine one will be slow.
constexpr int kCoarseSpacing = 16;
constexpr int kFineSpacing = 4;

double secondsSince(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void copyFrameRows(const Frame& from, int begin, int end, Frame& to) {
  const auto first = static_cast<std::ptrdiff_t>(from.indexOf({0, begin}));
  const auto last = static_cast<std::ptrdiff_t>(from.indexOf({0, end}));
  std::copy(from.colours.begin() + first, from.colours.begin() + last, to.colours.begin() + first);
  std::copy(from.discarded.begin() + first, from.discarded.begin() + last, to.discarded.begin() + first);
}

std::optional<Frame> previewOfDraw(const Player& player, PassRun run, const RunOptions& options) {
  if (player.hasHistory()) return std::nullopt;
  try {
    return player.preview(run, options);
  } catch (const InputError&) {
    return std::nullopt;  // Coarse textures may lead a shader astray, so only the exact frame says whether it fails.
  }
}

}  // namespace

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

void PictureRenderer::prepareForEdit(std::shared_ptr<const Player> player, PassRun run, const RunOptions& options) {
  const std::vector<Pass>& passes = player->scene().code.passes;
  const auto sharesShader = [&own = passes.at(run.pass)](const Pass& other) {
    return other.source == own.source || (own.vertex && own.vertex->source && other.vertex == own.vertex);
  };
  run.pass = static_cast<std::size_t>(std::ranges::find_if(passes, sharesShader) - passes.begin());
  if (run.pass == 0 || player->showsOwnOutput(run.pass)) return;
  preparer_.submit([this, player = std::move(player), run, options](const std::stop_token& stop) {
    worker_.wait();
    try {
      player->keepStartOf(run, {options.stoppedBy(stop)});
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

void PictureRenderer::renderDraws(const std::shared_ptr<const Player>& player, PassRun run, const PlayOptions& options,
                                  bool replacesQuickFrame) {
  auto begun = std::chrono::steady_clock::now();
  std::optional<Frame> rough =
      replacesQuickFrame || previewsAreSlow_ ? std::nullopt : previewOfDraw(*player, run, options.run);
  const double previewSeconds = secondsSince(begun);
  if (rough) {
    const auto frame = std::make_shared<const Frame>(std::move(*rough));
    publish(options.run.stop,
            [&](RenderedPicture& picture) { picture = {frame, player, run, false, 0, picture.seconds}; });
  }
  begun = std::chrono::steady_clock::now();
  const auto drawn = std::make_shared<const Frame>(player->render(run, options));
  if (rough) previewsAreSlow_ = previewSeconds > std::max(kQuickSeconds, secondsSince(begun)) / 3;
  publish(options.run.stop,
          [&](RenderedPicture& picture) { picture = lastExact_ = {drawn, player, run, true, 1, secondsSince(begun)}; });
}

void PictureRenderer::render(const std::shared_ptr<const Player>& player, PassRun run, const RunOptions& options) {
  const RenderedPicture before = latest();
  auto shownAt = std::chrono::steady_clock::now();
  const auto showProgress = [&](int done, int total) {
    if (secondsSince(shownAt) < kQuickSeconds) return;
    shownAt = std::chrono::steady_clock::now();
    publish(options.stop, [&](RenderedPicture& picture) {
      picture.progress = static_cast<float>(done) / static_cast<float>(total);
      picture.catchingUp = true;
    });
  };
  const Size size = player->sizeOf(run.pass);
  const bool replacesQuickFrame = before.exact && before.frame->size == size && before.seconds < kQuickSeconds;
  if (!player->showsOwnOutput(run.pass)) return renderDraws(player, run, {options, showProgress}, replacesQuickFrame);

  const Bindings bindings = player->bindings(run, {options, showProgress});
  const Executable& executable = player->pass(run.pass).executable();
  std::optional<Frame> rough;
  const auto showRough = [&](int rows) {
    const auto frame = std::make_shared<const Frame>(*rough);
    const float progress = static_cast<float>(rows) / static_cast<float>(size.height);
    publish(options.stop,
            [&](RenderedPicture& picture) { picture = {frame, player, run, false, progress, before.seconds}; });
    shownAt = std::chrono::steady_clock::now();
  };
  const auto preview = [&](int spacing) {
    return secondsTakenBy(
        [&] { renderFrame(executable, bindings, options, rough.emplace(size), {.quadSpacing = spacing}); });
  };
  if (!replacesQuickFrame) {
    constexpr int kFinerBy = kCoarseSpacing / kFineSpacing;
    if (preview(kCoarseSpacing) * kFinerBy * kFinerBy > kQuickSeconds) showRough(0);
    preview(kFineSpacing);
    showRough(0);
  }

  const auto start = shownAt = std::chrono::steady_clock::now();
  auto frame = std::make_shared<Frame>(size);
  int rowsDone = 0;
  std::vector<std::pair<int, int>> unshown;
  const auto showRows = [&](int begin, int end) {
    rowsDone += end - begin;
    unshown.emplace_back(begin, end);
    if (secondsSince(shownAt) < kQuickSeconds) return;
    if (!rough) preview(kCoarseSpacing / 2);  // The frame was expected to be quick.
    for (const auto& [first, last] : std::exchange(unshown, {})) copyFrameRows(*frame, first, last, *rough);
    showRough(rowsDone);
  };
  const auto rowOfInterest = [&] {
    const int row = rowOfInterest_;
    return row < 0 ? size.height / 2 : row;
  };
  renderFrame(executable, bindings, options, *frame, {.rowsDone = showRows, .rowOfInterest = rowOfInterest});
  publish(options.stop,
          [&](RenderedPicture& picture) { picture = lastExact_ = {frame, player, run, true, 1, secondsSince(start)}; });
}

}  // namespace fragstep
