#pragma once

#include <optional>
#include <string>

#include "ui/model/followed_variable.h"

namespace fragstep {

// How the panels show the debugger's values and picture. Unlike Settings, none of this outlasts the window.
struct ViewState {
  Radix radix = Radix::Decimal;
  std::optional<FollowedVariable> followed;  // The variable whose history is shown.
  bool pictureCovered = false;               // In this frame, by an analysis's own picture.
  // Why the session's values are not shown, as when they belong to another moment than the picture; else empty.
  std::string valuesWithheld;
};

}  // namespace fragstep
