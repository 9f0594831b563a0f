#pragma once

#include <array>

#include "ui/toolkit/platform/gui.h"
#include "ui/toolkit/theme/faces.h"

namespace fragstep {

struct SyntaxPalette {
  ImU32 plain, keyword, type, builtin, function, number, string, comment, preprocessor, punctuation;
};

struct Palette {
  // Surfaces, from the back to the front.
  ImU32 window, header, panel, source, raised, hovered, pressed, border;
  ImU32 outline;  // Around buttons and fields.
  ImU32 text, dimText, faintText;
  ImU32 accent, onAccent, selection;
  ImU32 error, warning, success;
  ImU32 step;         // The arrow at the current line, and the timeline's playhead.
  ImU32 currentLine;  // Behind the line about to run.
  ImU32 callerLine;   // Behind the line of a selected outer frame.
  ImU32 caretLine;    // Behind the line being edited.
  ImU32 match;        // Behind search matches.
  ImU32 breakpoint, logpoint;
  ImU32 changed;      // A value that the last step wrote.
  ImU32 inlineValue;  // Values at the ends of lines.
  ImU32 nan, infinite;
  SyntaxPalette syntax;
  std::array<ImU32, 4> components;  // x, y, z, w in plots; also the four lanes.
  std::array<ImU32, 8> categories;  // Fills that tell functions apart, under `text`.
};

inline constexpr float kBadgeTint = 0.12F;  // How much of its text's colour is behind a badge.

// Sets ImGui's style. `scale` is the monitor's scale times the text zoom.
void applyTheme(bool dark, float scale);
const Palette& palette();
const Palette& paletteOf(bool dark);

// A length designed at 100%, in whole pixels at the current scale.
float scaled(float length);
float hairline();  // The width of a border.

// `colour` with its opacity multiplied by `opacity`.
ImU32 faded(ImU32 colour, float opacity);

}  // namespace fragstep
