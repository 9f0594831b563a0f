#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "core/source/json_node.h"
#include "core/support/error.h"
#include "interpreter/scene/draw_inputs.h"

// The values that stand under many keys of a scene file. Each reader throws InputError with the value's place.
namespace fragstep::scene_json {

// Parses the node's string, and reports the parser's errors at the node's place.
template <class Parse>
decltype(auto) parseAt(const JsonNode& node, Parse parse) {
  const std::string& text = node.string();
  try {
    return parse(text);
  } catch (const InputError& error) {
    node.fail(fmt::format("in '{}': {}", node.key(), error.what()));
  }
}

int intAt(const JsonNode& node, int least, int most);
Size sizeAt(const JsonNode& node);
std::string scalarText(const JsonNode& node);
std::vector<JsonNode> oneOrMany(const JsonNode& node);
void appendNumbers(const JsonNode& node, std::vector<double>& numbers);
void readUniforms(const JsonNode& node, UniformValues& uniforms, std::set<std::string>& rgbUniforms);

// A value that came from a float, as those of the window's sliders do, is written as briefly as that float.
Json sceneNumber(double value);

template <class Numbers>
Json sceneNumbers(const Numbers& values) {
  Json list = Json::array();
  for (const double value : values) list.push_back(sceneNumber(value));
  return list;
}

// Adds the key "uniforms" to `parent`, unless there are none.
void writeUniforms(const UniformValues& uniforms, const std::set<std::string>& rgbUniforms, Json& parent);

}  // namespace fragstep::scene_json
