#include "interpreter/scene/draw_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "core/support/error.h"
#include "core/system/read_file.h"
#include "interpreter/scene/meshes/attribute_feed.h"
#include "interpreter/scene/named_choice.h"
#include "interpreter/scene/settings.h"
#include "interpreter/scene/target_plan.h"

namespace fragstep {
namespace {

constexpr BlendFunction kBlendOver{BlendEquation::Add, BlendFactor::One, BlendFactor::OneMinusSourceAlpha};
constexpr BlendFunction kBlendSum{BlendEquation::Add, BlendFactor::One, BlendFactor::One};
constexpr std::array<BlendState, kBlendNames.size()> kNamedBlends{{
    {},
    {true, {BlendEquation::Add, BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha}, kBlendOver},
    {true, kBlendOver, kBlendOver},
    {true, kBlendSum, kBlendSum},
}};

constexpr auto kPassKindNames = std::to_array<std::string_view>({"image", "buffer", "cubemap"});
constexpr auto kDepthFormatNames = std::to_array<std::string_view>({"depth16", "depth24", "depth32f"});

struct NamedFormat {
  std::string name;
  ColourFormat format;
};

// OpenGL's names, in lower case.
std::vector<NamedFormat> colourFormats() {
  using enum Encoding;
  std::vector<NamedFormat> formats{
      {"srgb8-alpha8", {Srgb8, 4}},     {"srgb8", {Srgb8, 3}},
      {"rgb565", {Unorm565, 3}},        {"rgba4", {Unorm4, 4}},
      {"rgb5-a1", {Unorm5551, 4}},      {"rgb10-a2", {Unorm1010102, 4}},
      {"rgb10-a2ui", {Uint1010102, 4}}, {"r11f-g11f-b10f", {Float111110, 3}},
  };
  constexpr auto kSuffixes = std::to_array<std::pair<std::string_view, Encoding>>({
      {"8", Unorm8},
      {"8-snorm", Snorm8},
      {"16", Unorm16},
      {"16f", Float16},
      {"32f", Float32},
      {"8i", Int8},
      {"16i", Int16},
      {"32i", Int32},
      {"8ui", Uint8},
      {"16ui", Uint16},
      {"32ui", Uint32},
  });
  for (const auto& [suffix, encoding] : kSuffixes) {
    for (int channels = 1; channels <= 4; ++channels) {
      formats.push_back({std::string("rgba", static_cast<std::size_t>(channels)).append(suffix), {encoding, channels}});
    }
  }
  return formats;
}

VertexCode& vertexCodeOf(Scene& scene, std::size_t pass) {
  std::optional<VertexCode>& vertex = scene.code.passes.at(pass).vertex;
  if (!vertex) vertex = VertexCode{};
  return *vertex;
}

}  // namespace

PassKind parsePassKind(std::string_view text) { return parseChoice<PassKind>(text, kPassKindNames); }
Topology parseTopology(std::string_view text) { return parseChoice<Topology>(text, kTopologyNames); }
Comparison parseComparison(std::string_view text) { return parseChoice<Comparison>(text, kComparisonNames); }
Cull parseCull(std::string_view text) { return parseChoice<Cull>(text, kCullNames); }
BlendState parseBlend(std::string_view text) { return kNamedBlends[parseChoice<std::size_t>(text, kBlendNames)]; }

void setDepthTest(DepthState& depth, std::string_view text) {
  std::vector<std::string_view> names(kComparisonNames.begin(), kComparisonNames.end());
  names.emplace_back("off");
  const auto index = parseChoice<std::size_t>(text, names);
  depth.test = index < kComparisonNames.size();
  depth.function = depth.test ? static_cast<Comparison>(index) : DepthState{}.function;
}

Colour parseColour(std::string_view text) {
  const std::vector<double> numbers = parseNumbers(text);
  if (numbers.size() != 3 && numbers.size() != 4) failToParse(text, "R,G,B,A");
  Colour colour{0, 0, 0, 1};
  std::ranges::transform(numbers, colour.begin(), [](double number) { return static_cast<float>(number); });
  return colour;
}

void setFormat(SceneTarget& target, std::string_view text) {
  std::string name = lowerCase(trimmed(text));
  std::ranges::replace(name, '_', '-');
  if (name.starts_with("depth")) {
    target.depth = parseChoice<DepthFormat>(name, kDepthFormatNames);
    return;
  }
  const std::vector<NamedFormat> formats = colourFormats();
  const auto found = std::ranges::find(formats, name, &NamedFormat::name);
  if (found == formats.end())
    failToParse(text, "a format such as rgba8, srgb8-alpha8, rg16f, rgba32f, r32ui or depth24");
  target.colour = found->format;
  target.depth.reset();
}

void checkCamera(const Camera& camera) {
  const auto check = [](std::string_view what, double value, double least, double most) {
    if (value >= least && value <= most) return;
    throw InputError("", fmt::format("the camera's {} must be from {} to {}, but is {}", what, least, most, value));
  };
  check("yaw", camera.yaw, -1e6, 1e6);
  check("pitch", camera.pitch, -90, 90);
  check("distance", camera.distance, 1e-4, 1e6);
  check("field of view", camera.fieldOfView, 1, 179);
  for (const double coordinate : camera.target) check("target", coordinate, -1e9, 1e9);
}

Camera parseCamera(std::string_view text) {
  const std::vector<double> numbers = parseNumbers(text);
  if (numbers.size() < 2 || numbers.size() > 4) failToParse(text, "YAW,PITCH[,DISTANCE[,FOV]]");
  Camera camera{.yaw = numbers[0], .pitch = numbers[1]};
  if (numbers.size() > 2) camera.distance = numbers[2];
  if (numbers.size() > 3) camera.fieldOfView = numbers[3];
  checkCamera(camera);
  return camera;
}

std::string_view nameOf(PassKind kind) { return kPassKindNames.at(static_cast<std::size_t>(kind)); }
std::string_view nameOf(Topology topology) { return kTopologyNames.at(static_cast<std::size_t>(topology)); }
std::string_view nameOf(Comparison comparison) { return kComparisonNames.at(static_cast<std::size_t>(comparison)); }
std::string_view nameOf(Cull cull) { return kCullNames.at(static_cast<std::size_t>(cull)); }
std::string_view nameOfDepthTest(const DepthState& depth) { return depth.test ? nameOf(depth.function) : "off"; }

std::optional<std::string_view> nameOfBlend(const BlendState& blend) {
  const auto found = std::ranges::find(kNamedBlends, blend);
  if (found == kNamedBlends.end()) return std::nullopt;
  return kBlendNames[static_cast<std::size_t>(found - kNamedBlends.begin())];
}

std::string nameOfFormat(ColourFormat colour, std::optional<DepthFormat> depth) {
  if (depth) return std::string(kDepthFormatNames.at(static_cast<std::size_t>(*depth)));
  const std::vector<NamedFormat> formats = colourFormats();
  const auto exact = std::ranges::find(formats, colour, &NamedFormat::format);
  if (exact != formats.end()) return exact->name;
  // A packed format has just one number of channels.
  return std::ranges::find_if(formats,
                              [&](const NamedFormat& named) { return named.format.encoding == colour.encoding; })
      ->name;
}

void setVertexShader(Scene& scene, std::size_t pass, const std::string& path) {
  VertexCode& vertex = vertexCodeOf(scene, pass);
  if (path.empty()) {
    vertex = {};
  } else if (isSameFile(path, scene.code.passes[pass].source.path)) {
    vertex.source = scene.code.passes[pass].source;
  } else {
    vertex.source = {.name = path, .path = path};
  }
}

void setMesh(Scene& scene, std::size_t pass, const std::string& nameOrPath) {
  vertexCodeOf(scene, pass);
  editDrawInputs(scene, pass).mesh = nameOrPath;
}

void setAttribute(Scene& scene, std::size_t pass, std::string_view text) {
  const auto [name, feed] = splitAssignment(text, "NAME=PART or NAME=NUMBERS");
  const std::string checked = textOf(parseAttributeFeed(feed));
  editDrawInputs(scene, pass).attributes[name] = checked;
}

void setViewedTarget(Scene& scene, const std::string& name) {
  const TargetPlan plan(scene);
  const std::optional<std::size_t> target = plan.find(name);
  if (!target || plan[*target].writers.empty()) {
    std::vector<std::string_view> names;
    for (const TargetInfo& known : plan.all()) {
      if (!known.writers.empty()) names.emplace_back(known.name);
    }
    throw InputError("", fmt::format("no draw has a target '{}'; the targets are: {}", name, fmt::join(names, ", ")));
  }
  const std::optional<std::size_t> pass =
      scene.view.pass.empty() ? std::nullopt : findPass(scene.code, scene.view.pass);
  if (pass && std::ranges::count(plan[*target].writers, *pass) == 0) {
    throw InputError("", fmt::format("'{}' does not draw on the target '{}'", scene.view.pass, name));
  }
  scene.view.target = plan[*target].name;
}

}  // namespace fragstep
