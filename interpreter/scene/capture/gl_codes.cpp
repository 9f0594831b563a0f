#include "interpreter/scene/capture/gl_codes.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

namespace fragstep::gl_codes {
namespace {

template <class Meaning>
std::optional<Meaning> lookUp(std::uint32_t code, std::initializer_list<std::pair<std::uint32_t, Meaning>> table) {
  const auto found = std::ranges::find(table, code, &std::pair<std::uint32_t, Meaning>::first);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

// The enumerator that stands where `code` does among `codes`.
template <class Enum>
std::optional<Enum> inOrder(std::uint32_t code, std::initializer_list<std::uint32_t> codes) {
  const auto found = std::ranges::find(codes, code);
  return found == codes.end() ? std::nullopt : std::optional(static_cast<Enum>(found - codes.begin()));
}

struct FormatFamily {
  Encoding encoding;
  std::array<std::uint32_t, 4> codes;  // By the number of channels; 0 where there is no such format.
};

constexpr auto kColourFormats = std::to_array<FormatFamily>({
    {Encoding::Unorm8, {0x8229, 0x822B, 0x8051, 0x8058}},
    {Encoding::Srgb8, {0, 0, 0x8C41, 0x8C43}},
    {Encoding::Srgb8, {0, 0, 0x8C40, 0x8C42}},
    {Encoding::Snorm8, {0x8F94, 0x8F95, 0x8F96, 0x8F97}},
    {Encoding::Unorm16, {0x822A, 0x822C, 0x8054, 0x805B}},
    {Encoding::Unorm565, {0, 0, 0x8D62, 0}},
    {Encoding::Unorm4, {0, 0, 0, 0x8056}},
    {Encoding::Unorm5551, {0, 0, 0, 0x8057}},
    {Encoding::Unorm1010102, {0, 0, 0x8052, 0x8059}},
    {Encoding::Float111110, {0, 0, 0x8C3A, 0}},
    {Encoding::Float16, {0x822D, 0x822F, 0x881B, 0x881A}},
    {Encoding::Float32, {0x822E, 0x8230, 0x8815, 0x8814}},
    {Encoding::Int8, {0x8231, 0x8237, 0x8D8F, 0x8D8E}},
    {Encoding::Int16, {0x8233, 0x8239, 0x8D89, 0x8D88}},
    {Encoding::Int32, {0x8235, 0x823B, 0x8D83, 0x8D82}},
    {Encoding::Uint8, {0x8232, 0x8238, 0x8D7D, 0x8D7C}},
    {Encoding::Uint16, {0x8234, 0x823A, 0x8D77, 0x8D76}},
    {Encoding::Uint32, {0x8236, 0x823C, 0x8D71, 0x8D70}},
    {Encoding::Uint1010102, {0, 0, 0, 0x906F}},
});

// The sRGB forms of S3TC, BPTC, ETC2 and ASTC.
bool isCompressedSrgb(std::uint32_t code) {
  return (code >= 0x8C4C && code <= 0x8C4F) || code == 0x8E8D || code == 0x9275 || code == 0x9277 || code == 0x9279 ||
         (code >= 0x93D0 && code <= 0x93DD);
}

std::optional<DepthFormat> depthFormatOf(std::uint32_t internalFormat, std::uint32_t type) {
  using enum DepthFormat;
  const DepthFormat unsized = type == kUnsignedShort ? Unorm16 : Unorm24;
  // A buffer that has only a stencil gets depths beside it, which nothing tests.
  return lookUp<DepthFormat>(internalFormat, {{0x1902, unsized},
                                              {0x81A5, Unorm16},
                                              {0x81A6, Unorm24},
                                              {0x81A7, Unorm24},
                                              {0x84F9, Unorm24},
                                              {0x88F0, Unorm24},
                                              {0x8D48, Unorm24},
                                              {0x8CAC, Float32},
                                              {0x8CAD, Float32}});
}

Encoding encodingOfUnsized(std::uint32_t type) {
  using enum Encoding;
  return lookUp<Encoding>(type, {{kFloat, Float32},
                                 {0x140B, Float16},
                                 {0x8D61, Float16},
                                 {0x8363, Unorm565},
                                 {0x8033, Unorm4},
                                 {0x8034, Unorm5551}})
      .value_or(Unorm8);
}

}  // namespace

std::optional<Topology> topologyOf(std::uint32_t code) { return inOrder<Topology>(code, {0, 1, 3, 2, 4, 5, 6}); }

std::optional<Comparison> comparisonOf(std::uint32_t code) {
  return inOrder<Comparison>(code, {0x200, 0x201, 0x202, 0x203, 0x204, 0x205, 0x206, 0x207});
}

std::optional<Cull> cullOf(std::uint32_t code) { return inOrder<Cull>(code, {0, 0x405, 0x404, 0x408}); }
std::optional<Winding> windingOf(std::uint32_t code) { return inOrder<Winding>(code, {0x901, 0x900}); }

std::optional<StencilOp> stencilOpOf(std::uint32_t code) {
  return inOrder<StencilOp>(code, {0x1E00, 0, 0x1E01, 0x1E02, 0x1E03, 0x150A, 0x8507, 0x8508});
}

std::optional<BlendEquation> blendEquationOf(std::uint32_t code) {
  return inOrder<BlendEquation>(code, {0x8006, 0x800A, 0x800B, 0x8007, 0x8008});
}

std::optional<BlendFactor> blendFactorOf(std::uint32_t code) {
  return inOrder<BlendFactor>(code, {0, 1, 0x300, 0x301, 0x302, 0x303, 0x306, 0x307, 0x304, 0x305, 0x8001, 0x8002,
                                     0x8003, 0x8004, 0x88F9, 0x88FA, 0x8589, 0x88FB, 0x308});
}

std::optional<Wrap> wrapOf(std::uint32_t code) { return inOrder<Wrap>(code, {0x2901, 0x812F, 0x8370, 0x812D}); }

std::optional<MinFilter> minFilterOf(std::uint32_t code) {
  using enum SamplerRules::Levels;
  return lookUp<MinFilter>(code, {{kNearest, {false, First}},
                                  {kLinear, {true, First}},
                                  {0x2700, {false, Closest}},
                                  {0x2701, {true, Closest}},
                                  {0x2702, {false, Blended}},
                                  {0x2703, {true, Blended}}});
}

std::optional<int> swizzleSourceOf(std::uint32_t code) {
  return inOrder<int>(code, {0x1903, 0x1904, 0x1905, 0x1906, 0, 1});
}

std::optional<TextureShape> textureShapeOf(std::uint32_t target) {
  using enum ir::Dimension;
  return lookUp<TextureShape>(target, {{0x0DE0, {One}},
                                       {0x0DE1, {Two}},
                                       {0x8D41, {Two}},  // A renderbuffer.
                                       {0x806F, {Three}},
                                       {0x8513, {Cube}},
                                       {0x8C1A, {Two, true}},
                                       {0x9009, {Cube, true}}});
}

std::optional<ComponentType> componentTypeOf(std::uint32_t code) {
  constexpr Numeric kSigned = Numeric::Sint;
  constexpr Numeric kUnsigned = Numeric::Uint;
  return lookUp<ComponentType>(code, {{kByte, {kSigned, 8}},
                                      {kUnsignedByte, {kUnsigned, 8}},
                                      {0x1402, {kSigned, 16}},
                                      {kUnsignedShort, {kUnsigned, 16}},
                                      {0x1404, {kSigned, 32}},
                                      {kUnsignedInt, {kUnsigned, 32}},
                                      {kFloat, {Numeric::Float, 32}},
                                      {0x140B, {Numeric::Float, 16}},
                                      {0x8D61, {Numeric::Float, 16}},
                                      {0x8D9F, {kSigned, 10, true}},
                                      {0x8368, {kUnsigned, 10, true}}});
}

TexelFormat texelFormatOf(std::uint32_t internalFormat, std::uint32_t type) {
  if (const std::optional<DepthFormat> depth = depthFormatOf(internalFormat, type)) return {.depth = depth};
  if (isCompressedSrgb(internalFormat)) return {{Encoding::Srgb8}};
  const auto channelsAmong = [&](const std::array<std::uint32_t, 4>& codes) {
    return internalFormat == 0 ? 0 : static_cast<int>(std::ranges::find(codes, internalFormat) - codes.begin() + 1) % 5;
  };
  if (const int channels = channelsAmong({0x1903, 0x8227, 0x1907, kRgba})) return {{encodingOfUnsized(type), channels}};
  for (const FormatFamily& family : kColourFormats) {
    if (const int channels = channelsAmong(family.codes)) return {{family.encoding, channels}};
  }
  return {};
}

}  // namespace fragstep::gl_codes
