#include "interpreter/analysis/scan/finding.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <utility>

#include "core/support/typed_text.h"

namespace fragstep {

std::set<FaultKind> checksNamed(std::string_view name) {
  const std::string wanted = lowerCase(trimmed(name));
  std::set<FaultKind> checks;
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < kChecks.size(); ++i) {
    if (kChecks[i].name == wanted || kChecks[i].kind == wanted) checks.insert(static_cast<FaultKind>(i));
    names.push_back(kChecks[i].name);
  }
  if (!checks.empty()) return checks;
  throw InputError("", fmt::format("there is no kind '{}'; the kinds are {}", name, fmt::join(names, ", ")));
}

std::string Finding::cause() const {
  constexpr std::size_t kMostNamed = 4;
  if (unsetUniforms.empty()) return {};
  if (unsetUniforms.size() == 1) return fmt::format("the uniform '{}' is unset and so zero", unsetUniforms.front());
  const std::size_t named = std::min(unsetUniforms.size(), kMostNamed);
  return fmt::format("the uniforms '{}'{} are unset and so zero",
                     fmt::join(std::span(unsetUniforms).first(named), "', '"),
                     named < unsetUniforms.size() ? fmt::format(" and {} more", unsetUniforms.size() - named) : "");
}

PixelSet::PixelSet(std::vector<Part> parts) : parts_(std::move(parts)) {
  std::ranges::sort(parts_, comesBefore, &Part::corner);
}

bool PixelSet::contains(Pixel pixel) const {
  const Pixel inTile{pixel.x % kTileWidth, pixel.y % kTileHeight};
  const Pixel corner{pixel.x - inTile.x, pixel.y - inTile.y};
  const auto part = std::ranges::lower_bound(parts_, corner, comesBefore, &Part::corner);
  const int quad = inTile.y / 2 * (kTileWidth / 2) + inTile.x / 2;
  return part != parts_.end() && part->corner == corner && part->lanes.has(quad * kQuadLanes + laneOf(inTile));
}

}  // namespace fragstep
