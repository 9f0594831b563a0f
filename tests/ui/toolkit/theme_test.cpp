#include "ui/toolkit/theme/theme.h"

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/catch.h"
#include "ui/toolkit/theme/contrast.h"

namespace fragstep {
namespace {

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

TEST_CASE("an ink is made readable on any tint, and left alone where it is readable", "[theme]") {
  CHECK(readableOn(IM_COL32(0, 0, 200, 255), IM_COL32_WHITE) == IM_COL32(0, 0, 200, 255));
  for (int level = 0; level < 256; level += 5) {
    const ImU32 surface = IM_COL32(level, 255 - level, level / 2, 255);
    CAPTURE(level);
    CHECK(contrastOf(readableOn(surface, surface), surface) >= 4.5);
    CHECK(contrastOf(readableOn(IM_COL32(200, 90, 40, 100), surface), surface) >= 4.5);
  }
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
