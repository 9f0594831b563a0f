#include "core/frontends/stage_detection.h"

#include <algorithm>
#include <array>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "core/frontends/common/lexer.h"
#include "core/frontends/front_ends.h"
#include "core/frontends/spirv/compilers/hlsl_entry.h"
#include "core/frontends/spirv/import.h"
#include "core/support/typed_text.h"
#include "core/system/read_file.h"

namespace fragstep {
namespace {

constexpr std::size_t kMostTriedEntries = 16;  // Each costs a compile.

}  // namespace

std::vector<std::string> markedEntryPoints(std::string_view text, ir::Stage stage) {
  std::vector<std::string> names;
  if (text.find('@') == std::string_view::npos) return names;
  const std::string_view attribute = stage == ir::Stage::Vertex ? "vertex" : "fragment";
  std::deque<std::string> spellings;
  Lexer lexer(text, kNoFile, spellings);
  std::string_view previous;
  bool isMarked = false;
  for (Lexeme token = lexer.next(); !token.isEnd() && names.size() < kMostTriedEntries; token = lexer.next()) {
    if (previous == "@" && token.text == attribute) isMarked = true;
    if (previous == "fn" && std::exchange(isMarked, false)) names.emplace_back(token.text);
    previous = token.text;
  }
  return names;
}

bool looksLikeVertexShader(std::string_view name, std::string_view text) {
  if (languageOfSignature(text)) return spirv::hasOnlyVertexEntries(text);
  constexpr auto kExtensions = std::to_array<std::string_view>({".vert", ".vs", ".vsh", ".vertex", ".glslv"});
  const bool isNamedSo = std::ranges::count(kExtensions, extensionOf(name)) > 0;
  if (!markedEntryPoints(text, ir::Stage::Vertex).empty()) return markedEntryPoints(text, ir::Stage::Fragment).empty();
  if (lowerCase(text).find("sv_position") != std::string::npos && hasOnlyHlslVertexEntries(text)) return true;
  if (!isNamedSo && text.find("gl_Position") == std::string_view::npos) return false;
  // One file may hold both stages, behind `#if` or as two entry points.
  const Survey survey = surveyShader({.files = {{.name = std::string(name), .text = std::string(text)}}});
  const bool hasPosition = survey.mentions("gl_Position");
  const bool hasPixel =
      survey.function("mainImage") != nullptr || survey.lacksAny({"gl_FragColor", "gl_FragCoord", "gl_FragData"});
  return isNamedSo ? hasPosition || !hasPixel : hasPosition && !hasPixel;
}

}  // namespace fragstep
