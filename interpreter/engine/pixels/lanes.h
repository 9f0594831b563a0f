#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace fragstep {

// A program runs on 128 lanes at once, one invocation in each. Lanes 4n to 4n+3 are a quad, across which derivatives
// are taken: (x, y), (x+1, y), (x, y+1), (x+1, y+1). Two quads are a group, the unit in which masked-off work is
// skipped.
inline constexpr int kLanes = 128;
inline constexpr int kQuadLanes = 4;
inline constexpr int kGroupLanes = 8;
inline constexpr int kGroups = kLanes / kGroupLanes;

struct LaneMask {
  std::array<std::uint64_t, 2> words{};

  static LaneMask all() { return {{~std::uint64_t{0}, ~std::uint64_t{0}}}; }
  static LaneMask below(int end) {
    const auto word = [](int bits) { return bits >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << bits) - 1; };
    return {{word(end), end > 64 ? word(end - 64) : 0}};
  }
  bool any() const { return (words[0] | words[1]) != 0; }
  // The baseline x86-64 has no instruction to count bits, and most masks are full.
  int count() const { return *this == all() ? kLanes : std::popcount(words[0]) + std::popcount(words[1]); }
  bool has(int lane) const { return ((words[lane / 64] >> (lane % 64)) & 1) != 0; }
  void add(int lane) { words[lane / 64] |= std::uint64_t{1} << (lane % 64); }
  void addQuad(int quad, std::uint64_t lanes) { words[quad / 16] |= lanes << (quad % 16 * kQuadLanes); }
  // The eight lanes of a group, the first in the lowest bit.
  std::uint8_t group(int index) const {
    return reinterpret_cast<const std::uint8_t*>(
        words.data())[std::endian::native == std::endian::little ? index : index ^ 7];
  }

  template <class Visit>
  void forEach(Visit visit) const {
    for (int word = 0; word < 2; ++word) {
      for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1) visit(word * 64 + std::countr_zero(bits));
    }
  }

  LaneMask operator&(LaneMask other) const { return {{words[0] & other.words[0], words[1] & other.words[1]}}; }
  LaneMask operator|(LaneMask other) const { return {{words[0] | other.words[0], words[1] | other.words[1]}}; }
  LaneMask without(LaneMask other) const { return {{words[0] & ~other.words[0], words[1] & ~other.words[1]}}; }
  // The defaulted operator is a call to memcmp with GCC 12.
  bool operator==(const LaneMask& other) const {
    return ((words[0] ^ other.words[0]) | (words[1] ^ other.words[1])) == 0;
  }
};

}  // namespace fragstep
