#include "ui/toolkit/platform/fonts.h"

#include <imgui_impl_opengl3.h>
#if IMGUI_VERSION_NUM < 19200 && __has_include(<imgui_freetype.h>)
#define FRAGSTEP_FREETYPE_BUILDER
#include <imgui_freetype.h>
#endif

#include <cmath>
#include <map>
#include <span>
#include <utility>

#include "core/system/installed_fonts.h"

namespace fragstep {

// Defined by the files that cmake/Fonts.cmake generates.
extern const std::span<const unsigned char> kRegularFont;
extern const std::span<const unsigned char> kBoldFont;

namespace {

constexpr float kLineHeight = 16;

// Latin, dashes and quotes, the ellipsis, arrows, infinity and "roughly".
constexpr ImWchar kBaseRanges[] = {0x20, 0x17F, 0x2013, 0x2026, 0x2190, 0x2193, 0x221E, 0x221E, 0x2248, 0x2248, 0};
constexpr ImWchar kLastLatin = 0x17F;

// Fonts for other scripts are too large to compile in.
std::vector<std::string> findFallbackFonts() {
  const std::map<std::string, std::string> installed = installedFonts();
  std::vector<std::string> paths;
  for (const char* name : {"DejaVuSansMono.ttf", "DroidSansFallbackFull.ttf", "NotoSansCJK-Regular.ttc"}) {
    if (installed.contains(name)) paths.push_back(installed.at(name));
  }
  return paths;
}

void addEmbeddedFont(std::span<const unsigned char> font, ImFontConfig config, const ImWchar* ranges) {
  config.FontDataOwnedByAtlas = false;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(font.data()), static_cast<int>(font.size()),
                                             config.SizePixels, &config, ranges);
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

bool Fonts::update() {
  if (!std::exchange(stale_, false)) return false;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = std::round(kLineHeight * scale_);
  config.PixelSnapH = true;
#if IMGUI_VERSION_NUM >= 19200
  atlas.ClearFonts();
  ImGui::GetStyle().FontSizeBase = ImGui::GetStyle()._NextFrameFontSizeBase = config.SizePixels;
#else
  atlas.Clear();
#endif
#ifdef FRAGSTEP_FREETYPE_BUILDER
  atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
  atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
#endif
  extraRanges_.clear();
  for (const ImWchar character : extraCharacters_) extraRanges_.insert(extraRanges_.end(), 2, character);
  extraRanges_.push_back(0);
  addEmbeddedFont(kRegularFont, config, kBaseRanges);
  if (!extraCharacters_.empty()) {
    if (!fallbacks_) fallbacks_ = findFallbackFonts();
    ImFontConfig merged = config;
    merged.MergeMode = true;
    addEmbeddedFont(kRegularFont, merged, extraRanges_.data());
    for (const std::string& path : *fallbacks_) {
      atlas.AddFontFromFileTTF(path.c_str(), merged.SizePixels, &merged, extraRanges_.data());
    }
  }
  addEmbeddedFont(kBoldFont, config, kBaseRanges);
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
