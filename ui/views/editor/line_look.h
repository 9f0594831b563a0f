#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/debugger/breakpoints.h"
#include "interpreter/engine/pixels/frame.h"
#include "ui/views/editor/annotations.h"

namespace fragstep {

// A range of bytes within one line.
struct LineStretch {
  int begin = 0;
  int end = 0;
  ImU32 colour = 0;
  std::string tooltip;
};

// Text after the end of a line.
struct LineTrailer {
  std::string text;
  ImU32 colour = 0;
  std::optional<Colour> swatch;
  std::string tooltip;
  std::string brief;  // Shown where `text` does not fit; may be empty.
};

// All that is drawn on a line beside its text.
struct LineLook {
  std::vector<ImU32> backgrounds;
  std::vector<LineStretch> fills;
  std::vector<LineStretch> underlines;
  std::vector<LineStretch> greyed;
  bool dimmed = false;    // The pixel never ran the line.
  bool inactive = false;  // The preprocessor leaves the line out.

  std::optional<Breakpoint> breakpoint;
  ImU32 arrow = 0;
  std::size_t hits = 0;
  std::vector<GutterMark> marks;

  std::optional<LineThumbnail> thumbnail;
  std::vector<LineTrailer> trailers;
};

}  // namespace fragstep
