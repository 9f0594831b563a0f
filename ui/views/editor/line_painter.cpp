#include "ui/views/editor/line_painter.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/source/characters.h"
#include "ui/toolkit/theme/contrast.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/text_grid.h"
#include "ui/views/editor/trailer_fit.h"

namespace fragstep {
namespace {

constexpr float kCoveredShare = 0.48F;  // The most of a row that the values at its end may cover.

ImU32 colourOfStyle(SyntaxStyle style) {
  const SyntaxPalette& syntax = palette().syntax;
  const std::array colours{syntax.plain,  syntax.keyword, syntax.type,    syntax.builtin,      syntax.function,
                           syntax.number, syntax.string,  syntax.comment, syntax.preprocessor, syntax.punctuation};
  return colours[static_cast<std::size_t>(style)];
}

// A hit count, shortened to at most four cells.
std::string briefHits(std::size_t hits) {
  if (hits < 1000) return fmt::format("×{}", hits);
  if (hits < 100'000) return fmt::format("×{}k", hits / 1000);
  return hits < 1'000'000 ? fmt::format("{}k", hits / 1000) : fmt::format("×{}M", hits / 1'000'000);
}

std::string describeBreakpoint(const Breakpoint& breakpoint) {
  std::string text = breakpoint.log.empty() ? "Breakpoint" : "Logs: " + breakpoint.log;
  if (!breakpoint.enabled) text += " (off)";
  if (!breakpoint.condition.empty()) text += "\nCondition: " + breakpoint.condition;
  if (!breakpoint.hitCount.empty()) text += "\nHit count: " + breakpoint.hitCount;
  if (!breakpoint.problem.empty()) text += "\n" + breakpoint.problem;
  return text;
}

}  // namespace

SourceColumns SourceColumns::measure(int lineCount, bool withHits) {
  SourceColumns columns{.cell = cellWidth(), .row = ImGui::GetFontSize() + scaled(2)};
  const auto digits = static_cast<float>(std::max<std::size_t>(2, std::to_string(lineCount).size()));
  columns.numbersEnd = std::round(columns.row + scaled(2) + digits * columns.cell);
  columns.hitsEnd = std::round(columns.numbersEnd + (withHits ? 4.5F * columns.cell : 0));
  columns.marksEnd = columns.hitsEnd + scaled(17);
  columns.gutterEnd = columns.marksEnd + scaled(12);
  columns.text = columns.gutterEnd + scaled(2);
  return columns;
}

LinePainter::LinePainter(const SourceColumns& columns, float top, std::string_view text, const LineLook& look,
                         std::optional<ImVec2> pointer, PointedAt& pointed)
    : columns_(columns), top_(top), text_(text), look_(look), pointed_(pointed), list_(ImGui::GetWindowDrawList()) {
  if (pointer && pointer->y >= top && pointer->y < top + columns.row) pointer_ = pointer;
}

float LinePainter::xOf(int column) const {
  return std::round(columns_.text + columns_.cell * static_cast<float>(cellOfColumn(text_, column)));
}

float LinePainter::textTop() const { return top_ + std::floor((columns_.row - ImGui::GetFontSize()) / 2); }

bool LinePainter::pointsAt(float from, float to) const {
  const bool inGutter = to <= columns_.gutterEnd;
  return pointer_ && pointer_->x >= from && pointer_->x < to && (inGutter || pointer_->x >= columns_.gutterEnd);
}

void LinePainter::addTooltip(std::string_view tip) const {
  if (!pointed_.tooltip.empty() && !tip.empty()) pointed_.tooltip += '\n';
  pointed_.tooltip += tip;
}

void LinePainter::backgrounds(bool hasCaret) const {
  const ImVec2 low(columns_.left, top_);
  const ImVec2 high(columns_.right, top_ + columns_.row);
  if (look_.inactive) list_->AddRectFilled({columns_.gutterEnd, top_}, high, faded(palette().faintText, 0.07F));
  if (hasCaret) list_->AddRectFilled(low, high, palette().caretLine);
  for (const ImU32 colour : look_.backgrounds) list_->AddRectFilled(low, high, colour);
}

ImU32 LinePainter::readable(ImU32 ink, ImU32 tint) const {
  ImU32 ground = paintedOver(palette().caretLine, palette().source);
  for (const ImU32 colour : look_.backgrounds) ground = paintedOver(colour, ground);
  return readableOn(ink, paintedOver(tint, ground));
}

void LinePainter::breakpoint() const {
  const ImVec2 centre(columns_.left + scaled(1) + columns_.row / 2, top_ + columns_.row / 2);
  const bool pointed = pointsAt(columns_.left, columns_.numbersEnd);
  if (const std::optional<Breakpoint>& set = look_.breakpoint) {
    const bool live = set->enabled && set->problem.empty();
    const ImU32 colour = set->log.empty() ? palette().breakpoint : palette().logpoint;
    drawIcon(list_, !live ? Icon::Ring : set->log.empty() ? Icon::Dot : Icon::Diamond, centre, scaled(16), colour);
    if (!set->condition.empty() || !set->hitCount.empty()) {
      const ImVec2 half(scaled(3), scaled(1));
      list_->AddRectFilled(centre - half, centre + half, live ? palette().source : colour);
    }
    if (pointed) addTooltip(describeBreakpoint(*set));
  } else if (pointed) {
    drawIcon(list_, Icon::Dot, centre, scaled(16), faded(palette().breakpoint, 0.35F));
  }
}

void LinePainter::gutter(int number, bool hasCaret) const {
  breakpoint();
  const float middle = top_ + columns_.row / 2;
  if (look_.arrow != 0)
    drawIcon(list_, Icon::Arrow, {(columns_.marksEnd + columns_.gutterEnd) / 2, middle}, scaled(14), look_.arrow);
  const auto rightAligned = [&](float end, ImU32 colour, const std::string& text) {
    drawText(list_, {end - textSize(text).x, textTop()}, readable(colour), text);
  };
  rightAligned(columns_.numbersEnd, hasCaret ? palette().text : palette().faintText, std::to_string(number));
  if (look_.hits > 0) {
    rightAligned(columns_.hitsEnd, look_.hits > 1 ? palette().inlineValue : palette().faintText, briefHits(look_.hits));
  }
  if (pointsAt(columns_.numbersEnd, columns_.hitsEnd)) {
    if (look_.hits > 0) addTooltip(fmt::format("Runs {} time{} for this pixel", look_.hits, look_.hits > 1 ? "s" : ""));
    if (look_.dimmed) addTooltip("Never runs for this pixel");
  }
  if (look_.marks.empty()) return;
  drawIcon(list_, look_.marks.front().icon, {(columns_.hitsEnd + columns_.marksEnd) / 2 + 1, middle}, scaled(12),
           look_.marks.front().colour);
  if (!pointsAt(columns_.hitsEnd, columns_.marksEnd)) return;
  for (const GutterMark& mark : look_.marks) {
    addTooltip(mark.tooltip);
    if (!pointed_.onClick) pointed_.onClick = mark.onClick;
  }
}

void LinePainter::fill(int begin, int end, ImU32 colour, float extraWidth) const {
  list_->AddRectFilled({xOf(begin), top_}, {xOf(end) + extraWidth, top_ + columns_.row}, colour);
}

void LinePainter::outline(int begin, int end, ImU32 colour) const {
  list_->AddRect({xOf(begin) - 1, top_}, {xOf(end) + 1, top_ + columns_.row}, colour, scaled(2));
}

void LinePainter::underline(const LineStretch& stretch) const {
  const float from = xOf(stretch.begin);
  const float to = std::max(xOf(stretch.end), from + columns_.cell);
  const float step = scaled(2);
  const float start = std::max(from, columns_.gutterEnd);
  const int points = static_cast<int>((std::min(to, columns_.right) - start) / step) + 1;
  for (int point = 0; point < points; ++point) {
    list_->PathLineTo(
        {start + step * static_cast<float>(point), top_ + columns_.row - 1 - (point % 2 == 0 ? 0 : step)});
  }
  list_->PathStroke(stretch.colour, 0, scaled(1));
  if (pointsAt(from, to)) addTooltip(stretch.tooltip);
}

void LinePainter::text(std::span<const StyledRun> runs) const {
  int cell = 0;
  for (const StyledRun& run : runs) {
    const bool greyed = std::ranges::any_of(look_.greyed, [&](const LineStretch& stretch) {
      return stretch.begin <= run.begin && run.begin < stretch.end;
    });
    const ImU32 ink =
        greyed || look_.inactive || look_.dimmed ? faded(palette().faintText, 0.7F) : colourOfStyle(run.style);
    const ImU32 colour = readable(ink, look_.fills.empty() ? 0 : look_.fills.back().colour);
    cell = drawOnGrid(list_, {columns_.text, textTop()}, text_, run.begin, run.end, cell, colour);
  }
  if (look_.inactive && pointsAt(columns_.text, xOf(byteLength(text_))))
    addTooltip("Left out: this #if branch is not taken");
  for (const LineStretch& stretch : look_.underlines) underline(stretch);
  for (const LineStretch& stretch : look_.greyed) {
    if (pointsAt(xOf(stretch.begin), xOf(stretch.end))) addTooltip(stretch.tooltip);
  }
}

void LinePainter::cover(float from) const {
  const ImVec2 low(from, top_);
  const ImVec2 high(columns_.right, top_ + columns_.row);
  const ImU32 ground = palette().source;
  list_->AddRectFilledMultiColor({from - 2 * columns_.cell, low.y}, {from, high.y}, faded(ground, 0), ground, ground,
                                 faded(ground, 0));
  list_->AddRectFilled(low, high, ground);
  list_->AddRectFilled(low + ImVec2(columns_.cell, 1), high - ImVec2(0, 1), faded(palette().inlineValue, 0.14F),
                       scaled(3));
}

float LinePainter::trailers(bool editing) const {
  float x = xOf(byteLength(text_));
  if (const std::optional<LineThumbnail>& thumbnail = look_.thumbnail) {
    const float from = x + 2 * columns_.cell;
    x = from + std::round((columns_.row - 2) * std::clamp(thumbnail->aspect, 0.25F, 4.0F));
    list_->AddImage(thumbnail->texture, {from, top_ + 1}, {x, top_ + columns_.row - 1});
    if (pointsAt(from, x)) pointed_ = {thumbnail->tooltip, thumbnail, thumbnail->onClick};
  }
  const auto widthOf = [&](std::span<const LineTrailer> some) {
    return columns_.cell * static_cast<float>(cellsOf(some));
  };
  const float needed = x + widthOf(look_.trailers) - columns_.text;
  const float right = columns_.right - columns_.cell / 2;
  const auto room = static_cast<int>((right - x) / columns_.cell);
  const auto reach = static_cast<int>(kCoveredShare * (right - columns_.gutterEnd) / columns_.cell);
  const bool keepsCode = editing || pointer_ || !look_.fills.empty();
  const std::vector<LineTrailer> fitted = fitTrailers(look_.trailers, room, keepsCode ? 0 : reach);
  if (!fitted.empty() && cellsOf(fitted) > room) {
    x = std::round(right - widthOf(fitted));
    cover(x + columns_.cell / 2);
  }
  for (const LineTrailer& trailer : fitted) {
    const float from = x += std::round(kTrailerGapCells * columns_.cell);
    if (trailer.swatch) {
      const auto level = [&](int channel) { return std::fmin(std::fmax((*trailer.swatch)[channel], 0.0F), 1.0F); };
      const float side = columns_.row - 2 * scaled(4);
      const ImVec2 low(x, top_ + scaled(4));
      list_->AddRectFilled(low, low + ImVec2(side, side), ImColor(level(0), level(1), level(2)));
      list_->AddRect(low, low + ImVec2(side, side), palette().faintText);
      x += std::round(kSwatchCells * columns_.cell);
    }
    drawText(list_, {x, textTop()}, readable(trailer.colour), trailer.text);
    x += textSize(trailer.text).x;
    if (pointsAt(from, x)) addTooltip(trailer.tooltip);
  }
  return needed;
}

void LinePainter::caret(int column) const {
  list_->AddRectFilled({xOf(column) - 1, top_}, {xOf(column) - 1 + scaled(2), top_ + columns_.row}, palette().accent);
}

}  // namespace fragstep
