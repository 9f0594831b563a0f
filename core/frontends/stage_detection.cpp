#include <algorithm>
#include <array>

#include "core/frontends/front_ends.h"
#include "core/frontends/spirv/import.h"
#include "core/system/read_file.h"

namespace fragstep {

bool looksLikeVertexShader(std::string_view name, std::string_view text) {
  if (languageOfSignature(text)) return spirv::hasOnlyVertexEntries(text);
  constexpr auto kExtensions = std::to_array<std::string_view>({".vert", ".vs", ".vsh", ".vertex", ".glslv"});
  const bool isNamedSo = std::ranges::count(kExtensions, extensionOf(name)) > 0;
  if (!isNamedSo && text.find("gl_Position") == std::string_view::npos) return false;
  // One file may hold both stages, behind `#if` or as two entry points.
  const Survey survey = surveyShader({.files = {{.name = std::string(name), .text = std::string(text)}}});
  const bool hasPosition = survey.mentions("gl_Position");
  const bool hasPixel =
      survey.function("mainImage") != nullptr || survey.lacksAny({"gl_FragColor", "gl_FragCoord", "gl_FragData"});
  return isNamedSo ? hasPosition || !hasPixel : hasPosition && !hasPixel;
}

}  // namespace fragstep
