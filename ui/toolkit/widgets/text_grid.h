#pragma once

#include <string_view>

#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// The grid is in Face::Code, whatever the current face.
float cellWidth();

// Draws bytes [begin, end) of `line`, each character in its own cells whatever its glyph's width. `origin` is where
// the line starts, and byte `begin` is in `cell`. Stops at the clip rectangle's right edge. Gives the next cell.
int drawOnGrid(ImDrawList* list, ImVec2 origin, std::string_view line, int begin, int end, int cell, ImU32 colour);

}  // namespace fragstep
