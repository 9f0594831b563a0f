#pragma once

#include <array>
#include <bit>
#include <memory>
#include <random>
#include <vector>

#include "interpreter/engine/texture/sampling.h"

namespace fragstep::test {

struct alignas(64) LaneWords : std::array<ir::Word, kLanes> {
  float number(int lane) const { return std::bit_cast<float>((*this)[lane]); }
};

inline constexpr LaneMask kEveryLane{{~std::uint64_t{0}, ~std::uint64_t{0}}};

template <class Value>
LaneWords inAllLanes(Value value) {
  LaneWords words{};
  words.fill(std::bit_cast<ir::Word>(value));
  return words;
}

inline std::vector<LaneWords> accessLanes(const ir::TextureOp& op, const TextureBinding& binding,
                                          const std::vector<LaneWords>& operands, LaneMask lanes = kEveryLane) {
  std::vector<LaneWords> results(op.resultSlots());
  std::vector<const ir::Word*> from(operands.size());
  std::vector<ir::Word*> to(results.size());
  for (std::size_t i = 0; i < from.size(); ++i) from[i] = operands[i].data();
  for (std::size_t i = 0; i < to.size(); ++i) to[i] = results[i].data();
  accessTexture(op, binding, lanes, from, to);
  return results;
}

// Each texel holds its own x, y and z, and a random alpha.
inline std::shared_ptr<const Texture> numberedTexture(ir::Dimension dimension, int width, int height, int depth) {
  std::minstd_rand random(7);
  TextureLevel level{.width = width, .height = height, .depth = depth};
  for (int i = 0; i < width * height * depth; ++i) {
    const std::array place{i % width, i / width % height, i / width / height};
    level.texels.push_back({static_cast<float>(place[0]), static_cast<float>(place[1]), static_cast<float>(place[2]),
                            static_cast<float>(random() % 256) / 255});
  }
  return std::make_shared<Texture>(dimension, std::move(level), true);
}

}  // namespace fragstep::test
