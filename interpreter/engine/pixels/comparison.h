#pragma once

#include <cstdint>

namespace fragstep {

// The function of a depth test, a stencil test or a shadow sampler. The order is OpenGL's.
enum class Comparison : std::uint8_t { Never, Less, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual, Always };

template <class Number>
constexpr bool passes(Comparison function, Number incoming, Number stored) {
  switch (function) {
    case Comparison::Never: return false;
    case Comparison::Less: return incoming < stored;
    case Comparison::Equal: return incoming == stored;
    case Comparison::LessOrEqual: return incoming <= stored;
    case Comparison::Greater: return incoming > stored;
    case Comparison::NotEqual: return incoming != stored;
    case Comparison::GreaterOrEqual: return incoming >= stored;
    case Comparison::Always: break;
  }
  return true;
}

}  // namespace fragstep
