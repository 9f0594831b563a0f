#pragma once

#include <algorithm>
#include <string_view>

#include "core/source/utf8.h"

// Converts between byte offsets in a line of UTF-8 and screen cells. On screen a character takes one cell or two, a tab
// up to kTabCells.
namespace fragstep {

inline constexpr int kTabCells = 4;

inline bool isWordByte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || (c & 0x80) != 0;
}
inline bool isBlankByte(char c) { return c == ' ' || c == '\t'; }
inline int byteLength(std::string_view text) { return static_cast<int>(text.size()); }

inline int nextCharacter(std::string_view line, int column) {
  do ++column;
  while (column < byteLength(line) && continuesCharacter(line[column]));
  return std::min(column, byteLength(line));
}

inline int previousCharacter(std::string_view line, int column) {
  do --column;
  while (column > 0 && continuesCharacter(line[column]));
  return std::max(column, 0);
}

// The cell that follows the byte at `column`, given that the byte starts in `cell`.
inline int cellAfter(std::string_view line, int column, int cell) {
  const char byte = line[column];
  if (byte == '\t') return (cell / kTabCells + 1) * kTabCells;
  if ((byte & 0x80) == 0) return cell + 1;
  return continuesCharacter(byte) ? cell : cell + std::max(1, cellsOf(characterAt(line, column).code));
}

inline int cellOfColumn(std::string_view line, int column) {
  int cell = 0;
  for (int at = 0; at < std::min(column, byteLength(line)); ++at) cell = cellAfter(line, at, cell);
  return cell;
}

// The byte offset of the character that covers `cell`, or the line's length if the line is shorter.
inline int columnUnderCell(std::string_view line, float cell) {
  int reached = 0;
  for (int column = 0; column < byteLength(line); ++column) {
    reached = cellAfter(line, column, reached);
    if (static_cast<float>(reached) > cell) return column;
  }
  return byteLength(line);
}

// The byte offset of the gap between characters that is nearest to `cell`.
inline int columnNearCell(std::string_view line, float cell) {
  const int left = columnUnderCell(line, cell);
  const int right = nextCharacter(line, left);
  return 2 * cell > static_cast<float>(cellOfColumn(line, left) + cellOfColumn(line, right)) ? right : left;
}

inline int indentLength(std::string_view line) {
  return static_cast<int>(std::ranges::find_if_not(line, isBlankByte) - line.begin());
}

}  // namespace fragstep
