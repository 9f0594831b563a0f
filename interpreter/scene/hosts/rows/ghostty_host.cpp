#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/frontends/common/survey.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/hosts/rows/rows.h"

namespace fragstep {
namespace {

// Ghostty has Shadertoy's entry and uniforms, but one channel only.
bool filtersOneChannel(const Survey& survey) {
  return survey.function("mainImage") != nullptr && survey.function("main") == nullptr && survey.lacks("iChannel0") &&
         !survey.lacksAny({"iChannel1", "iChannel2", "iChannel3"});
}

// "Terminal" alone could be a velocity, so it must stand near the channel.
bool callsChannelTheTerminal(std::string_view text) {
  constexpr std::size_t kNearby = 160;
  const std::string lower = lowerCase(text);
  if (lower.find("ghostty") != std::string::npos) return true;
  for (std::size_t at = lower.find("ichannel0"); at != std::string::npos; at = lower.find("ichannel0", at + 1)) {
    const std::string_view around = std::string_view(lower).substr(at - std::min(at, kNearby), 2 * kNearby);
    if (around.find("terminal") != std::string_view::npos) return true;
  }
  return false;
}

bool isGhostty(std::string_view text, const Survey& survey) {
  const bool hasOwnNames = survey.lacksAny(
      {"iCurrentCursor", "iPreviousCursor", "iCurrentCursorColor", "iCurrentCursorStyle", "iTimeCursorChange",
       "iCursorVisible", "iCursorColor", "iFocus", "iTimeFocus", "iPalette", "iBackgroundColor", "iForegroundColor"});
  if (hasOwnNames) return survey.function("mainImage") != nullptr;
  return filtersOneChannel(survey) && callsChannelTheTerminal(text);
}

// The colours are those of the stand-in terminal.
HostHeader describeGhosttyUniforms(const SourceFile& /*shader*/) {
  const std::vector<double> ink{0.85, 0.86, 0.88, 1};
  const std::vector<double> paper{0.11, 0.12, 0.15, 1};
  const std::vector<double> cursor{1, 0.7, 0.2, 1};
  HostHeader header;
  for (const auto& [name, colour] : {std::pair("iCurrentCursorColor", &cursor),
                                     {"iPreviousCursorColor", &cursor},
                                     {"iCursorColor", &cursor},
                                     {"iCursorText", &paper},
                                     {"iBackgroundColor", &paper},
                                     {"iForegroundColor", &ink},
                                     {"iSelectionForegroundColor", &paper},
                                     {"iSelectionBackgroundColor", &ink}}) {
    header.parameters.push_back({.name = name, .initial = *colour, .colour = true});
  }
  for (const char* name : {"iCurrentCursorStyle", "iPreviousCursorStyle"}) {
    header.parameters.push_back(
        {.name = name,
         .initial = {0},
         .choices = {{"block", 0}, {"hollow block", 1}, {"bar", 2}, {"underline", 3}, {"lock", 4}}});
  }
  for (const char* name : {"iCursorVisible", "iFocus"})
    header.parameters.push_back({.name = name, .initial = {1}, .choices = {{"no", 0}, {"yes", 1}}});
  return header;
}

constexpr HostVariant kGhosttyVariant{.of = "shadertoy", .mayFit = filtersOneChannel};
constexpr auto kGhosttyEntries = std::to_array<HostEntry>({{"mainImage", "shadertoy_main.glsl"}});
constexpr HostDialect kGhosttyDialect{.version = {430, false}, .binding = true};
constexpr auto kGhosttyPreludes =
    std::to_array<std::string_view>({"ghostty.glsl", "shadertoy.glsl", "webgl1_names.glsl"});
// The rest are borrowed from Shadertoy.
constexpr auto kGhosttyUniforms = std::to_array<HostUniform>({
    {.name = "iChannel0", .value = HostValue::Filtered, .picture = DefaultPicture::Terminal},
    {"iCurrentCursor", HostValue::Cursor},
    {"iPreviousCursor", HostValue::Cursor, -1},
    {"iTimeCursorChange", HostValue::CursorTime},
    {"iTimeFocus", HostValue::Zeros},
    {"iPalette", HostValue::Palette},
});

constexpr std::array kGhosttyHosts{Host{.name = "ghostty",
                                        .title = "Ghostty",
                                        .isToldBy = isGhostty,
                                        .variant = &kGhosttyVariant,
                                        .entries = kGhosttyEntries,
                                        .dialect = &kGhosttyDialect,
                                        .readHeader = describeGhosttyUniforms,
                                        .preludes = kGhosttyPreludes,
                                        .uniforms = kGhosttyUniforms,
                                        .alpha = AlphaMode::Ignored}};

}  // namespace

std::span<const Host> ghosttyHosts() { return kGhosttyHosts; }

}  // namespace fragstep
