#include "ui/toolkit/platform/system_glyphs.h"

#include <map>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/installed_fonts.h"
#include "core/system/read_file.h"

namespace fragstep {

std::vector<std::string> readFallbackFonts() {
  const std::map<std::string, std::string> installed = installedFonts();
  std::vector<std::string> fonts;
  // Linux's, then Windows'.
  for (const char* name : {"DejaVuSansMono.ttf", "DroidSansFallbackFull.ttf", "NotoSansCJK-Regular.ttc", "consola.ttf",
                           "msyh.ttc", "msgothic.ttc", "malgun.ttf", "seguisym.ttf"}) {
    try {
      if (installed.contains(name)) fonts.push_back(readFile(installed.at(name), 64 * limits::kMebibyte, "a font"));
    } catch (const InputError&) {
      continue;  // Its characters show as question marks.
    }
  }
  return fonts;
}

void addDrawnGlyphs(ImFontAtlas& /*atlas*/, std::span<ImFont* const> /*fonts*/,
                    std::span<const ImWchar> /*characters*/) {}

}  // namespace fragstep
