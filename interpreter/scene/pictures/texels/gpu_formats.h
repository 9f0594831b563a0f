#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "interpreter/scene/pictures/texels/pixel_format.h"

// The codes by which graphics APIs name pixel formats. Each function gives nothing for a format that cannot be decoded.
namespace fragstep {

std::optional<PixelFormat> pixelFormatOfDxgi(std::uint32_t code);
std::optional<PixelFormat> pixelFormatOfFourCc(std::string_view code);  // Direct3D 9's four bytes, such as "DXT1".
std::optional<PixelFormat> pixelFormatOfVulkan(std::uint32_t code);
// The arguments of glTexImage2D. `type` is 0 for a compressed format.
std::optional<PixelFormat> pixelFormatOfOpenGl(std::uint32_t type, std::uint32_t channels,
                                               std::uint32_t internalFormat);

}  // namespace fragstep
