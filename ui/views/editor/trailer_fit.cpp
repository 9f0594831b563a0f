#include "ui/views/editor/trailer_fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <string_view>

#include "ui/views/values/colour_guess.h"

namespace fragstep {
namespace {

constexpr std::size_t kTrailerLength = 60;
constexpr std::size_t kTrailerSlots = 8;

std::string roundedFloat(ir::Word word, int digits) {
  std::string exact = formatScalar(ir::Scalar::Float, word);
  for (; digits < std::ssize(exact); ++digits) {
    std::string rounded = fmt::format("{:.{}g}", std::bit_cast<float>(word), digits);
    // Without its decimal point, a rounded 0.99999 would pass for an exact 1.
    if (rounded.size() < exact.size() && rounded.find('.') != std::string::npos) return rounded;
  }
  return exact;
}

std::string roundedValue(const NamedValue& value, int digits, bool withFieldNames) {
  const ir::Type& type = value.type;
  const bool opens = type.isVector() || (type.isStruct() && type.slots() <= kTrailerSlots);
  if (value.optimisedAway || value.anyUnset()) return value.text(Radix::Decimal, kTrailerLength);
  if (type == ir::Type::scalar(ir::Scalar::Float)) return roundedFloat(value.words[0], digits);
  if (!opens) return value.text(Radix::Decimal, kTrailerLength);
  std::string text;
  for (std::size_t index = 0; index < value.childCount(); ++index) {
    const NamedValue child = value.child(index);
    if (index > 0) text += ", ";
    if (type.isStruct() && withFieldNames) text += child.name + ": ";
    text += roundedValue(child, digits, withFieldNames);
  }
  return type.isStruct() ? "{" + text + "}" : "(" + text + ")";
}

int cellsOfText(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

// Half a number would read as another number, so text is cut only between words.
bool dropLastWord(std::string& text) {
  constexpr std::string_view kCut = " …";
  if (text.ends_with(kCut)) text.resize(text.size() - kCut.size());
  const std::size_t space = text.rfind(' ');
  if (space == std::string::npos) return false;
  text.replace(space, std::string::npos, kCut);
  return true;
}

}  // namespace

std::optional<Colour> swatchOf(const NamedValue& value) {
  if (!value.canBeColour() || value.words.size() < 3) return std::nullopt;
  const auto channel = [&](int index) { return std::bit_cast<float>(value.words[index]); };
  return Colour{channel(0), channel(1), channel(2), 1};
}

LineTrailer trailerOf(const NamedValue& value, bool alone) {
  const std::string name = (value.path.empty() ? value.name : value.path) + " = ";
  return {.text = name + roundedValue(value, 4, true),
          .swatch = looksLikeColour(value) ? swatchOf(value) : std::nullopt,
          .tooltip = name + value.text(),
          .brief = (alone ? "" : name) + roundedValue(value, 3, false)};
}

int cellsOf(std::span<const LineTrailer> trailers) {
  int cells = 0;
  for (const LineTrailer& trailer : trailers) {
    cells += kTrailerGapCells + (trailer.swatch ? kSwatchCells : 0) + cellsOfText(trailer.text);
  }
  return cells;
}

std::vector<LineTrailer> fitTrailers(std::vector<LineTrailer> trailers, int room, int reach) {
  for (LineTrailer& trailer : trailers) trailer.text.resize(std::min(trailer.text.find('\n'), trailer.text.size()));
  if (cellsOf(trailers) <= room) return trailers;
  for (LineTrailer& trailer : trailers) {
    if (trailer.tooltip.empty()) trailer.tooltip = trailer.text;
    if (!trailer.brief.empty()) trailer.text = trailer.brief;
  }
  while (!trailers.empty() && cellsOf(trailers) > std::max(room, reach)) {
    if (!dropLastWord(trailers.back().text) || trailers.back().text.ends_with("= …") ||
        trailers.back().text.ends_with(": …"))
      trailers.pop_back();
  }
  return trailers;
}

}  // namespace fragstep
