#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "interpreter/machine/frame.h"
#include "ui/platform/gui.h"
#include "ui/widgets/icons.h"

// Every string_view here is shown as it is, so it may be the user's text. Only `id` is an ImGui ID.
namespace fragstep {

void label(std::string_view text);
void label(std::string_view text, ImU32 colour);
void boldLabel(std::string_view text, ImU32 colour);
void wrappedLabel(std::string_view text, ImU32 colour);
// Cut short with an ellipsis at the right edge of the window or cell; the whole text is then its tooltip.
void fittedLabel(std::string_view text, ImU32 colour);
std::string fitText(std::string_view text, float width);

// Shown while the pointer is on the last item, even a disabled one.
void tooltip(std::string_view text);

// Fills an empty panel with what to do next.
void emptyState(std::string_view text);

bool iconButton(const char* id, Icon icon, std::string_view tip, ImU32 colour = 0);
bool toggleButton(const char* id, std::string_view text, bool on, std::string_view tip = {});
bool primaryButton(const char* text);
void badge(std::string_view text, ImU32 colour);
void swatch(const Colour& colour);

bool textField(const char* id, std::string& text, const char* hint, ImGuiInputTextFlags flags = 0);

struct TabLabel {
  std::string text;
  std::string badge;      // A count or a mark after the text; may be empty.
  ImU32 badgeColour = 0;  // 0 is the dim text colour.
};
// A row of tabs as wide as the window; those that do not fit go into a menu. Returns the one clicked.
std::optional<int> tabStrip(const char* id, std::span<const TabLabel> tabs, int selected);

}  // namespace fragstep
