#include <array>
#include <cstddef>

#include "core/frontends/common/survey.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/hosts/rows/love_host.h"
#include "interpreter/scene/hosts/rows/rows.h"

namespace fragstep {
namespace {

// Whether the text has "TYPE NAME(".
bool spellsFunction(std::string_view text, std::string_view type, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::string_view before = trimmed(text.substr(0, at));
    if (before.ends_with(type) && trimmed(text.substr(at + name.size())).starts_with('(')) return true;
  }
  return false;
}

bool isLove(std::string_view text, const Survey& survey) {
  if (hasAnotherEntry(survey)) return false;
  if (const Survey::Function* effect = survey.function("effect")) {
    if (effect->returnType == "vec4") return effect->parameters == 4;
    return effect->returnType == "void" && survey.lacksAny({"love_PixelColor", "love_Canvases"});
  }
  if (const Survey::Function* position = survey.function("position"))
    return position->returnType == "vec4" && position->parameters == 2 && survey.mentions("mat4");
  const auto holds = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  return (holds("PIXEL") && hasLovePixelCode(text)) || (holds("VERTEX") && hasLoveVertexCode(text));
}

constexpr auto kLoveMacros = std::to_array<HostMacro>({
    {"number", "float"},
    {"extern", "uniform"},
    {"Image", "sampler2D"},
    {"ArrayImage", "sampler2DArray"},
    {"CubeImage", "samplerCube"},
    {"VolumeImage", "sampler3D"},
    {"DepthImage", "sampler2DShadow"},
    {"DepthArrayImage", "sampler2DArrayShadow"},
    {"DepthCubeImage", "samplerCubeShadow"},
    {"LOVE_HIGHP_OR_MEDIUMP", "highp"},
});
// On a desktop, LÖVE compiles both of its languages as GLSL 3.30.
constexpr HostDialect kLoveDialect{
    .version = {330, false}, .macros = kLoveMacros, .binding = true, .vertexMacro = "VERTEX", .fragmentMacro = "PIXEL"};
constexpr auto kLoveEntries = std::to_array<HostEntry>({
    {"effect", "love_main.glsl"},
    {.function = "position", .mainFile = "love_vertex_main.glsl", .stage = ir::Stage::Vertex},
});
constexpr auto kLovePreludes = std::to_array<std::string_view>({"webgl1_names.glsl", "love.glsl", "love_pixel.glsl"});
constexpr auto kLoveVertexPreludes =
    std::to_array<std::string_view>({"webgl1_names.glsl", "love.glsl", "love_vertex.glsl"});
constexpr auto kLoveUniforms = std::to_array<HostUniform>({
    {.name = "MainTex", .value = HostValue::Filtered, .picture = DefaultPicture::First},
    {"love_ScreenSize", HostValue::Size},
    {"ViewSpaceFromLocal", HostValue::Identity},
    {"ViewNormalFromLocal", HostValue::Identity},
    {"ClipSpaceFromView", HostValue::PixelsToClip},
    {"ClipSpaceFromLocal", HostValue::PixelsToClip},
});

constexpr std::array kLoveHosts{Host{.name = "love",
                                     .title = "LÖVE",
                                     .isToldBy = isLove,
                                     .entries = kLoveEntries,
                                     .dialect = &kLoveDialect,
                                     .preludes = kLovePreludes,
                                     .vertexPreludes = kLoveVertexPreludes,
                                     .uniforms = kLoveUniforms,
                                     .wrap = Wrap::Clamp,
                                     .origin = ir::Origin::TopLeft}};

}  // namespace

bool hasLovePixelCode(std::string_view text) {
  return spellsFunction(text, "vec4", "effect") || spellsFunction(text, "void", "effect");
}

bool hasLoveVertexCode(std::string_view text) { return spellsFunction(text, "vec4", "position"); }

std::span<const Host> loveHosts() { return kLoveHosts; }

}  // namespace fragstep
