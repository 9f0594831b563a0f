#include "interpreter/engine/pixels/invocation.h"

#include <fmt/format.h>

#include <tuple>

namespace fragstep {

Invocation Invocation::inLane(int quadLane) const {
  Invocation other = *this;
  if (isVertex()) {
    other.vertex = vertex / 4 * 4 + static_cast<std::uint32_t>(quadLane);
  } else {
    other.pixel = {(pixel.x & ~1) + (quadLane & 1), (pixel.y & ~1) + quadLane / 2};
  }
  return other;
}

std::string Invocation::text(bool ofMesh) const {
  std::string name = isVertex() ? fmt::format("vertex {}", vertex) : fmt::format("pixel {},{}", pixel.x, pixel.y);
  if (ofMesh && !isVertex()) name += fmt::format(", primitive {}", primitive);
  if (instance != 0) name += fmt::format(" of instance {}", instance);
  return name;
}

bool comesBefore(const Invocation& first, const Invocation& second) {
  const auto key = [](const Invocation& invocation) {
    return std::tuple(invocation.draw, invocation.stage, invocation.pixel.y, invocation.pixel.x, invocation.instance,
                      invocation.primitive, invocation.vertex);
  };
  return key(first) < key(second);
}

}  // namespace fragstep
