#include "interpreter/analysis/scan/finding.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <utility>

#include "core/support/counted.h"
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

std::string Finding::extent() const {
  if (vertices > 0) return fmt::format("{} {}", vertices, vertices == 1 ? "vertex" : "vertices");
  return (estimated ? "about " : "") + counted(pixels, "pixel");
}

std::string Finding::example() const {
  if (first.isVertex()) return first.text();
  std::string pixel = fmt::format("{},{}", firstPixel.x, firstPixel.y);
  if (!onMesh) return pixel;
  return fmt::format("{} of primitive {}{}", pixel, first.primitive,
                     first.instance > 0 ? fmt::format(" of instance {}", first.instance) : "");
}

PixelSet::PixelSet(std::vector<Part> parts) {
  std::ranges::sort(parts, comesBefore, &Part::corner);
  for (const Part& part : parts) {
    if (parts_.empty() || parts_.back().corner != part.corner) parts_.push_back({part.corner, {}});
    parts_.back().lanes = parts_.back().lanes | part.lanes;
  }
}

std::size_t PixelSet::count() const {
  std::size_t pixels = 0;
  for (const Part& part : parts_) pixels += static_cast<std::size_t>(part.lanes.count());
  return pixels;
}

bool PixelSet::contains(Pixel pixel) const {
  const auto [corner, lane] = placeInTile(pixel);
  const auto part = std::ranges::lower_bound(parts_, corner, comesBefore, &Part::corner);
  return part != parts_.end() && part->corner == corner && part->lanes.has(lane);
}

void PixelSetBuilder::add(const Tile& tile, LaneMask lanes) {
  if (tile.quads == nullptr) return parts_.push_back({tile.corner, lanes});
  lanes.forEach([&](int lane) { add(tile.pixelOf(lane)); });
}

void PixelSetBuilder::add(Pixel pixel) {
  const auto [corner, lane] = placeInTile(pixel);
  ofQuads_[{corner.x, corner.y}].add(lane);
}

void PixelSetBuilder::add(const PixelSetBuilder& other) {
  parts_.insert(parts_.end(), other.parts_.begin(), other.parts_.end());
  for (const auto& [corner, lanes] : other.ofQuads_) ofQuads_[corner] = ofQuads_[corner] | lanes;
}

PixelSet PixelSetBuilder::finish() const {
  std::vector<PixelSet::Part> parts = parts_;
  for (const auto& [corner, lanes] : ofQuads_) parts.push_back({{corner.first, corner.second}, lanes});
  return PixelSet(std::move(parts));
}

}  // namespace fragstep
