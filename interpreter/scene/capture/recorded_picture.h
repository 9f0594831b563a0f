#pragma once

#include "interpreter/scene/player.h"

namespace fragstep {

bool showsRecordedScreen(const Player& player);  // The view is of a capture's screen, after its last draw.
// What the captured program's own driver drew. Throws InputError if there is no such picture of the player's view.
const Frame& recordedPictureOf(const Player& player);

}  // namespace fragstep
