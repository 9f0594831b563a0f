#pragma once

#include <span>
#include <string>
#include <vector>

#include "ui/toolkit/platform/gui.h"

// Fonts for other scripts are too large to compile in. A desktop lends its font files, and a browser draws glyphs.
namespace fragstep {

std::vector<std::string> readFallbackFonts();

// Gives each of `fonts` those of the `characters` that it lacks.
void addDrawnGlyphs(ImFontAtlas& atlas, std::span<ImFont* const> fonts, std::span<const ImWchar> characters);

}  // namespace fragstep
