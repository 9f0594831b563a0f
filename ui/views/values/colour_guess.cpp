#include "ui/views/values/colour_guess.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <string>
#include <string_view>

#include "ui/views/values/value_format.h"

namespace fragstep {

bool looksLikeColour(const NamedValue& value) {
  if (!value.canBeColour() || value.words.empty() || value.allUnset()) return false;
  std::string name = value.name;
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const auto mentions = [&](std::initializer_list<std::string_view> parts) {
    return std::any_of(parts.begin(), parts.end(),
                       [&](std::string_view part) { return name.find(part) != std::string::npos; });
  };
  if (mentions({"col", "rgb", "tint", "albedo"})) return true;
  if (name == "p" || name == "at" || mentions({"pos", "point", "dir", "normal", "origin", "cent", "coord"}))
    return false;
  const Colour colour = colourOf(value);
  return std::all_of(colour.begin(), colour.begin() + 3, [](float channel) { return channel >= 0 && channel <= 1; });
}

}  // namespace fragstep
