#include "interpreter/scene/pictures/texels/gpu_formats.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>

namespace fragstep {
namespace gpu_formats {
namespace {

using enum Numeric;

// Formats with consecutive codes and one layout. {49, "R8G8", {Unorm, Uint}} gives the codes 49 and 50.
struct Family {
  std::uint32_t firstCode;
  std::string_view layout;
  std::array<std::optional<Numeric>, 7> numerics;
};

// Where a family of integers or blocks starts with a "typeless" code, that code is read as Unorm.
constexpr auto kDxgi = std::to_array<Family>({
    {2, "R32G32B32A32", {Float, Uint, Sint}},
    {6, "R32G32B32", {Float, Uint, Sint}},
    {10, "R16G16B16A16", {Float, Unorm, Uint, Snorm, Sint}},
    {16, "R32G32", {Float, Uint, Sint}},
    {23, "R10G10B10A2", {Unorm, Unorm, Uint}},
    {26, "R11G11B10", {UnsignedFloat}},
    {27, "R8G8B8A8", {Unorm, Unorm, Srgb, Uint, Snorm, Sint}},
    {34, "R16G16", {Float, Unorm, Uint, Snorm, Sint}},
    {40, "R32", {Float, Float, Uint, Sint}},
    {48, "R8G8", {Unorm, Unorm, Uint, Snorm, Sint}},
    {54, "R16", {Float, Unorm, Unorm, Uint, Snorm, Sint}},
    {60, "R8", {Unorm, Unorm, Uint, Snorm, Sint}},
    {65, "A8", {Unorm}},
    {67, "R9G9B9A5", {SharedExponent}},
    {70, "BC1", {Unorm, Unorm, Srgb}},
    {73, "BC2", {Unorm, Unorm, Srgb}},
    {76, "BC3", {Unorm, Unorm, Srgb}},
    {79, "BC4", {Unorm, Unorm, Snorm}},
    {82, "BC5", {Unorm, Unorm, Snorm}},
    {85, "B5G6R5", {Unorm}},
    {86, "B5G5R5A1", {Unorm}},
    {87, "B8G8R8A8", {Unorm}},
    {88, "B8G8R8X8", {Unorm}},
    {90, "B8G8R8A8", {Unorm, Srgb}},
    {92, "B8G8R8X8", {Unorm, Srgb}},
    {94, "BC6H", {UnsignedFloat, UnsignedFloat, Float}},
    {97, "BC7", {Unorm, Unorm, Srgb}},
    {115, "B4G4R4A4", {Unorm}},
});

// The "scaled" formats hold the same numbers as Uint and Sint.
constexpr decltype(Family::numerics) kVulkanBytes{Unorm, Snorm, Uint, Sint, Uint, Sint, Srgb};
constexpr decltype(Family::numerics) kVulkanShorts{Unorm, Snorm, Uint, Sint, Uint, Sint, Float};

// Vulkan names a packed format from its highest bit, so those layouts read backwards here.
constexpr auto kVulkan = std::to_array<Family>({
    {2, "A4B4G4R4", {Unorm}},
    {3, "A4R4G4B4", {Unorm}},
    {4, "B5G6R5", {Unorm}},
    {5, "R5G6B5", {Unorm}},
    {6, "A1B5G5R5", {Unorm}},
    {7, "A1R5G5B5", {Unorm}},
    {8, "B5G5R5A1", {Unorm}},
    {9, "R8", kVulkanBytes},
    {16, "R8G8", kVulkanBytes},
    {23, "R8G8B8", kVulkanBytes},
    {30, "B8G8R8", kVulkanBytes},
    {37, "R8G8B8A8", kVulkanBytes},
    {44, "B8G8R8A8", kVulkanBytes},
    {51, "R8G8B8A8", kVulkanBytes},
    {58, "B10G10R10A2", {Unorm, Snorm, Uint, Sint, Uint, Sint}},
    {64, "R10G10B10A2", {Unorm, Snorm, Uint, Sint, Uint, Sint}},
    {70, "R16", kVulkanShorts},
    {77, "R16G16", kVulkanShorts},
    {84, "R16G16B16", kVulkanShorts},
    {91, "R16G16B16A16", kVulkanShorts},
    {98, "R32", {Uint, Sint, Float}},
    {101, "R32G32", {Uint, Sint, Float}},
    {104, "R32G32B32", {Uint, Sint, Float}},
    {107, "R32G32B32A32", {Uint, Sint, Float}},
    {122, "R11G11B10", {UnsignedFloat}},
    {123, "R9G9B9A5", {SharedExponent}},
    {124, "R16", {Unorm}},
    {126, "R32", {Float}},
    {131, "BC1 opaque", {Unorm, Srgb}},
    {133, "BC1", {Unorm, Srgb}},
    {135, "BC2", {Unorm, Srgb}},
    {137, "BC3", {Unorm, Srgb}},
    {139, "BC4", {Unorm, Snorm}},
    {141, "BC5", {Unorm, Snorm}},
    {143, "BC6H", {UnsignedFloat, Float}},
    {145, "BC7", {Unorm, Srgb}},
});

// The D3DFORMAT numbers that stand in place of four letters.
constexpr auto kDirect3d9 = std::to_array<Family>({
    {36, "R16G16B16A16", {Unorm}},
    {110, "R16G16B16A16", {Snorm}},
    {111, "R16", {Float}},
    {112, "R16G16", {Float}},
    {113, "R16G16B16A16", {Float}},
    {114, "R32", {Float}},
    {115, "R32G32", {Float}},
    {116, "R32G32B32A32", {Float}},
});

struct FourCc {
  std::string_view code;
  std::string_view layout;
  Numeric numeric = Unorm;
};

constexpr auto kFourCcs = std::to_array<FourCc>({
    {"DXT1", "BC1"},
    {"DXT2", "BC2"},
    {"DXT3", "BC2"},
    {"DXT4", "BC3"},
    {"DXT5", "BC3"},
    {"ATI1", "BC4"},
    {"BC4U", "BC4"},
    {"BC4S", "BC4", Snorm},
    {"ATI2", "BC5"},
    {"BC5U", "BC5"},
    {"BC5S", "BC5", Snorm},
});

// By internal format.
constexpr auto kOpenGlCompressed = std::to_array<Family>({
    {0x83F0, "BC1 opaque", {Unorm}},
    {0x83F1, "BC1", {Unorm}},
    {0x83F2, "BC2", {Unorm}},
    {0x83F3, "BC3", {Unorm}},
    {0x8C4C, "BC1 opaque", {Srgb}},
    {0x8C4D, "BC1", {Srgb}},
    {0x8C4E, "BC2", {Srgb}},
    {0x8C4F, "BC3", {Srgb}},
    {0x8DBB, "BC4", {Unorm, Snorm}},
    {0x8DBD, "BC5", {Unorm, Snorm}},
    {0x8E8C, "BC7", {Unorm, Srgb}},
    {0x8E8E, "BC6H", {Float, UnsignedFloat}},
});

struct OpenGlChannels {
  std::uint32_t code;
  std::string_view letters;
  bool integer = false;
};

constexpr auto kOpenGlChannels = std::to_array<OpenGlChannels>({
    {0x1902, "R"},  // GL_DEPTH_COMPONENT
    {0x1903, "R"},
    {0x1906, "A"},
    {0x1907, "RGB"},
    {0x1908, "RGBA"},
    {0x1909, "L"},
    {0x190A, "LA"},
    {0x80E0, "BGR"},
    {0x80E1, "BGRA"},
    {0x8227, "RG"},
    {0x8228, "RG", true},
    {0x8C40, "RGB"},   // GL_SRGB
    {0x8C42, "RGBA"},  // GL_SRGB_ALPHA
    {0x8D94, "R", true},
    {0x8D98, "RGB", true},
    {0x8D99, "RGBA", true},
    {0x8D9A, "BGR", true},
    {0x8D9B, "BGRA", true},
});

struct OpenGlType {
  std::uint32_t code;
  Numeric numeric;
  std::array<int, 4> bits;  // Of each channel, in the order that the channels are named.
  bool firstIsHighest = false;
};

constexpr auto kOpenGlTypes = std::to_array<OpenGlType>({
    {0x1400, Snorm, {8, 8, 8, 8}},         {0x1401, Unorm, {8, 8, 8, 8}},
    {0x1402, Snorm, {16, 16, 16, 16}},     {0x1403, Unorm, {16, 16, 16, 16}},
    {0x1404, Snorm, {32, 32, 32, 32}},     {0x1405, Unorm, {32, 32, 32, 32}},
    {0x1406, Float, {32, 32, 32, 32}},     {0x140B, Float, {16, 16, 16, 16}},
    {0x8D61, Float, {16, 16, 16, 16}},  // GL_HALF_FLOAT_OES
    {0x8033, Unorm, {4, 4, 4, 4}, true},   {0x8034, Unorm, {5, 5, 5, 1}, true},
    {0x8035, Unorm, {8, 8, 8, 8}, true},   {0x8036, Unorm, {10, 10, 10, 2}, true},
    {0x8363, Unorm, {5, 6, 5}, true},      {0x8364, Unorm, {5, 6, 5}},
    {0x8365, Unorm, {4, 4, 4, 4}},         {0x8366, Unorm, {5, 5, 5, 1}},
    {0x8367, Unorm, {8, 8, 8, 8}},         {0x8368, Unorm, {10, 10, 10, 2}},
    {0x8C3B, UnsignedFloat, {11, 11, 10}}, {0x8C3E, SharedExponent, {9, 9, 9, 5}},
});

// GL_SRGB to GL_SLUMINANCE8, GL_SR8_EXT and GL_SRG8_EXT.
bool isSrgbInternalFormat(std::uint32_t code) {
  return (code >= 0x8C40 && code <= 0x8C47) || code == 0x8FBD || code == 0x8FBE;
}

std::optional<PixelFormat> find(std::span<const Family> families, std::uint32_t code) {
  for (const Family& family : families) {
    const std::uint32_t index = code - family.firstCode;
    if (index < family.numerics.size() && family.numerics[index]) {
      return pixelFormatOf(family.layout, *family.numerics[index]);
    }
  }
  return std::nullopt;
}

std::optional<PixelFormat> uncompressedOpenGl(const OpenGlType& type, const OpenGlChannels& channels, bool srgb) {
  const std::string_view letters = type.numeric == SharedExponent ? "RGBA" : channels.letters;
  std::string layout;
  int total = 0;
  for (std::size_t index = 0; index < letters.size(); ++index) {
    layout.insert(type.firstIsHighest ? 0 : layout.size(), letters[index] + std::to_string(type.bits[index]));
    total += type.bits[index];
  }
  if (total % 8 != 0) return std::nullopt;  // A packed type with the wrong number of channels.
  Numeric numeric = type.numeric;
  if (numeric == Unorm && (channels.integer || srgb)) numeric = channels.integer ? Uint : Srgb;
  if (numeric == Snorm && channels.integer) numeric = Sint;
  return pixelFormatOf(layout, numeric);
}

}  // namespace
}  // namespace gpu_formats

std::optional<PixelFormat> pixelFormatOfDxgi(std::uint32_t code) { return gpu_formats::find(gpu_formats::kDxgi, code); }

std::optional<PixelFormat> pixelFormatOfFourCc(std::string_view code) {
  const auto named = std::ranges::find(gpu_formats::kFourCcs, code, &gpu_formats::FourCc::code);
  if (named != gpu_formats::kFourCcs.end()) return pixelFormatOf(named->layout, named->numeric);
  return gpu_formats::find(gpu_formats::kDirect3d9, bitsAt(reinterpret_cast<const unsigned char*>(code.data()), 0, 32));
}

std::optional<PixelFormat> pixelFormatOfVulkan(std::uint32_t code) {
  return gpu_formats::find(gpu_formats::kVulkan, code);
}

std::optional<PixelFormat> pixelFormatOfOpenGl(std::uint32_t type, std::uint32_t channels,
                                               std::uint32_t internalFormat) {
  using namespace gpu_formats;
  if (type == 0) return find(kOpenGlCompressed, internalFormat);
  const auto knownType = std::ranges::find(kOpenGlTypes, type, &OpenGlType::code);
  const auto knownChannels = std::ranges::find(kOpenGlChannels, channels, &OpenGlChannels::code);
  if (knownType == kOpenGlTypes.end() || knownChannels == kOpenGlChannels.end()) return std::nullopt;
  return uncompressedOpenGl(*knownType, *knownChannels, isSrgbInternalFormat(internalFormat));
}

}  // namespace fragstep
