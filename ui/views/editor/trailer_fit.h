#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "interpreter/trace/replay/named_value.h"
#include "ui/views/editor/line_look.h"

namespace fragstep {

inline constexpr int kTrailerGapCells = 2;
inline constexpr int kSwatchCells = 2;

// Floats are rounded; the tooltip has all their digits. A line's only value needs no name where room is short.
LineTrailer trailerOf(const NamedValue& value, bool alone);
std::optional<Colour> swatchOf(const NamedValue& value);

int cellsOf(std::span<const LineTrailer> trailers);  // Includes the gap before each trailer.

// The fullest form that takes at most `room` cells: whole, then brief, then cut short between words. Rather than
// being cut, trailers may take up to `reach` cells.
std::vector<LineTrailer> fitTrailers(std::vector<LineTrailer> trailers, int room, int reach);

}  // namespace fragstep
