#pragma once

#include <cstdint>
#include <optional>

#include "interpreter/scene/capture/recorded_frame.h"

// OpenGL's numbers for things, in fragstep's terms. Each function gives nothing for a number that it does not know.
namespace fragstep::gl_codes {

inline constexpr std::uint32_t kByte = 0x1400;
inline constexpr std::uint32_t kUnsignedByte = 0x1401;
inline constexpr std::uint32_t kUnsignedShort = 0x1403;
inline constexpr std::uint32_t kUnsignedInt = 0x1405;
inline constexpr std::uint32_t kFloat = 0x1406;
inline constexpr std::uint32_t kRgba = 0x1908;
inline constexpr std::uint32_t kNearest = 0x2600;
inline constexpr std::uint32_t kLinear = 0x2601;

struct TextureShape {
  ir::Dimension dimension = ir::Dimension::Two;
  bool arrayed = false;
};

struct MinFilter {
  bool blendsTexels = false;
  SamplerRules::Levels levels = SamplerRules::Levels::First;
};

// How one component of a vertex attribute is stored. The four components of a packed type share 32 bits.
struct ComponentType {
  Numeric numeric = Numeric::Float;  // Float, Sint or Uint.
  int bits = 32;
  bool packed = false;
};

std::optional<Topology> topologyOf(std::uint32_t code);
std::optional<Comparison> comparisonOf(std::uint32_t code);
std::optional<Cull> cullOf(std::uint32_t code);
std::optional<Winding> windingOf(std::uint32_t code);
std::optional<StencilOp> stencilOpOf(std::uint32_t code);
std::optional<BlendEquation> blendEquationOf(std::uint32_t code);
std::optional<BlendFactor> blendFactorOf(std::uint32_t code);
std::optional<Wrap> wrapOf(std::uint32_t code);
std::optional<MinFilter> minFilterOf(std::uint32_t code);
std::optional<int> swizzleSourceOf(std::uint32_t code);  // As in RecordedTexture::swizzle.
std::optional<TextureShape> textureShapeOf(std::uint32_t target);
std::optional<ComponentType> componentTypeOf(std::uint32_t code);

// `type` decides the precision of an unsized format. A format that no draw can write counts as four floats.
TexelFormat texelFormatOf(std::uint32_t internalFormat, std::uint32_t type);

}  // namespace fragstep::gl_codes
