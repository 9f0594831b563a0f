#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ui/views/editor/line_look.h"
#include "ui/views/editor/syntax.h"

namespace fragstep {

// Where the columns of the source view lie on the screen. Each kind of mark has a column of its own.
struct SourceColumns {
  float cell = 0;
  float row = 0;
  float left = 0;
  float numbersEnd = 0;
  float hitsEnd = 0;
  float marksEnd = 0;
  float gutterEnd = 0;  // After the arrow at the current line.
  float text = 0;       // Where lines start, once scrolled.
  float right = 0;

  static SourceColumns measure(int lineCount, bool withHits);  // With the left edge at 0, unscrolled.
};

// What the pointer is on.
struct PointedAt {
  std::string tooltip;
  std::optional<LineThumbnail> thumbnail;
  std::function<void()> onClick;
};

// Draws one row of the source view.
class LinePainter {
 public:
  LinePainter(const SourceColumns& columns, float top, std::string_view text, const LineLook& look,
              std::optional<ImVec2> pointer, PointedAt& pointed);

  void backgrounds(bool hasCaret) const;
  void gutter(int number, bool hasCaret) const;
  void fill(int begin, int end, ImU32 colour, float extraWidth = 0) const;
  void outline(int begin, int end, ImU32 colour) const;
  void text(std::span<const StyledRun> runs) const;
  // Trailers that do not fit cover the end of the visible code, unless that code is being edited, hovered or
  // about to run. Gives the width that the row needs to show all.
  float trailers(bool editing) const;
  void caret(int column) const;

 private:
  float xOf(int column) const;
  float textTop() const;
  bool pointsAt(float from, float to) const;
  void addTooltip(std::string_view tip) const;
  ImU32 readable(ImU32 ink, ImU32 tint = 0) const;  // On the line's backgrounds, and `tint` above them.
  void breakpoint() const;
  void cover(float from) const;
  void underline(const LineStretch& stretch) const;

  const SourceColumns& columns_;
  float top_;
  std::string_view text_;
  const LineLook& look_;
  std::optional<ImVec2> pointer_;  // Set only while the pointer is on this row.
  PointedAt& pointed_;
  ImDrawList* list_;
};

}  // namespace fragstep
