#pragma once

namespace fragstep {

// An angle as `quarterTurns` times pi/2, modulo whole turns, plus a `remainder` within pi/4.
struct ReducedAngle {
  float remainder = 0;
  int quarterTurns = 0;
};

// Accurate for every finite angle, and slow.
ReducedAngle reduceHugeAngle(float angle);

}  // namespace fragstep
