#include "ui/toolkit/platform/fonts.h"

#include <imgui_impl_opengl3.h>
#if IMGUI_VERSION_NUM < 19200 && __has_include(<imgui_freetype.h>)
#define FRAGSTEP_FREETYPE_BUILDER
#include <imgui_freetype.h>
#endif

#include <cmath>
#include <span>
#include <utility>

#include "ui/toolkit/platform/system_glyphs.h"
#include "ui/toolkit/widgets/icons.h"

namespace fragstep {

// Defined by the files that cmake/Fonts.cmake generates.
extern const std::span<const unsigned char> kCodeFont;
extern const std::span<const unsigned char> kTextFont;
extern const std::span<const unsigned char> kBoldTextFont;
extern const std::span<const unsigned char> kIconFont;

namespace {

constexpr float kLineHeight = 16;

// Latin, dashes and quotes, the ellipsis, arrows, infinity and "roughly".
constexpr ImWchar kBaseRanges[] = {0x20, 0x17F, 0x2013, 0x2026, 0x2190, 0x2193, 0x221E, 0x221E, 0x2248, 0x2248, 0};
constexpr ImWchar kLastLatin = 0x17F;

void addFont(std::span<const unsigned char> font, float size, const ImWchar* ranges, bool merged = false) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.PixelSnapH = true;
  config.MergeMode = merged;
#ifdef FRAGSTEP_FREETYPE_BUILDER
  config.FontBuilderFlags =
      font.data() == kIconFont.data() ? ImGuiFreeTypeBuilderFlags_NoHinting : ImGuiFreeTypeBuilderFlags_LightHinting;
#endif
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(font.data()), static_cast<int>(font.size()),
                                             std::round(size), &config, ranges);
}

template <class Characters>
std::vector<ImWchar> glyphRangesOf(const Characters& characters) {
  std::vector<ImWchar> ranges;
  for (const ImWchar character : characters) ranges.insert(ranges.end(), 2, character);
  ranges.push_back(0);
  return ranges;
}

}  // namespace

void Fonts::setScale(float scale) {
  stale_ = stale_ || scale != scale_;
  scale_ = scale;
}

void Fonts::cover(std::string_view text) {
  const char* end = text.data() + text.size();
  for (const char* next = text.data(); next < end;) {
    unsigned character = 0;
    next += ImMax(1, ImTextCharFromUtf8(&character, next, end));
    if (character > kLastLatin && extraCharacters_.insert(static_cast<ImWchar>(character)).second) stale_ = true;
  }
}

void Fonts::addTextFace(std::span<const unsigned char> font) {
  const float size = kLineHeight * scale_;
  addFont(font, size, kBaseRanges);
  if (extraCharacters_.empty()) return;
  if (!fallbacks_) fallbacks_ = readFallbackFonts();
  addFont(font, size, extraRanges_.data(), true);
  for (const std::string& bytes : *fallbacks_) {
    addFont({reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()}, size, extraRanges_.data(), true);
  }
}

bool Fonts::update() {
  if (!std::exchange(stale_, false)) return false;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
#if IMGUI_VERSION_NUM >= 19200
  atlas.ClearFonts();
  ImGui::GetStyle().FontSizeBase = ImGui::GetStyle()._NextFrameFontSizeBase = std::round(kLineHeight * scale_);
#else
  atlas.Clear();
#endif
#ifdef FRAGSTEP_FREETYPE_BUILDER
  atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
#endif
  extraRanges_ = glyphRangesOf(extraCharacters_);
  static const std::vector<ImWchar> kIconRanges = glyphRangesOf(iconCodePoints());
  // In the order of Face.
  addTextFace(kTextFont);
  addTextFace(kBoldTextFont);
  addTextFace(kCodeFont);
  addFont(kBoldTextFont, 22 * scale_, kBaseRanges);
  addFont(kTextFont, 13 * scale_, kBaseRanges);
  addFont(kIconFont, 16 * scale_, kIconRanges.data());
  addFont(kIconFont, 12 * scale_, kIconRanges.data());
  addDrawnGlyphs(atlas, {atlas.Fonts.Data, 3}, std::vector(extraCharacters_.begin(), extraCharacters_.end()));
#if IMGUI_VERSION_NUM < 19200
  // The back end makes the first texture by itself.
  if (atlas.TexID != ImTextureID{}) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
#endif
  return true;
}

}  // namespace fragstep
