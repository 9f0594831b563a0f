#pragma once

#include <optional>

#include "ui/model/followed_variable.h"

namespace fragstep {

// How the panels show the debugger's values and picture. Unlike Settings, none of this outlasts the window.
struct ViewState {
  Radix radix = Radix::Decimal;
  std::optional<FollowedVariable> followed;  // The variable whose history is shown.
  bool pictureCovered = false;               // In this frame, by an analysis's own picture.
};

}  // namespace fragstep
