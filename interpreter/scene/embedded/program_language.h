#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace fragstep {

// The language of a program whose strings hold shaders. TypeScript counts as JavaScript, and C as C++.
enum class ProgramLanguage : std::uint8_t { Html, JavaScript, Cpp, Python, Lua };

struct ProgramLanguageInfo {
  ProgramLanguage language;
  std::string_view name;        // The kind in SceneSource::part.
  std::string_view extensions;  // Each is followed by a space.
};

inline constexpr auto kProgramLanguages = std::to_array<ProgramLanguageInfo>({
    {ProgramLanguage::Html, "html", ".html .htm .xhtml .vue .svelte "},
    {ProgramLanguage::JavaScript, "js", ".js .mjs .cjs .jsx .ts .mts .cts .tsx "},
    {ProgramLanguage::Cpp, "cpp", ".c .cc .cpp .cxx .c++ .h .hh .hpp .hxx .inl .m .mm "},
    {ProgramLanguage::Python, "python", ".py .pyw "},
    {ProgramLanguage::Lua, "lua", ".lua "},
});

constexpr std::string_view nameOf(ProgramLanguage language) {
  return kProgramLanguages.at(static_cast<std::size_t>(language)).name;
}

std::optional<ProgramLanguage> programLanguageOfExtension(std::string_view fileName);

}  // namespace fragstep
