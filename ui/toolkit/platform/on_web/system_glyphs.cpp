#include "ui/toolkit/platform/system_glyphs.h"

#include <cstring>
#include <utility>

#include "core/system/on_web/page.h"

namespace fragstep {

std::vector<std::string> readFallbackFonts() { return {}; }

void addDrawnGlyphs(ImFontAtlas& atlas, std::span<ImFont* const> fonts, std::span<const ImWchar> characters) {
  if (characters.empty()) return;
  const auto build = [&, texture = atlas.TexID] {
    atlas.Build();
    atlas.TexID = texture;  // Building forgets it, and the caller would then not replace it.
  };
  build();
  std::vector<std::pair<int, std::vector<unsigned char>>> glyphs;  // A rectangle of the atlas, and its coverage.
  for (ImFont* font : fonts) {
    const int height = static_cast<int>(font->FontSize);
    for (const ImWchar character : characters) {
      if (font->FindGlyphNoFallback(character) != nullptr) continue;
      auto coverage = emscripten::convertJSArrayToNumberVector<unsigned char>(
          page().call<emscripten::val>("drawGlyph", character, height));
      const int width = static_cast<int>(coverage.size()) / height;
      glyphs.emplace_back(atlas.AddCustomRectFontGlyph(font, character, width, height, static_cast<float>(width)),
                          std::move(coverage));
    }
  }
  if (glyphs.empty()) return;
  build();
  for (const auto& [index, coverage] : glyphs) {
    const ImFontAtlasCustomRect& place = *atlas.GetCustomRectByIndex(index);
    for (int row = 0; row < place.Height; ++row) {
      std::memcpy(atlas.TexPixelsAlpha8 + (place.Y + row) * atlas.TexWidth + place.X, &coverage[row * place.Width],
                  place.Width);
    }
  }
}

}  // namespace fragstep
