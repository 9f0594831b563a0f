#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace fragstep {

// Names a front end. Outside core/frontends, ask traitsOf(language) and never compare.
enum class Language : std::uint8_t { Glsl, Sksl, Spirv, Hlsl, Slang, Wgsl, Godot };
inline constexpr Language kDefaultLanguage = Language::Glsl;  // Of text that shows no other.

// As options and files spell each Language.
inline constexpr auto kLanguageNames =
    std::to_array<std::string_view>({"glsl", "sksl", "spirv", "hlsl", "slang", "wgsl", "gdshader"});
inline std::string_view nameOf(Language language) { return kLanguageNames.at(static_cast<std::size_t>(language)); }

struct Version {
  int number = 0;  // 100, 300, 450 and so on; 0 for text without `#version`.
  bool es = false;
};

struct Macro {
  bool functionLike = false;
  std::vector<std::string> parameters;
  std::string body;
};
using MacroTable = std::map<std::string, Macro, std::less<>>;

}  // namespace fragstep
