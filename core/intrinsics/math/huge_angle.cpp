#include "core/intrinsics/math/huge_angle.h"

#include <array>
#include <cmath>
#include <numbers>

namespace fragstep {

ReducedAngle reduceHugeAngle(float angle) {
  // 2/pi in pieces of 24 bits, so that each piece's product with a float is exact.
  static constexpr std::array kTwoOverPi{0xa2f983p-24,  0x6e4e44p-48,  0x1529fcp-72,  0x2757d1p-96,
                                         0xf534ddp-120, 0xc0db62p-144, 0x95993cp-168, 0x439041p-192};
  constexpr double kToInteger = 0x1.8p52;
  constexpr double kToWholeTurn = 4 * kToInteger;

  double fraction = 0;
  int quarterTurns = 0;
  for (const double piece : kTwoOverPi) {
    const double product = angle * piece;
    if (std::abs(product) >= 0x1p50)
      continue;  // A product this large has 48 significant bits, and so holds only whole turns.
    fraction += product - ((product + kToWholeTurn) - kToWholeTurn);
    const double whole = (fraction + kToInteger) - kToInteger;
    fraction -= whole;
    quarterTurns += static_cast<int>(whole);
  }
  return {static_cast<float>(fraction * (std::numbers::pi / 2)), quarterTurns & 3};
}

}  // namespace fragstep
