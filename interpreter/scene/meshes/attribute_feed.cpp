#include "interpreter/scene/meshes/attribute_feed.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/support/error.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace {

constexpr std::array<std::string_view, 8> kFeedNames{"",        "position",  "normal", "uv",
                                                     "tangent", "bitangent", "color",  "flipped-uv"};

}  // namespace

AttributeFeed parseAttributeFeed(std::string_view text) {
  const std::string word = lowerCase(trimmed(text));
  const auto index = std::ranges::find(kFeedNames, word == "colour" ? "color" : word) - kFeedNames.begin();
  if (index > 0 && index < std::ssize(kFeedNames)) return {static_cast<AttributeFeed::Source>(index)};
  try {
    return {AttributeFeed::Source::Numbers, parseNumbers(text)};
  } catch (const InputError&) {
    failToParse(text, "position, normal, uv, tangent, bitangent, color or numbers");
  }
}

std::string textOf(const AttributeFeed& feed) {
  if (feed.source != AttributeFeed::Source::Numbers)
    return std::string(kFeedNames[static_cast<std::size_t>(feed.source)]);
  return feed.numbers.empty() ? "0" : fmt::format("{}", fmt::join(feed.numbers, ","));
}

}  // namespace fragstep
