#pragma once

// Dear ImGui, with wrappers for calls that differ from 1.86 to 1.92. Keys are in "ui/toolkit/platform/keys.h".
#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

#include <cstdint>
#include <string_view>

namespace fragstep {

inline ImTextureID textureId(unsigned openGlName) {
#if IMGUI_VERSION_NUM >= 19140
  return openGlName;
#else
  return reinterpret_cast<ImTextureID>(std::uintptr_t{openGlName});  // NOLINT(performance-no-int-to-ptr)
#endif
}

// The line height at which the font was added.
inline float sizeOfFont(const ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
  return font->LegacySize;
#else
  return font->FontSize;
#endif
}

// Undone by ImGui::PopFont.
inline void pushFont(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
  ImGui::PushFont(font, sizeOfFont(font));
#else
  ImGui::PushFont(font);
#endif
}

// An invisible button that the keyboard can reach too. True when clicked or activated.
inline bool hitArea(const char* id, ImVec2 size, ImGuiButtonFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19140
  flags |= ImGuiButtonFlags_EnableNav;
#endif
  return ImGui::InvisibleButton(id, ImMax(size, ImVec2(1, 1)), flags);
}

// Draws a texture with square, sharp texels where it is magnified.
inline void drawSharpImage(ImDrawList* list, unsigned openGlName, ImVec2 low, ImVec2 high, ImVec2 uvLow,
                           ImVec2 uvHigh) {
#if IMGUI_VERSION_NUM >= 19280
  list->AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest, nullptr);
  list->AddImage(textureId(openGlName), low, high, uvLow, uvHigh);
  list->AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerLinear, nullptr);
#else
  list->AddImage(textureId(openGlName), low, high, uvLow, uvHigh);
#endif
}

// Lets the focus ring pass in and out of the current child window, such as that of a scrolling table.
inline void joinParentsNavigation() {
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  if ((window->Flags & ImGuiWindowFlags_ChildWindow) == 0 || (window->Flags & ImGuiWindowFlags_NoNavInputs) != 0)
    return;
#if IMGUI_VERSION_NUM >= 19090
  window->ChildFlags |= ImGuiChildFlags_NavFlattened;
#else
  window->Flags |= ImGuiWindowFlags_NavFlattened;
#endif
  window->RootWindowForNav = window->ParentWindow->RootWindowForNav;
}

// A child window without a border; `padded` adds the style's window padding. Always call ImGui::EndChild.
inline bool beginChild(const char* id, ImVec2 size = {}, bool padded = false, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19090
  const ImGuiChildFlags joined = (flags & ImGuiWindowFlags_NoNavInputs) == 0 ? ImGuiChildFlags_NavFlattened : 0;
  return ImGui::BeginChild(id, size, joined | (padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0), flags);
#else
  const bool visible =
      ImGui::BeginChild(id, size, false, flags | (padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0));
  joinParentsNavigation();
  return visible;
#endif
}

// A child window that the focus ring stays in. Always call ImGui::EndChild.
inline void beginFocusArea(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::BeginChild(id, size, {}, flags);
}

// Lets later items be hovered and clicked above a Selectable.
#if IMGUI_VERSION_NUM >= 18970
inline constexpr ImGuiSelectableFlags kSelectableAllowOverlap = ImGuiSelectableFlags_AllowOverlap;
#else
inline constexpr ImGuiSelectableFlags kSelectableAllowOverlap = ImGuiSelectableFlags_AllowItemOverlap;
#endif

// The functions below take text literally: neither "%" nor "##" has a meaning.
inline void drawText(ImDrawList* list, ImVec2 position, ImU32 colour, std::string_view text) {
  if (!text.empty()) list->AddText(position, colour, text.data(), text.data() + text.size());
}
inline ImVec2 textSize(std::string_view text) {
  return text.empty() ? ImVec2(0, ImGui::GetTextLineHeight())
                      : ImGui::CalcTextSize(text.data(), text.data() + text.size());
}

}  // namespace fragstep
