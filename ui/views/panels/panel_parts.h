#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "ui/model/workbench.h"
#include "ui/toolkit/platform/gui.h"
#include "ui/toolkit/widgets/icons.h"

// What several panels have in common.
namespace fragstep {

// The session; or null, after drawing a hint on how to start a session. `purpose` goes after "Click a pixel to".
DebugSession* sessionOrHint(Workbench& bench, std::string_view purpose);

bool hasInvocation(const Workbench& bench);  // Whether one is being debugged, or is about to be.

// Identifies one lane's run: the cache key of whatever stays the same from step to step.
using RunKey = std::pair<std::uint64_t, int>;
inline RunKey runKeyOf(const DebugSession& session) { return {session.number(), session.cursor().lane()}; }
// Likewise for one position, lane and frame.
using MomentKey = std::pair<std::uint64_t, std::uint64_t>;
inline MomentKey momentOf(const DebugSession& session) { return {session.number(), session.cursor().revision()}; }

std::string laneName(const Trace& trace, int lane);  // "3,4" for a pixel, or "vertex 7".
// "line 12", or "noise.glsl:12" where the shader has several files.
std::string placeText(const Trace& trace, Location location);
std::string shortFileName(const std::string& name);
// A line's text without its indentation; empty if there is no such line.
std::string_view lineText(const Trace& trace, Location location);

void labelAtRight(std::string_view text, ImU32 colour);
void numberLabel(std::string_view text, ImU32 colour);  // Monospaced, at the right edge of a table's cell.
float countColumnWidth(std::size_t greatest);
void iconLabel(Icon icon, std::string_view text, ImU32 colour);

// Toolbars wrap: the line continues only if an item of `width` fits.
void continueToolbar(float width);
// A drop-down as wide as the text it shows. On true, the caller must call ImGui::EndCombo.
bool beginDropDown(const char* id, std::string_view shown, std::string_view tip);
bool dropDownItem(std::string_view text, bool chosen);
// Buttons side by side, of which one is on. True if `chosen` changed.
bool segmentedChoice(const char* id, std::span<const std::string_view> names, int& chosen, std::string_view tip = {});

inline constexpr auto kCubeFaceNames = std::to_array<std::string_view>({"+X", "-X", "+Y", "-Y", "+Z", "-Z"});
inline constexpr std::string_view kTextureViewer = "Texels";  // The panel's name.
bool isStandIn(const SamplerInfo& sampler);
void drawStandInBadge(std::string_view tip);

// A scrolling table whose first row stays in sight. On true, the caller must call ImGui::EndTable.
bool beginListTable(const char* id, int columns, ImVec2 size = {});
void headerCell(std::string_view text);
float tableRowHeight();

}  // namespace fragstep
