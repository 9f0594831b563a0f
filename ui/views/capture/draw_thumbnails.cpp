#include "ui/views/capture/draw_thumbnails.h"

#include <algorithm>
#include <exception>
#include <iterator>
#include <utility>

#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/picture/thumbnails.h"

namespace fragstep {
namespace {

constexpr std::size_t kKeptDrawThumbnails = 512;

bool drawsTheSame(const Player& one, const Player& other) {
  const Scene& scene = other.scene();
  return one.compiled() == other.compiled() && one.scene().inputs == scene.inputs && one.scene().code == scene.code &&
         one.scene().textures == scene.textures && one.scene().view.target == scene.view.target;
}

ShadedFrame thumbnailOfDraw(const Player& player, std::size_t pass, const RunOptions& options) {
  try {
    const Frame frame = player.render({.pass = pass}, {options});
    return Thumbnails::shrink(frame.size, frame.colours);
  } catch (const std::exception&) {
    return {};  // A draw's failure is reported when that draw is shown.
  }
}

}  // namespace

void DrawThumbnails::draw(std::size_t pass, ImRect box) {
  if (!ImGui::IsRectVisible(box.Min, box.Max)) return;
  inSight_.insert(pass);
  ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, palette().window, scaled(3));
  if (const auto image = images_.find(pass); image != images_.end()) image->second.drawInside(box, true);
}

void DrawThumbnails::beginFrame(const Debugger& debugger) {
  follow(debugger.program().player());
  const std::scoped_lock lock(mutex_);
  if (images_.size() > kKeptDrawThumbnails) {
    images_.clear();
    upToDate_.clear();
    asked_.clear();
  }
  for (const auto& [pass, frame] : std::exchange(finished_, {})) {
    upToDate_.insert(pass);
    images_.erase(pass);
    if (!frame.pixels.empty()) images_[pass].upload(frame);
  }
}

void DrawThumbnails::follow(const std::shared_ptr<const Player>& player) {
  const std::shared_ptr<const Player> before = std::exchange(player_, player);
  if (before == player || (before && drawsTheSame(*before, *player))) return;
  worker_.cancel();
  const std::scoped_lock lock(mutex_);
  finished_.clear();
  upToDate_.clear();
  asked_.clear();
  if (before && before->scene().capture != player->scene().capture) images_.clear();
}

void DrawThumbnails::finishFrame(const Debugger& debugger) {
  const std::set<std::size_t> inSight = std::exchange(inSight_, {});
  // The main picture comes first.
  if (const RenderedPicture picture = debugger.picture(); !picture.exact || picture.player != player_) return;
  std::set<std::size_t> missing;
  std::ranges::set_difference(inSight, upToDate_, std::inserter(missing, missing.end()));
  if (std::ranges::includes(asked_, missing)) return;
  asked_ = missing;
  worker_.submit([this, player = player_, missing, run = debugger.runOptions()](const std::stop_token& stop) {
    for (const std::size_t pass : missing) {
      ShadedFrame frame = thumbnailOfDraw(*player, pass, run.stoppedBy(stop));
      const std::scoped_lock lock(mutex_);
      if (stop.stop_requested()) return;
      finished_[pass] = std::move(frame);
      wakeWindow();
    }
  });
}

}  // namespace fragstep
