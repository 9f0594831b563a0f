#include "ui/toolkit/theme/theme.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/catch.h"

namespace fragstep {
namespace {

// Relative luminance and contrast as WCAG 2 defines them.
double luminanceOf(ImU32 colour) {
  const auto linear = [&](int shift) {
    const double level = ((colour >> shift) & 255) / 255.0;
    return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(IM_COL32_R_SHIFT) + 0.7152 * linear(IM_COL32_G_SHIFT) + 0.0722 * linear(IM_COL32_B_SHIFT);
}

ImU32 paintedOver(ImU32 top, ImU32 bottom) { return ImAlphaBlendColors(bottom, top); }

double contrastOf(ImU32 ink, ImU32 surface) {
  const double first = luminanceOf(paintedOver(ink, surface)) + 0.05;
  const double second = luminanceOf(surface) + 0.05;
  return std::max(first / second, second / first);
}

using NamedColours = std::vector<std::pair<std::string, ImU32>>;

NamedColours inksOf(const Palette& colours) {
  const SyntaxPalette& syntax = colours.syntax;
  NamedColours inks{{"text", colours.text},
                    {"dimText", colours.dimText},
                    {"faintText", colours.faintText},
                    {"accent", colours.accent},
                    {"error", colours.error},
                    {"warning", colours.warning},
                    {"success", colours.success},
                    {"changed", colours.changed},
                    {"inlineValue", colours.inlineValue},
                    {"logpoint", colours.logpoint},
                    {"nan", colours.nan},
                    {"infinite", colours.infinite},
                    {"plain", syntax.plain},
                    {"keyword", syntax.keyword},
                    {"type", syntax.type},
                    {"builtin", syntax.builtin},
                    {"function", syntax.function},
                    {"number", syntax.number},
                    {"string", syntax.string},
                    {"comment", syntax.comment},
                    {"preprocessor", syntax.preprocessor},
                    {"punctuation", syntax.punctuation}};
  for (const ImU32 component : colours.components) inks.emplace_back("component", component);
  return inks;
}

TEST_CASE("contrast is computed as WCAG defines it", "[theme]") {
  CHECK(std::abs(contrastOf(IM_COL32_BLACK, IM_COL32_WHITE) - 21) < 1e-9);
  // The lightest grey that passes on white.
  CHECK(contrastOf(IM_COL32(0x76, 0x76, 0x76, 255), IM_COL32_WHITE) > 4.5);
  CHECK(contrastOf(IM_COL32(0x77, 0x77, 0x77, 255), IM_COL32_WHITE) < 4.5);
}

TEST_CASE("every colour of text has a contrast of 4.5 on every surface, in both themes", "[theme]") {
  const bool dark = GENERATE(true, false);
  const Palette& colours = paletteOf(dark);
  const NamedColours surfaces{
      {"window", colours.window},
      {"header", colours.header},
      {"panel", colours.panel},
      {"source", colours.source},
      {"raised", colours.raised},
      {"selected row", paintedOver(colours.selection, colours.panel)},
      {"selected text", paintedOver(colours.selection, colours.source)},
      {"current statement", paintedOver(colours.currentLine, paintedOver(colours.currentLine, colours.source))},
      {"caller's line", paintedOver(colours.callerLine, colours.source)},
      {"caret's line", paintedOver(colours.caretLine, colours.source)},
      {"match", paintedOver(colours.match, colours.source)}};
  for (const auto& [inkName, ink] : inksOf(colours)) {
    CAPTURE(dark, inkName);
    for (const auto& [surfaceName, surface] : surfaces) {
      CAPTURE(surfaceName);
      CHECK(contrastOf(ink, surface) >= 4.5);
    }
    CHECK(contrastOf(ink, paintedOver(faded(ink, kBadgeTint), colours.panel)) >= 4.5);
  }
  for (const ImU32 fill : colours.categories) CHECK(contrastOf(colours.text, fill) >= 4.5);
  for (const ImU32 fill : {colours.hovered, colours.pressed}) CHECK(contrastOf(colours.text, fill) >= 4.5);
  CHECK(contrastOf(colours.onAccent, colours.accent) >= 4.5);
}

}  // namespace
}  // namespace fragstep
