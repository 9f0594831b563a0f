#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "ui/model/workbench.h"
#include "ui/toolkit/platform/gui.h"

// What several panels have in common.
namespace fragstep {

// The session; or null, after drawing a hint on how to start a session. `purpose` goes after "Click a pixel to".
DebugSession* sessionOrHint(Workbench& bench, std::string_view purpose);

// Identifies one lane's run: the cache key of whatever stays the same from step to step.
using RunKey = std::pair<std::shared_ptr<const Trace>, int>;
inline RunKey runKeyOf(const DebugSession& session) {
  return {session.cursor().replay().sharedTrace(), session.cursor().lane()};
}

// "line 12", or "noise.glsl:12" where the shader has several files.
std::string placeText(const Trace& trace, Location location);
std::string shortFileName(const std::string& name);
// A line's text without its indentation; empty if there is no such line.
std::string_view lineText(const Trace& trace, Location location);

void labelAtRight(std::string_view text, ImU32 colour);

// A scrolling table whose first row stays in sight. On true, the caller must call ImGui::EndTable.
bool beginListTable(const char* id, int columns, ImVec2 size = {});
void headerCell(std::string_view text);
float tableRowHeight();

}  // namespace fragstep
