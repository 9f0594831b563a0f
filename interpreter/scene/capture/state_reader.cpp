#include "interpreter/scene/capture/state_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <span>

#include "interpreter/scene/capture/gl_codes.h"

namespace fragstep::capture {
namespace {

// As limits::kViewportReach, whose header cannot stand beside the scene's limits.
constexpr std::int64_t kReach = 32'768;

template <std::size_t Count>
std::array<float, Count> floatsAt(const JsonNode& node) {
  std::array<float, Count> floats{};
  std::ranges::transform(itemsAt(node, Count), floats.begin(),
                         [](const JsonNode& item) { return static_cast<float>(item.number()); });
  return floats;
}

ColourMask maskAt(const JsonNode& node) {
  ColourMask mask{};
  std::ranges::transform(itemsAt(node, mask.size()), mask.begin(), &JsonNode::boolean);
  return mask;
}

// Browsers give a mask of all ones as -1 or as 2^32 - 1.
std::int64_t wordAt(const JsonNode& node) {
  return node.integer(std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::uint32_t>::max());
}

std::uint8_t lowByteAt(const JsonNode& node) { return static_cast<std::uint8_t>(wordAt(node)); }

Rect rectAt(const JsonNode& node) {
  const auto [x, y, width, height] = fourIntegersAt(node);
  return {x, y, std::max(width, 0), std::max(height, 0)};
}

StencilFace stencilFaceAt(const JsonNode& node) {
  const std::vector<JsonNode> parts = itemsAt(node, 7);
  return {meaningAt(parts[0], gl_codes::comparisonOf),
          static_cast<std::uint8_t>(std::clamp<std::int64_t>(wordAt(parts[1]), 0, 0xff)),
          lowByteAt(parts[2]),
          lowByteAt(parts[3]),
          meaningAt(parts[4], gl_codes::stencilOpOf),
          meaningAt(parts[5], gl_codes::stencilOpOf),
          meaningAt(parts[6], gl_codes::stencilOpOf)};
}

BlendFunction blendFunctionAt(std::span<const JsonNode> parts) {
  return {meaningAt(parts[0], gl_codes::blendEquationOf), meaningAt(parts[1], gl_codes::blendFactorOf),
          meaningAt(parts[2], gl_codes::blendFactorOf)};
}

DepthState depthStateAt(const JsonNode& state) {
  DepthState depth;
  if (const auto test = state.find("depth_test")) {
    depth.test = true;
    depth.function = meaningAt(*test, gl_codes::comparisonOf);
  }
  if (const auto write = state.find("depth_write")) depth.write = write->boolean();
  if (const auto range = state.find("depth_range")) depth.range = floatsAt<2>(*range);
  if (const auto offset = state.find("polygon_offset")) {
    depth.offsetFactor = floatsAt<2>(*offset)[0];
    depth.offsetUnits = floatsAt<2>(*offset)[1];
  }
  if (const auto clamp = state.find("polygon_offset_clamp")) depth.offsetClamp = static_cast<float>(clamp->number());
  depth.clipsFromZero = flagAt(state, "clip_from_zero");
  depth.clamps = flagAt(state, "depth_clamp");
  return depth;
}

BlendState blendStateAt(const JsonNode& state) {
  BlendState read;
  if (const auto blend = state.find("blend")) {
    const std::vector<JsonNode> parts = itemsAt(*blend, 6);
    read = {true, blendFunctionAt(parts), blendFunctionAt(std::span(parts).subspan(3))};
  }
  if (const auto mask = state.find("color_mask")) read.mask = maskAt(*mask);
  return read;
}

}  // namespace

std::uint32_t codeAt(const JsonNode& node) {
  return static_cast<std::uint32_t>(node.integer(0, std::numeric_limits<std::uint32_t>::max()));
}

std::vector<JsonNode> itemsAt(const JsonNode& node, std::size_t count) {
  std::vector<JsonNode> items = node.items();
  if (items.size() != count) node.failToBe(fmt::format("a list of {}", count));
  return items;
}

std::vector<JsonNode> listAt(const JsonNode& parent, std::string_view key) {
  const std::optional<JsonNode> list = parent.find(key);
  return list ? list->items() : std::vector<JsonNode>();
}

bool flagAt(const JsonNode& parent, std::string_view key) {
  const std::optional<JsonNode> flag = parent.find(key);
  return flag && flag->boolean();
}

int integerAt(const JsonNode& parent, std::string_view key, int least, int most, int otherwise) {
  const std::optional<JsonNode> number = parent.find(key);
  return number ? static_cast<int>(number->integer(least, most)) : otherwise;
}

std::array<int, 4> fourIntegersAt(const JsonNode& node) {
  std::array<int, 4> numbers{};
  std::ranges::transform(itemsAt(node, numbers.size()), numbers.begin(), [](const JsonNode& item) {
    return static_cast<int>(std::clamp(wordAt(item), -kReach, kReach));
  });
  return numbers;
}

std::optional<Rect> scissorAt(const JsonNode& parent) {
  const std::optional<JsonNode> scissor = parent.find("scissor");
  return scissor ? std::optional(rectAt(*scissor)) : std::nullopt;
}

DrawState drawStateAt(const JsonNode& state) {
  DrawState read{.scissor = scissorAt(state), .depth = depthStateAt(state)};
  if (const auto viewport = state.find("viewport")) read.viewport = rectAt(*viewport);
  if (const auto cull = state.find("cull")) read.cull = meaningAt(*cull, gl_codes::cullOf);
  if (const auto front = state.find("front")) read.frontFace = meaningAt(*front, gl_codes::windingOf);
  if (const auto width = state.find("line_width")) read.lineWidth = static_cast<float>(width->number());
  if (const auto size = state.find("point_size")) read.pointSize = static_cast<float>(size->number());
  read.clipDistances = static_cast<std::uint8_t>(integerAt(state, "clip_distances", 0, 0xff, 0));
  if (const auto stencil = state.find("stencil")) {
    const std::vector<JsonNode> faces = itemsAt(*stencil, 2);
    read.stencil = {true, stencilFaceAt(faces[0]), stencilFaceAt(faces[1])};
  }
  read.blend = blendStateAt(state);
  const std::vector<JsonNode> blends = listAt(state, "blend_at");
  if (blends.size() > kColourTargets) state.at("blend_at").failToBe(fmt::format("at most {} states", kColourTargets));
  for (std::size_t location = 0; location < blends.size(); ++location) {
    if (const BlendState own = blendStateAt(blends[location]); own != read.blend) read.blendAt[location] = own;
  }
  if (const auto constant = state.find("blend_color")) read.blendConstant = floatsAt<4>(*constant);
  read.clipsFromTop = flagAt(state, "clip_from_top");
  read.alphaToCoverage = flagAt(state, "alpha_to_coverage");
  return read;
}

Clear clearAt(const JsonNode& step) {
  Clear clear{.scissor = scissorAt(step)};
  if (const auto colour = step.find("color")) clear.colour = floatsAt<4>(*colour);
  if (const auto mask = step.find("color_mask")) clear.colourMask = maskAt(*mask);
  if (const auto depth = step.find("depth")) clear.depth = static_cast<float>(depth->number());
  if (const auto stencil = step.find("stencil")) clear.stencil = lowByteAt(*stencil);
  if (const auto mask = step.find("stencil_mask"); mask && clear.stencil) clear.stencilMask = lowByteAt(*mask);
  return clear;
}

TextureBinding readingAt(const JsonNode& binding) {
  const gl_codes::MinFilter min = meaningAt(binding.at("min"), gl_codes::minFilterOf);
  SamplerRules rules{.magnifiesLinearly = meaningAt(binding.at("mag"), gl_codes::minFilterOf).blendsTexels,
                     .minifiesLinearly = min.blendsTexels,
                     .levels = min.levels};
  std::ranges::transform(itemsAt(binding.at("wrap"), rules.wraps.size()), rules.wraps.begin(),
                         [](const JsonNode& wrap) { return meaningAt(wrap, gl_codes::wrapOf); });
  if (const auto range = binding.find("lod_range")) rules.detailRange = floatsAt<2>(*range);
  if (const auto most = binding.find("anisotropy"); most && most->number() > 1)
    rules.anisotropy = static_cast<float>(std::min<double>(most->number(), SamplerRules::kMostAnisotropy));
  TextureBinding reading{.filter = rules.closestFilter(), .wrap = rules.wraps[0], .rules = rules};
  if (const auto compare = binding.find("compare")) reading.comparison = meaningAt(*compare, gl_codes::comparisonOf);
  return reading;
}

}  // namespace fragstep::capture
