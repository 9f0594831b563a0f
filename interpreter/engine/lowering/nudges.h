#pragma once

#include "core/intrinsics/expansion.h"

namespace fragstep::lowering {

// Among LoweringOptions::nudgedOps, these leave their results alone and take their first operand as slightly less.
constexpr bool roundsDown(Intrinsic intrinsic) {
  using enum Intrinsic;
  return intrinsic == Floor || intrinsic == Fract || intrinsic == Mod || intrinsic == Fmod;
}

}  // namespace fragstep::lowering
