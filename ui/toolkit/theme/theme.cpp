#include "ui/toolkit/theme/theme.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace fragstep {
namespace {

constexpr ImU32 rgb(unsigned hex, unsigned alpha = 255) {
  return IM_COL32(hex >> 16, (hex >> 8) & 255, hex & 255, alpha);
}

constexpr Palette kDark{
    .window = rgb(0x0C0E13),
    .header = rgb(0x13161D),
    .panel = rgb(0x1A1D26),
    .source = rgb(0x161921),
    .raised = rgb(0x272B38),
    .hovered = rgb(0x323849),
    .pressed = rgb(0x3E465C),
    .border = rgb(0x2E3342),
    .outline = rgb(0x454C61),
    .text = rgb(0xE6E9F1),
    .dimText = rgb(0xB0B7C8),
    .faintText = rgb(0x9FA5B5),
    .accent = rgb(0x62A8FF),
    .onAccent = rgb(0x0B1220),
    .selection = rgb(0x62A8FF, 46),
    .error = rgb(0xFF7D87),
    .warning = rgb(0xF2BE5C),
    .success = rgb(0x72D596),
    .step = rgb(0xFFD059),
    .currentLine = rgb(0xFFD059, 24),
    .callerLine = rgb(0x72D596, 26),
    .caretLine = rgb(0xFFFFFF, 10),
    .match = rgb(0xF29A4C, 56),
    .breakpoint = rgb(0xF4566A),
    .logpoint = rgb(0x62A8FF),
    .changed = rgb(0xFFC069),
    .inlineValue = rgb(0x86B3C4),
    .nan = rgb(0xFF6BE4),
    .infinite = rgb(0x4FE3F0),
    .syntax = {.plain = rgb(0xDDE1EB),
               .keyword = rgb(0xC99BF7),
               .type = rgb(0x5CCFC5),
               .builtin = rgb(0x74B4FF),
               .function = rgb(0xEBD48E),
               .number = rgb(0xF5A97F),
               .string = rgb(0xA5D98C),
               .comment = rgb(0x9EA5B7),
               .preprocessor = rgb(0xEE8FB4),
               .punctuation = rgb(0xA3ABBF)},
    .components = {rgb(0xFF7D81), rgb(0x72D596), rgb(0x62A8FF), rgb(0xC4C9D6)},
    .categories = {rgb(0x2F4E7C), rgb(0x27605B), rgb(0x5A4282), rgb(0x74532A), rgb(0x753A55), rgb(0x425F2F),
                   rgb(0x275B75), rgb(0x7A4234)},
};

constexpr Palette kLight{
    .window = rgb(0xE0E4EB),
    .header = rgb(0xECEFF4),
    .panel = rgb(0xFAFBFD),
    .source = rgb(0xFFFFFF),
    .raised = rgb(0xF0F2F7),
    .hovered = rgb(0xDFE4EE),
    .pressed = rgb(0xC3CCDD),
    .border = rgb(0xCBD1DC),
    .outline = rgb(0xAEB6C6),
    .text = rgb(0x1E2330),
    .dimText = rgb(0x454C5E),
    .faintText = rgb(0x5D6578),
    .accent = rgb(0x1561C8),
    .onAccent = rgb(0xFFFFFF),
    .selection = rgb(0x1668D6, 34),
    .error = rgb(0xC12335),
    .warning = rgb(0x8B5A00),
    .success = rgb(0x157439),
    .step = rgb(0xD98E00),
    .currentLine = rgb(0xFFD83D, 66),
    .callerLine = rgb(0x2FB566, 36),
    .caretLine = rgb(0x000000, 9),
    .match = rgb(0xFFA53D, 70),
    .breakpoint = rgb(0xE0304A),
    .logpoint = rgb(0x1561C8),
    .changed = rgb(0xA74900),
    .inlineValue = rgb(0x366C7E),
    .nan = rgb(0xB91196),
    .infinite = rgb(0x006F7D),
    .syntax = {.plain = rgb(0x1E2330),
               .keyword = rgb(0x8434C9),
               .type = rgb(0x077169),
               .builtin = rgb(0x1560C4),
               .function = rgb(0x7F5E00),
               .number = rgb(0xAA460E),
               .string = rgb(0x32731A),
               .comment = rgb(0x5E6576),
               .preprocessor = rgb(0xB52A69),
               .punctuation = rgb(0x545C70)},
    .components = {rgb(0xBF2834), rgb(0x137439), rgb(0x1561C8), rgb(0x586074)},
    .categories = {rgb(0xB5D1F7), rgb(0xA9E0D8), rgb(0xD8C3F4), rgb(0xF5D6A2), rgb(0xF5BED5), rgb(0xC5E3AB),
                   rgb(0xABDDF0), rgb(0xF7C3B2)},
};

struct ActiveTheme {
  const Palette* palette = &kDark;
  float scale = 1;
};

ActiveTheme& activeTheme() {
  static ActiveTheme theme;
  return theme;
}

void setColours(ImGuiStyle& style, const Palette& colours) {
  const auto set = [&](ImU32 colour, std::initializer_list<ImGuiCol> slots) {
    for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(colours.text, {ImGuiCol_Text});
  set(colours.dimText, {ImGuiCol_TextDisabled});
  set(colours.window, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
  set(colours.panel, {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
  set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_ResizeGrip, ImGuiCol_TableRowBg});
  set(colours.border, {ImGuiCol_Separator, ImGuiCol_TableBorderStrong, ImGuiCol_TableBorderLight});
  set(colours.outline, {ImGuiCol_Border});
  set(colours.source, {ImGuiCol_FrameBg, ImGuiCol_FrameBgActive});
  set(colours.raised, {ImGuiCol_FrameBgHovered});
  set(colours.raised, {ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed});
  set(colours.hovered, {ImGuiCol_ButtonHovered, ImGuiCol_TabHovered});
  set(colours.outline, {ImGuiCol_ScrollbarGrab});
  set(colours.pressed, {ImGuiCol_ButtonActive});
  set(colours.faintText, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(colours.accent,
      {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive,
       ImGuiCol_PlotLines, ImGuiCol_PlotHistogram, ImGuiCol_ResizeGripHovered, ImGuiCol_ResizeGripActive});
  set(faded(colours.accent, 0.45F), {ImGuiCol_SliderGrab});
  set(colours.selection, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
  set(faded(colours.text, 0.08F), {ImGuiCol_HeaderHovered});
  set(faded(colours.text, 0.025F), {ImGuiCol_TableRowBgAlt});
  set(rgb(0, 110), {ImGuiCol_ModalWindowDimBg});
#if IMGUI_VERSION_NUM >= 19140
  set(0, {ImGuiCol_NavCursor});  // The focus ring is drawn in navigation.cpp.
  set(colours.window, {ImGuiCol_Tab, ImGuiCol_TabDimmed});
  set(colours.raised, {ImGuiCol_TabSelected, ImGuiCol_TabDimmedSelected});
#else
  set(0, {ImGuiCol_NavHighlight});
  set(colours.window, {ImGuiCol_Tab, ImGuiCol_TabUnfocused});
  set(colours.raised, {ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive});
#endif
}

void setMetrics(ImGuiStyle& style) {
  style.WindowPadding = {scaled(10), scaled(8)};
  style.FramePadding = {scaled(7), scaled(3)};
  style.CellPadding = {scaled(6), scaled(2)};
  style.ItemSpacing = {scaled(8), scaled(5)};
  style.ItemInnerSpacing = {scaled(5), scaled(4)};
  style.IndentSpacing = scaled(14);
  style.ScrollbarSize = scaled(11);
  style.GrabMinSize = scaled(10);
  style.WindowRounding = style.PopupRounding = style.ScrollbarRounding = scaled(6);
  style.FrameRounding = style.GrabRounding = style.TabRounding = scaled(4);
  style.FrameBorderSize = style.PopupBorderSize = hairline();
  style.DisabledAlpha = 0.5F;
}

}  // namespace

void applyTheme(bool dark, float scale) {
  activeTheme() = {&paletteOf(dark), scale};
  ImGuiStyle& style = ImGui::GetStyle();
  if (dark) {
    ImGui::StyleColorsDark(&style);
  } else {
    ImGui::StyleColorsLight(&style);
  }
  setColours(style, palette());
  setMetrics(style);
}

const Palette& paletteOf(bool dark) { return dark ? kDark : kLight; }
const Palette& palette() { return *activeTheme().palette; }

float scaled(float length) { return std::max(1.0F, std::round(length * activeTheme().scale)); }

float hairline() { return std::max(1.0F, std::floor(activeTheme().scale)); }

ImU32 faded(ImU32 colour, float opacity) {
  const auto alpha = static_cast<ImU32>(static_cast<float>(colour >> IM_COL32_A_SHIFT) * opacity);
  return (colour & ~IM_COL32_A_MASK) | (alpha << IM_COL32_A_SHIFT);
}

}  // namespace fragstep
