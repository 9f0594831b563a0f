#include "interpreter/scene/capture/recorded_picture.h"

#include "interpreter/scene/capture/recorded_frame.h"

namespace fragstep {

bool showsRecordedScreen(const Player& player) {
  const std::size_t pass = player.chosen().pass;
  const TargetInfo& shown = player.targets()[player.shownTarget(pass)];
  return player.scene().capture && shown.name == player.scene().capture->screen && shown.writers.back() == pass;
}

const Frame& recordedPictureOf(const Player& player) {
  if (!showsRecordedScreen(player)) throw InputError("", "only the screen after the frame's last draw was recorded");
  const RecordedFrame& frame = *player.scene().capture;
  if (!frame.picture || frame.picture->size != player.sizeOf(player.chosen().pass))
    throw InputError(frame.path, "this capture holds no picture from the program's own driver");
  return *frame.picture;
}

}  // namespace fragstep
