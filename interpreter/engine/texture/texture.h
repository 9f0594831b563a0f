#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/types/type.h"
#include "interpreter/engine/pixels/comparison.h"
#include "interpreter/engine/pixels/frame.h"

namespace fragstep {

struct TextureLevel {
  int width = 0;
  int height = 0;
  int depth = 1;               // Slices, layers, or six faces a cube in the order +X, -X, +Y, -Y, +Z, -Z.
  std::vector<Colour> texels;  // Linear values; row 0 is v = 0.
};

enum class TexelKind : std::uint8_t {
  Numbers,
  IntegerBits,  // Each float holds the bits of an int or uint, since not every integer is a float.
  FixedDepths,  // A shadow sampler clamps its reference to [0, 1].
};

// Immutable once made, so that threads and frames can share it.
class Texture {
 public:
  // Throws InputError for a shape that the dimension cannot have, or past a limit.
  Texture(ir::Dimension dimension, TextureLevel base, bool withMipmaps, TexelKind kind = TexelKind::Numbers);
  // With mip levels that came from a file, largest first. The chain may stop short of 1x1.
  Texture(ir::Dimension dimension, std::vector<TextureLevel> levels, TexelKind kind = TexelKind::Numbers);

  ir::Dimension dimension() const { return dimension_; }
  std::span<const TextureLevel> levels() const { return levels_; }
  TexelKind kind() const { return kind_; }
  bool hasGivenMipmaps() const { return givenMipmaps_; }

 private:
  ir::Dimension dimension_;
  std::vector<TextureLevel> levels_;
  TexelKind kind_ = TexelKind::Numbers;
  bool givenMipmaps_ = false;
};

enum class Filter : std::uint8_t { Nearest, Linear, Mipmap, NearestMipmap };
enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror, Border };  // The border is (0, 0, 0, 0).

constexpr bool usesMipmaps(Filter filter) { return filter == Filter::Mipmap || filter == Filter::NearestMipmap; }
constexpr bool blendsTexels(Filter filter) { return filter == Filter::Linear || filter == Filter::Mipmap; }

// All that an OpenGL sampler can say of filtering and wrapping, which is more than a Filter and one Wrap.
struct SamplerRules {
  enum class Levels : std::uint8_t { First, Closest, Blended };
  static constexpr float kMostAnisotropy = 16;

  bool magnifiesLinearly = true;
  bool minifiesLinearly = true;
  Levels levels = Levels::First;
  std::array<Wrap, 3> wraps{};  // By axis. Either all of the texture's axes have a border, or none.
  std::array<float, 2> detailRange{-1000, 1000};
  float anisotropy = 1;  // The most samples that one read takes along a long footprint.

  bool isAnisotropic() const { return anisotropy > 1 && closestFilter() == Filter::Mipmap; }
  Filter closestFilter() const {
    if (levels == Levels::First) return minifiesLinearly ? Filter::Linear : Filter::Nearest;
    return minifiesLinearly ? Filter::Mipmap : Filter::NearestMipmap;
  }
  bool operator==(const SamplerRules&) const = default;
};

struct TextureBinding {
  std::shared_ptr<const Texture> texture;  // Null is unbound, and reads (0, 0, 0, 1).
  Filter filter = Filter::Linear;
  Wrap wrap = Wrap::Repeat;
  Comparison comparison = Comparison::LessOrEqual;  // Of a shadow sampler's reference with the texel's red.
  std::optional<SamplerRules> rules{};              // If set, `filter` and `wrap` are the closest to them.
};

}  // namespace fragstep
