#include "ui/toolkit/platform/fonts.h"

#include <imgui_impl_opengl3.h>
#if IMGUI_VERSION_NUM < 19200 && __has_include(<imgui_freetype.h>)
#define FRAGSTEP_FREETYPE_BUILDER
#include <imgui_freetype.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "core/system/installed_fonts.h"

namespace fragstep {
namespace {

constexpr float kLineHeight = 16;

// Latin, dashes and quotes, the ellipsis, arrows, infinity and "roughly".
constexpr ImWchar kBaseRanges[] = {0x20, 0x17F, 0x2013, 0x2026, 0x2190, 0x2193, 0x221E, 0x221E, 0x2248, 0x2248, 0};
constexpr ImWchar kLastLatin = 0x17F;

constexpr std::array<std::pair<const char*, const char*>, 5> kFamilies{{
    {"JetBrainsMono-Regular.ttf", "JetBrainsMono-Bold.ttf"},
    {"DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf"},
    {"LiberationMono-Regular.ttf", "LiberationMono-Bold.ttf"},
    {"NotoSansMono-Regular.ttf", "NotoSansMono-Bold.ttf"},
    {"UbuntuMono-R.ttf", "UbuntuMono-B.ttf"},
}};
constexpr std::array kFallbacks{"DejaVuSansMono.ttf", "DroidSansFallbackFull.ttf", "NotoSansCJK-Regular.ttc"};

// ImGui's own font, which serves where there is no path, is sharp only at multiples of its size.
float fontSizeOf(const std::string& path, float scale) {
  return path.empty() ? 13 * std::max(1.0F, std::round(scale)) : std::round(kLineHeight * scale);
}

// It also lacks some of the window's signs.
void standInForSigns(ImFontAtlas& atlas) {
  constexpr std::array<std::pair<ImWchar, ImWchar>, 5> kStandIns{
      {{0x2026, 0x85}, {0x2248, '~'}, {0x2022, '*'}, {0x2190, '<'}, {0x2192, '>'}}};
#if IMGUI_VERSION_NUM < 19200
  atlas.Build();
#endif
  for (ImFont* font : atlas.Fonts) {
    for (const auto& [sign, standIn] : kStandIns) font->AddRemapChar(sign, standIn);
  }
}

}  // namespace

Fonts::Fonts() {
  const std::map<std::string, std::string> installed = installedFonts();
  for (const auto& [regular, bold] : kFamilies) {
    if (!installed.contains(regular)) continue;
    regular_ = installed.at(regular);
    bold_ = installed.contains(bold) ? installed.at(bold) : regular_;
    break;
  }
  for (const char* name : kFallbacks) {
    if (installed.contains(name)) fallbacks_.push_back(installed.at(name));
  }
}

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

void Fonts::addFace(const std::string& path, bool withFallbacks) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = fontSizeOf(regular_, scale_);
  config.PixelSnapH = true;
  if (path.empty()) {
    atlas.AddFontDefault(&config);
  } else {
    atlas.AddFontFromFileTTF(path.c_str(), config.SizePixels, &config, kBaseRanges);
  }
  if (!withFallbacks || extraCharacters_.empty()) return;
  config.MergeMode = true;
  if (!path.empty()) atlas.AddFontFromFileTTF(path.c_str(), config.SizePixels, &config, extraRanges_.data());
  for (const std::string& fallback : fallbacks_) {
    atlas.AddFontFromFileTTF(fallback.c_str(), config.SizePixels, &config, extraRanges_.data());
  }
}

bool Fonts::update() {
  if (!std::exchange(stale_, false)) return false;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
#if IMGUI_VERSION_NUM >= 19200
  atlas.ClearFonts();
  ImGui::GetStyle().FontSizeBase = ImGui::GetStyle()._NextFrameFontSizeBase = fontSizeOf(regular_, scale_);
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
  addFace(regular_, true);
  addFace(bold_, false);
  if (regular_.empty()) standInForSigns(atlas);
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
