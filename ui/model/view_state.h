#pragma once

#include <optional>
#include <string>

#include "ui/model/followed_variable.h"

namespace fragstep {

// How values are written.
struct NumberStyle {
  Radix radix = Radix::Decimal;
  int digits = 0;  // The significant digits of a decimal float; 0 for as many as tell it from its neighbours.

  constexpr NumberStyle(Radix chosenRadix, int chosenDigits = 0)
      : radix(chosenRadix), digits(chosenDigits) {}  // NOLINT(*-explicit-*)
};

// How the panels show the debugger's values and picture. Unlike Settings, none of this outlasts the window.
struct ViewState {
  NumberStyle numbers() const { return {radix, digits}; }

  Radix radix = Radix::Decimal;
  int digits = 0;
  std::optional<FollowedVariable> followed;  // The variable whose history is shown.
  bool wireframe = false;
  bool pictureCovered = false;  // In this frame, by an analysis's own picture.
  // Why the session's values are not shown, as when they belong to another moment than the picture; else empty.
  std::string valuesWithheld;
};

}  // namespace fragstep
