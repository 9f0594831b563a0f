#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace fragstep {

enum class SourceLanguage : std::uint8_t { Detect, Glsl, Sksl, Spirv, Hlsl, Slang, Wgsl };

inline constexpr std::array<std::string_view, 7> kLanguageNames{"auto", "glsl",  "sksl", "spirv",
                                                                "hlsl", "slang", "wgsl"};

inline std::string_view nameOf(SourceLanguage language) {
  return kLanguageNames.at(static_cast<std::size_t>(language));
}

}  // namespace fragstep
