#include "interpreter/scene/formats/json_values.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <limits>
#include <utility>

#include "core/support/limits.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep::scene_json {
namespace {

std::pair<int, int> pairAt(const JsonNode& node, int least, int most) {
  if (!node.isList() || node.items().size() != 2) node.failToBe("a list of two numbers");
  return {intAt(node.items()[0], least, most), intAt(node.items()[1], least, most)};
}

bool holdsOnlyRgbColours(const JsonNode& node) {
  if (node.isList()) return std::ranges::all_of(node.items(), holdsOnlyRgbColours);
  return node.isString() && parseValues(node.string()).rgbColours;
}

}  // namespace

int intAt(const JsonNode& node, int least, int most) { return static_cast<int>(node.integer(least, most)); }

std::vector<JsonNode> oneOrMany(const JsonNode& node) { return node.isList() ? node.items() : std::vector{node}; }

void appendNumbers(const JsonNode& node, std::vector<double>& numbers) {
  if (node.isList()) {
    for (const JsonNode& item : node.items()) appendNumbers(item, numbers);
    if (numbers.size() > limits::kTypeSlots)
      node.fail(fmt::format("more values than the limit of {}", limits::kTypeSlots));
  } else if (node.isString()) {
    std::ranges::copy(parseAt(node, parseNumbers), std::back_inserter(numbers));
  } else if (node.value().is_boolean()) {
    numbers.push_back(node.boolean() ? 1 : 0);
  } else {
    numbers.push_back(node.number());
  }
}

std::string scalarText(const JsonNode& node) {
  if (node.isList() || node.isObject() || node.value().is_null()) node.failToBe("a string or a number");
  return node.isString() ? node.string() : compactJson(node.value());
}

Size sizeAt(const JsonNode& node) {
  if (node.isString()) return parseAt(node, parseSize);
  const auto [width, height] = pairAt(node, 1, std::numeric_limits<int>::max());
  try {
    checkPictureSize({width, height}, "");
  } catch (const InputError& error) {
    node.fail(error.what());
  }
  return {width, height};
}

void readUniforms(const JsonNode& node, UniformValues& uniforms, std::set<std::string>& rgbUniforms) {
  for (const JsonNode& uniform : node.members()) {
    std::vector<double>& numbers = uniforms[uniform.key()];
    appendNumbers(uniform, numbers);
    if (!numbers.empty() && holdsOnlyRgbColours(uniform)) rgbUniforms.insert(uniform.key());
  }
}

Json sceneNumber(double value) {
  const bool negativeZero = value == 0 && std::signbit(value);
  if (value == std::trunc(value) && std::abs(value) < 1e15 && !negativeZero) return static_cast<std::int64_t>(value);
  const auto narrow = static_cast<float>(value);
  return !std::isfinite(value) || narrow == value ? floatToJson(narrow) : Json(value);
}

void writeUniforms(const UniformValues& uniforms, const std::set<std::string>& rgbUniforms, Json& parent) {
  // Indexing an ordered object searches its keys, which would be quadratic here.
  Json::object_t json;
  json.reserve(uniforms.size());
  for (const auto& [name, values] : uniforms) {
    if (const auto colours = rgbUniforms.contains(name) ? hexColoursOf(values) : std::nullopt) {
      json.emplace_back(name, *colours);
    } else {
      json.emplace_back(name, values.size() == 1 ? sceneNumber(values.front()) : sceneNumbers(values));
    }
  }
  if (!json.empty()) parent["uniforms"] = std::move(json);
}

}  // namespace fragstep::scene_json
