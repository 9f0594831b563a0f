#include <algorithm>
#include <array>

#include "core/frontends/front_ends.h"
#include "core/frontends/spirv/import.h"
#include "core/system/read_file.h"

namespace fragstep {

bool looksLikeVertexShader(std::string_view name, std::string_view text) {
  if (languageOfSignature(text)) return spirv::hasOnlyVertexEntries(text);
  constexpr auto kExtensions = std::to_array<std::string_view>({".vert", ".vs", ".vsh", ".vertex", ".glslv"});
  if (std::ranges::count(kExtensions, extensionOf(name)) > 0) return true;
  if (text.find("gl_Position") == std::string_view::npos) return false;
  // One file may hold both stages, behind `#if` or as two entry points.
  const Survey survey = surveyShader({.files = {{.name = std::string(name), .text = std::string(text)}}});
  return survey.mentions("gl_Position") && survey.function("mainImage") == nullptr &&
         !survey.lacksAny({"gl_FragColor", "gl_FragCoord", "gl_FragData"});
}

}  // namespace fragstep
