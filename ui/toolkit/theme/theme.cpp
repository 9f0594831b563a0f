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
    .window = rgb(0x101218),
    .panel = rgb(0x1A1D26),
    .source = rgb(0x161921),
    .raised = rgb(0x272B38),
    .hovered = rgb(0x323849),
    .pressed = rgb(0x3E465C),
    .border = rgb(0x2E3342),
    .outline = rgb(0x454C61),
    .text = rgb(0xDDE1EB),
    .dimText = rgb(0x98A0B4),
    .faintText = rgb(0x646C82),
    .accent = rgb(0x62A8FF),
    .onAccent = rgb(0x0B1220),
    .selection = rgb(0x62A8FF, 60),
    .error = rgb(0xFF7580),
    .warning = rgb(0xF2BE5C),
    .success = rgb(0x72D596),
    .step = rgb(0xFFD059),
    .currentLine = rgb(0xFFD059, 36),
    .callerLine = rgb(0x72D596, 34),
    .caretLine = rgb(0xFFFFFF, 10),
    .match = rgb(0xF29A4C, 85),
    .breakpoint = rgb(0xF4566A),
    .logpoint = rgb(0x62A8FF),
    .changed = rgb(0xFFC069),
    .inlineValue = rgb(0x86B3C4),
    .nan = rgb(0xFF5CE1),
    .infinite = rgb(0x4FE3F0),
    .syntax = {.plain = rgb(0xDDE1EB),
               .keyword = rgb(0xC99BF7),
               .type = rgb(0x5CCFC5),
               .builtin = rgb(0x74B4FF),
               .function = rgb(0xEBD48E),
               .number = rgb(0xF5A97F),
               .string = rgb(0xA5D98C),
               .comment = rgb(0x77819A),
               .preprocessor = rgb(0xEE8FB4),
               .punctuation = rgb(0xA3ABBF)},
    .components = {rgb(0xFF7B80), rgb(0x72D596), rgb(0x62A8FF), rgb(0xC4C9D6)},
    .categories = {rgb(0x2F4E7C), rgb(0x27605B), rgb(0x5A4282), rgb(0x74532A), rgb(0x753A55), rgb(0x425F2F),
                   rgb(0x275B75), rgb(0x7A4234)},
};

constexpr Palette kLight{
    .window = rgb(0xDFE3EA),
    .panel = rgb(0xF6F7FA),
    .source = rgb(0xFFFFFF),
    .raised = rgb(0xE6E9F0),
    .hovered = rgb(0xD6DCE8),
    .pressed = rgb(0xC3CCDD),
    .border = rgb(0xCBD1DC),
    .outline = rgb(0xAEB6C6),
    .text = rgb(0x1E2330),
    .dimText = rgb(0x586074),
    .faintText = rgb(0x8D95A7),
    .accent = rgb(0x1668D6),
    .onAccent = rgb(0xFFFFFF),
    .selection = rgb(0x1668D6, 44),
    .error = rgb(0xC92437),
    .warning = rgb(0x9A6400),
    .success = rgb(0x17803F),
    .step = rgb(0xD98E00),
    .currentLine = rgb(0xFFC928, 72),
    .callerLine = rgb(0x2FB566, 44),
    .caretLine = rgb(0x000000, 9),
    .match = rgb(0xFF9A2E, 95),
    .breakpoint = rgb(0xE0304A),
    .logpoint = rgb(0x1668D6),
    .changed = rgb(0xBC5200),
    .inlineValue = rgb(0x3A7488),
    .nan = rgb(0xC4129F),
    .infinite = rgb(0x008394),
    .syntax = {.plain = rgb(0x1E2330),
               .keyword = rgb(0x8434C9),
               .type = rgb(0x087C74),
               .builtin = rgb(0x1560C4),
               .function = rgb(0x7F5E00),
               .number = rgb(0xB54B0F),
               .string = rgb(0x357A1C),
               .comment = rgb(0x737C90),
               .preprocessor = rgb(0xB52A69),
               .punctuation = rgb(0x545C70)},
    .components = {rgb(0xD4323F), rgb(0x178A44), rgb(0x1668D6), rgb(0x586074)},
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
  set(colours.hovered, {ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
  set(colours.pressed, {ImGuiCol_ButtonActive, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(colours.accent,
      {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive,
       ImGuiCol_PlotLines, ImGuiCol_PlotHistogram, ImGuiCol_ResizeGripHovered, ImGuiCol_ResizeGripActive});
  set(faded(colours.accent, 0.45F), {ImGuiCol_SliderGrab});
  set(colours.selection, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
  set(faded(colours.text, 0.08F), {ImGuiCol_HeaderHovered});
  set(faded(colours.text, 0.025F), {ImGuiCol_TableRowBgAlt});
  set(rgb(0, 110), {ImGuiCol_ModalWindowDimBg});
#if IMGUI_VERSION_NUM >= 19090
  set(colours.window, {ImGuiCol_Tab, ImGuiCol_TabDimmed});
  set(colours.raised, {ImGuiCol_TabSelected, ImGuiCol_TabDimmedSelected});
#else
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
  style.FrameBorderSize = 1;
  style.DisabledAlpha = 0.5F;
}

}  // namespace

void applyTheme(bool dark, float scale) {
  activeTheme() = {dark ? &kDark : &kLight, scale};
  ImGuiStyle& style = ImGui::GetStyle();
  if (dark) {
    ImGui::StyleColorsDark(&style);
  } else {
    ImGui::StyleColorsLight(&style);
  }
  setColours(style, palette());
  setMetrics(style);
}

const Palette& palette() { return *activeTheme().palette; }

float scaled(float length) { return std::max(1.0F, std::round(length * activeTheme().scale)); }

ImU32 faded(ImU32 colour, float opacity) {
  const auto alpha = static_cast<ImU32>(static_cast<float>(colour >> IM_COL32_A_SHIFT) * opacity);
  return (colour & ~IM_COL32_A_MASK) | (alpha << IM_COL32_A_SHIFT);
}

}  // namespace fragstep
