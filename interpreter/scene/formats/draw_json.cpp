#include "interpreter/scene/formats/draw_json.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "interpreter/pipeline/draw_limits.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/formats/json_values.h"
#include "interpreter/scene/meshes/attribute_feed.h"
#include "interpreter/scene/named_choice.h"
#include "interpreter/scene/scene_limits.h"

namespace fragstep::scene_json {
namespace {

// Each list of names is in the order of its enum.
constexpr auto kWindingNames = std::to_array<std::string_view>({"ccw", "cw"});
constexpr auto kStencilOpNames = std::to_array<std::string_view>(
    {"keep", "zero", "replace", "increment", "decrement", "invert", "increment-wrap", "decrement-wrap"});
constexpr auto kEquationNames = std::to_array<std::string_view>({"add", "subtract", "reverse-subtract", "min", "max"});
constexpr auto kFactorNames = std::to_array<std::string_view>(
    {"zero", "one", "src-color", "one-minus-src-color", "src-alpha", "one-minus-src-alpha", "dst-color",
     "one-minus-dst-color", "dst-alpha", "one-minus-dst-alpha", "constant-color", "one-minus-constant-color",
     "constant-alpha", "one-minus-constant-alpha", "src1-color", "one-minus-src1-color", "src1-alpha",
     "one-minus-src1-alpha", "src-alpha-saturate"});

constexpr auto kKeysOfMeshes = std::to_array<std::string_view>(
    {"attributes",  "instances",      "vertices", "topology",   "depth_target", "depth_test",    "depth_write",
     "depth_range", "polygon_offset", "stencil",  "cull",       "front_face",   "blend",         "blend_at",
     "blend_color", "viewport",       "scissor",  "line_width", "point_size",   "clip_distances"});

constexpr double kLargestNumberOfState = 1 << 20;

std::span<const std::string_view> namesOf(Winding /*value*/) { return kWindingNames; }
std::span<const std::string_view> namesOf(StencilOp /*value*/) { return kStencilOpNames; }
std::span<const std::string_view> namesOf(BlendEquation /*value*/) { return kEquationNames; }
std::span<const std::string_view> namesOf(BlendFactor /*value*/) { return kFactorNames; }
std::span<const std::string_view> namesOf(Comparison /*value*/) { return kComparisonNames; }
std::span<const std::string_view> namesOf(Cull /*value*/) { return kCullNames; }

template <std::size_t kCount>
std::array<double, kCount> numbersAt(const JsonNode& node) {
  std::vector<double> numbers;
  appendNumbers(node, numbers);
  const auto fits = [](double number) { return std::abs(number) <= kLargestNumberOfState; };
  if (numbers.size() != kCount || !std::ranges::all_of(numbers, fits)) {
    node.failToBe(fmt::format("{} from -{} to {}",
                              kCount == 1 ? "a number" : fmt::format("a list of {} numbers", kCount),
                              kLargestNumberOfState, kLargestNumberOfState));
  }
  std::array<double, kCount> fixed{};
  std::ranges::copy(numbers, fixed.begin());
  return fixed;
}

// One `read` and one `jsonOf` for each type of value, so that a list of fields serves both directions.

void read(const JsonNode& node, bool& value) { value = node.boolean(); }
void read(const JsonNode& node, std::uint8_t& value) { value = static_cast<std::uint8_t>(node.integer(0, 255)); }
void read(const JsonNode& node, float& value) { value = static_cast<float>(numbersAt<1>(node)[0]); }
Json jsonOf(bool value) { return value; }
Json jsonOf(std::uint8_t value) { return int{value}; }
Json jsonOf(float value) { return sceneNumber(value); }

void read(const JsonNode& node, std::array<float, 2>& value) {
  const std::array<double, 2> numbers = numbersAt<2>(node);
  value = {static_cast<float>(numbers[0]), static_cast<float>(numbers[1])};
}
Json jsonOf(const std::array<float, 2>& value) { return sceneNumbers(value); }

void read(const JsonNode& node, Colour& value) {
  std::vector<double> numbers;
  appendNumbers(node, numbers);
  if (numbers.size() == 3) numbers.push_back(1);
  if (numbers.size() != value.size()) node.failToBe("a colour of three or four numbers");
  std::ranges::transform(numbers, value.begin(), [](double number) { return static_cast<float>(number); });
}
Json jsonOf(const Colour& value) { return sceneNumbers(value); }

void read(const JsonNode& node, ColourMask& value) {
  std::ranges::transform(numbersAt<4>(node), value.begin(), [](double number) { return number != 0; });
}
Json jsonOf(const ColourMask& value) { return {value[0], value[1], value[2], value[3]}; }

void read(const JsonNode& node, Rect& value) {
  const auto [x, y, width, height] = numbersAt<4>(node);
  if (width < 0 || height < 0) node.failToBe("x, y, and a width and a height that are not negative");
  value = {static_cast<int>(x), static_cast<int>(y), static_cast<int>(width), static_cast<int>(height)};
}
Json jsonOf(const Rect& value) { return {value.x, value.y, value.width, value.height}; }

template <class Enum>
  requires std::is_enum_v<Enum>
void read(const JsonNode& node, Enum& value) {
  value = parseAt(node, [&](const std::string& text) { return parseChoice<Enum>(text, namesOf(value)); });
}
template <class Enum>
  requires std::is_enum_v<Enum>
Json jsonOf(Enum value) {
  return std::string(namesOf(value)[static_cast<std::size_t>(value)]);
}

template <class Value>
void read(const JsonNode& node, std::optional<Value>& value) {
  read(node, value.emplace());
}
template <class Value>
Json jsonOf(const std::optional<Value>& value) {
  return value ? jsonOf(*value) : Json();
}

// Each calls `visit(key, field...)` with the same field of each of the structs.

constexpr auto kStateFields = [](auto visit, auto&... state) {
  visit("depth_write", state.depth.write...);
  visit("depth_range", state.depth.range...);
  visit("cull", state.cull...);
  visit("front_face", state.frontFace...);
  visit("blend_color", state.blendConstant...);
  visit("viewport", state.viewport...);
  visit("scissor", state.scissor...);
  visit("line_width", state.lineWidth...);
  visit("point_size", state.pointSize...);
  visit("clip_distances", state.clipDistances...);
};

constexpr auto kStencilFields = [](auto visit, auto&... face) {
  visit("test", face.function...);
  visit("reference", face.reference...);
  visit("read_mask", face.readMask...);
  visit("write_mask", face.writeMask...);
  visit("fail", face.onStencilFail...);
  visit("depth_fail", face.onDepthFail...);
  visit("pass", face.onPass...);
};

constexpr auto kBlendFields = [](auto visit, auto&... function) {
  visit("equation", function.equation...);
  visit("source", function.source...);
  visit("target", function.target...);
};

constexpr auto kClearFields = [](auto visit, auto&... clear) {
  visit("color", clear.colour...);
  visit("depth", clear.depth...);
  visit("stencil", clear.stencil...);
  visit("scissor", clear.scissor...);
  visit("color_mask", clear.colourMask...);
  visit("stencil_mask", clear.stencilMask...);
};

template <class Fields, class Struct>
void readFields(Fields fields, const JsonNode& node, Struct& into) {
  fields(
      [&](const char* key, auto& field) {
        if (const auto member = node.find(key)) read(*member, field);
      },
      into);
}

// Those that differ from `defaults`.
template <class Fields, class Struct>
Json fieldsJson(Fields fields, const Struct& value, const Struct& defaults = {}) {
  Json json = Json::object();
  fields(
      [&](const char* key, const auto& field, const auto& usual) {
        if (field != usual) json[key] = jsonOf(field);
      },
      value, defaults);
  return json;
}

BlendState blendAt(const JsonNode& node) {
  if (node.isString()) return parseAt(node, parseBlend);
  node.allowKeys({"enabled", "equation", "source", "target", "alpha", "mask"});
  BlendState blend{.enabled = !node.find("enabled") || node.at("enabled").boolean()};
  readFields(kBlendFields, node, blend.colour);
  blend.alpha = blend.colour;
  if (const auto alpha = node.find("alpha")) {
    alpha->allowKeys({"equation", "source", "target"});
    readFields(kBlendFields, *alpha, blend.alpha);
  }
  if (const auto mask = node.find("mask")) read(*mask, blend.mask);
  return blend;
}

Json blendJson(const BlendState& blend) {
  if (const std::optional<std::string_view> name = nameOfBlend(blend)) return std::string(*name);
  Json json = fieldsJson(kBlendFields, blend.colour);
  if (!blend.enabled) json["enabled"] = false;
  if (blend.alpha != blend.colour) json["alpha"] = fieldsJson(kBlendFields, blend.alpha, blend.colour);
  if (blend.mask != BlendState{}.mask) json["mask"] = jsonOf(blend.mask);
  return json;
}

StencilState stencilAt(const JsonNode& node) {
  node.allowKeys({"test", "reference", "read_mask", "write_mask", "fail", "depth_fail", "pass", "back"});
  StencilState stencil{.test = true};
  readFields(kStencilFields, node, stencil.front);
  stencil.back = stencil.front;
  if (const auto back = node.find("back")) {
    back->allowKeys({"test", "reference", "read_mask", "write_mask", "fail", "depth_fail", "pass"});
    readFields(kStencilFields, *back, stencil.back);
  }
  return stencil;
}

void readState(const JsonNode& draw, DrawState& state) {
  readFields(kStateFields, draw, state);
  if (const auto test = draw.find("depth_test")) {
    parseAt(*test, [&](const std::string& text) { setDepthTest(state.depth, text); });
  }
  if (const auto offset = draw.find("polygon_offset")) {
    const auto [factor, units] = numbersAt<2>(*offset);
    state.depth.offsetFactor = static_cast<float>(factor);
    state.depth.offsetUnits = static_cast<float>(units);
  }
  if (const auto stencil = draw.find("stencil")) state.stencil = stencilAt(*stencil);
  if (const auto blend = draw.find("blend")) state.blend = blendAt(*blend);
  if (const auto blends = draw.find("blend_at")) {
    for (const JsonNode& blend : blends->members()) {
      const std::optional<std::int64_t> location = readWholeNumber(blend.key(), 0, kColourTargets - 1);
      if (!location) blend.fail(fmt::format("a key of 'blend_at' must be a location from 0 to {}", kColourTargets - 1));
      state.blendAt[static_cast<std::size_t>(*location)] = blendAt(blend);
    }
  }
}

void writeState(const DrawState& state, Json& draw) {
  const DrawState usual = DrawInputs{}.state;
  if (nameOfDepthTest(state.depth) != nameOfDepthTest(usual.depth))
    draw["depth_test"] = std::string(nameOfDepthTest(state.depth));
  draw.update(fieldsJson(kStateFields, state, usual));
  const std::array offset{state.depth.offsetFactor, state.depth.offsetUnits};
  if (offset != std::array<float, 2>{}) draw["polygon_offset"] = jsonOf(offset);
  if (state.stencil.test) {
    Json& stencil = draw["stencil"] = fieldsJson(kStencilFields, state.stencil.front);
    if (state.stencil.back != state.stencil.front)
      stencil["back"] = fieldsJson(kStencilFields, state.stencil.back, state.stencil.front);
  }
  if (state.blend != usual.blend) draw["blend"] = blendJson(state.blend);
  for (std::size_t location = 0; location < kColourTargets; ++location) {
    if (state.blendAt[location]) draw["blend_at"][std::to_string(location)] = blendJson(*state.blendAt[location]);
  }
}

std::string feedAt(const JsonNode& node) {
  if (node.isString()) return textOf(parseAt(node, parseAttributeFeed));
  AttributeFeed feed;
  appendNumbers(node, feed.numbers);
  if (feed.numbers.empty()) node.failToBe("a part of the mesh, such as \"normal\", or numbers");
  return textOf(feed);
}

std::string targetNameAt(const JsonNode& node) { return node.value().is_null() ? "" : node.string(); }

}  // namespace

DrawInputs readDrawInputs(const JsonNode& draw, bool hasVertexStage) {
  for (const std::string_view key : kKeysOfMeshes) {
    const auto node = hasVertexStage ? std::nullopt : draw.find(key);
    if (node) node->fail(fmt::format(R"('{}' needs a "mesh" or a "vertex"; the mesh "quad" covers the target)", key));
  }
  DrawInputs inputs;
  if (const auto attributes = draw.find("attributes")) {
    for (const JsonNode& attribute : attributes->members()) inputs.attributes[attribute.key()] = feedAt(attribute);
  }
  if (const auto count = draw.find("instances"))
    inputs.instances = static_cast<std::uint32_t>(count->integer(0, limits::kDrawInstances));
  if (const auto count = draw.find("vertices"))
    inputs.vertices = static_cast<std::uint32_t>(count->integer(0, limits::kDrawVertices));
  if (const auto topology = draw.find("topology")) inputs.topology = parseAt(*topology, parseTopology);
  if (const auto targets = draw.find("color_targets")) {
    inputs.colourTargets.emplace();
    for (const JsonNode& name : oneOrMany(*targets)) inputs.colourTargets->push_back(targetNameAt(name));
  }
  if (const auto target = draw.find("depth_target")) inputs.depthTarget = target->string();
  if (const auto clear = draw.find("clear"); clear && clear->isObject()) {
    clear->allowKeys({"color", "depth", "stencil", "scissor", "color_mask", "stencil_mask"});
    readFields(kClearFields, *clear, inputs.clear);
  } else if (clear) {
    read(*clear, inputs.clear.colour);
  }
  readState(draw, inputs.state);
  return inputs;
}

void writeDrawInputs(const DrawInputs& inputs, bool hasVertexStage, Json& draw) {
  if (inputs.colourTargets) draw["color_targets"] = *inputs.colourTargets;
  if (hasVertexStage && inputs.depthTarget) draw["depth_target"] = *inputs.depthTarget;
  if (const Json clear = fieldsJson(kClearFields, inputs.clear); !clear.empty()) {
    draw["clear"] = clear.size() == 1 && inputs.clear.colour ? jsonOf(inputs.clear.colour) : clear;
  }
  if (!hasVertexStage) return;
  for (const auto& [name, feed] : inputs.attributes) draw["attributes"][name] = feed;
  if (inputs.instances != 1) draw["instances"] = inputs.instances;
  if (inputs.vertices) draw["vertices"] = *inputs.vertices;
  if (inputs.topology) draw["topology"] = std::string(nameOf(*inputs.topology));
  writeState(inputs.state, draw);
}

PassKind usualKindOf(const DrawInputs& inputs) {
  const bool onScreen = !inputs.colourTargets || std::ranges::count(*inputs.colourTargets, kScreenTarget) > 0;
  return onScreen ? PassKind::Image : PassKind::Buffer;
}

SceneTarget readTarget(const JsonNode& node) {
  SceneTarget target;
  const std::optional<JsonNode> format = node.isObject() ? node.find("format") : node;
  if (format) parseAt(*format, [&](const std::string& text) { setFormat(target, text); });
  if (!node.isObject()) return target;
  node.allowKeys({"format", "size", "persistent"});
  if (const auto size = node.find("size")) target.size = sizeAt(*size);
  if (const auto persistent = node.find("persistent")) target.persistent = persistent->boolean();
  return target;
}

Json targetJson(const SceneTarget& target) {
  Json json{{"format", nameOfFormat(target.colour, target.depth)}};
  if (target.size) json["size"] = {target.size->width, target.size->height};
  if (target.persistent) json["persistent"] = true;
  return json;
}

Camera readCamera(const JsonNode& node) {
  if (node.isString()) return parseAt(node, parseCamera);
  node.allowKeys({"yaw", "pitch", "distance", "fov", "target"});
  Camera camera;
  if (const auto yaw = node.find("yaw")) camera.yaw = yaw->number();
  if (const auto pitch = node.find("pitch")) camera.pitch = pitch->number();
  if (const auto distance = node.find("distance")) camera.distance = distance->number();
  if (const auto fov = node.find("fov")) camera.fieldOfView = fov->number();
  if (const auto target = node.find("target")) camera.target = numbersAt<3>(*target);
  try {
    checkCamera(camera);
  } catch (const InputError& error) {
    node.fail(error.what());
  }
  return camera;
}

// The matrices are worked out in double precision, so these must come back exactly.
Json cameraJson(const Camera& camera) {
  Json json{{"yaw", camera.yaw}, {"pitch", camera.pitch}, {"distance", camera.distance}, {"fov", camera.fieldOfView}};
  if (camera.target != Camera{}.target) json["target"] = camera.target;
  return json;
}

}  // namespace fragstep::scene_json
