#include "interpreter/scene/hosts/host.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/support/error.h"
#include "interpreter/scene/hosts/survey.h"

namespace fragstep {
namespace {

constexpr auto kShadertoyMarks =
    std::to_array<std::string_view>({"mainImage", "iResolution", "iTime", "iGlobalTime", "iMouse", "iChannel0"});
constexpr auto kShadertoyNames = std::to_array<HostName>({
    {"iResolution", HostValue::Size, "uniform vec3 {};"},
    {"iTime", HostValue::Time, "uniform float {};"},
    {"iTimeDelta", HostValue::TimeDelta, "uniform float {};"},
    {"iFrame", HostValue::Frame, "uniform int {};"},
    {"iFrameRate", HostValue::FrameRate, "uniform float {};"},
    {"iMouse", HostValue::Mouse, "uniform vec4 {};"},
    {"iDate", HostValue::Zeros, "uniform vec4 {};"},
    {"iSampleRate", HostValue::SampleRate, "uniform float {};"},
    {"iChannelTime", HostValue::ChannelTimes, "uniform float {}[4];"},
    {"iChannelResolution", HostValue::ChannelSizes, "uniform vec3 {}[4];"},
    {"iGlobalTime", HostValue::Time, "uniform float {};"},
    {"iGlobalFrame", HostValue::Frame, "uniform int {};"},
    {kFaceUniform, HostValue::CubeFace},
});

constexpr auto kFlutterMarks = std::to_array<std::string_view>({"FlutterFragCoord"});
constexpr auto kFlutterNames = std::to_array<HostName>({
    {"uSize", HostValue::Size},
    {"uResolution", HostValue::Size},
    {"u_size", HostValue::Size},
    {"uTime", HostValue::Time},
    {"uMouse", HostValue::Mouse},
});

constexpr auto kViewerMarks = std::to_array<std::string_view>({"u_resolution", "u_time", "u_mouse", "u_tex0"});
constexpr auto kViewerNames = std::to_array<HostName>({
    {"u_resolution", HostValue::Size},
    {"u_time", HostValue::Time},
    {"u_delta", HostValue::TimeDelta},
    {"u_frame", HostValue::Frame},
    {"u_mouse", HostValue::Mouse},
    {"u_date", HostValue::Zeros},
    {"u_pixelDensity", HostValue::Ones},
});

constexpr auto kThreeMarks = std::to_array<std::string_view>({"vUv", "tDiffuse"});
constexpr auto kThreeNames = std::to_array<HostName>({
    {"vUv", HostValue::None, "in vec2 {};"},
    {"viewMatrix", HostValue::Identity, "uniform mat4 {};"},
    {"cameraPosition", HostValue::Zeros, "uniform vec3 {};"},
    {"isOrthographic", HostValue::Zeros, "uniform bool {};"},
    {"pc_fragColor", HostValue::None, "out vec4 {};"},
    {"luminance", HostValue::None, "float {}(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }"},
    {"opacity", HostValue::Ones},
});

// The effects of the "postprocessing" library for three.js.
constexpr auto kEffectNames = std::to_array<HostName>({
    {"vUv", HostValue::None, "in vec2 {};"},
    {"inputBuffer", HostValue::None, "uniform sampler2D {};"},
    {"resolution", HostValue::Size, "uniform vec2 {};"},
    {"texelSize", HostValue::Texel, "uniform vec2 {};"},
    {"aspect", HostValue::Aspect, "uniform float {};"},
    {"time", HostValue::Time, "uniform float {};"},
});

constexpr auto kPixiMarks = std::to_array<std::string_view>({"vTextureCoord", "uInputSize", "filterArea"});
constexpr auto kPixiNames = std::to_array<HostName>({
    {"vTextureCoord", HostValue::None, "in vec2 {};"},
    {"uSampler", HostValue::None, "uniform sampler2D {};"},
    {"uTexture", HostValue::None, "uniform sampler2D {};"},
    {"finalColor", HostValue::None, "out vec4 {};"},
    {"uInputSize", HostValue::SizeAndTexel, "uniform vec4 {};"},
    {"uInputPixel", HostValue::SizeAndTexel, "uniform vec4 {};"},
    {"uInputClamp", HostValue::TexelCentres, "uniform vec4 {};"},
    {"uOutputFrame", HostValue::OffsetAndSize, "uniform vec4 {};"},
    {"inputSize", HostValue::SizeAndTexel},
    {"inputPixel", HostValue::SizeAndTexel},
    {"inputClamp", HostValue::TexelCentres},
    {"outputFrame", HostValue::OffsetAndSize},
    {"filterArea", HostValue::SizeAndOffset},
    {"filterClamp", HostValue::TexelCentres},
});

constexpr auto kP5Marks = std::to_array<std::string_view>({"vTexCoord", "canvasSize"});
constexpr auto kP5Names = std::to_array<HostName>({
    {"vTexCoord", HostValue::None, "in vec2 {};"},
    {"tex0", HostValue::None, "uniform sampler2D {};"},
    {"canvasSize", HostValue::Size, "uniform vec2 {};"},
    {"texelSize", HostValue::Texel, "uniform vec2 {};"},
});

constexpr auto kRaylibMarks = std::to_array<std::string_view>({"fragTexCoord", "colDiffuse"});
constexpr auto kRaylibNames = std::to_array<HostName>({{"colDiffuse", HostValue::Ones}});

constexpr auto kSandboxMarks =
    std::to_array<std::string_view>({"time", "resolution", "mouse", "surfacePosition", "backbuffer"});
constexpr auto kSandboxNames = std::to_array<HostName>({
    {"time", HostValue::Time},
    {"resolution", HostValue::Size},
    {"mouse", HostValue::UnitMouse},
    {"surfaceSize", HostValue::Aspect},
    {"backbuffer", HostValue::LastFrame},
    {"backBuffer", HostValue::LastFrame},
});

// Those with declarations are the inputs of Skia's own playground.
constexpr auto kSkiaNames = std::to_array<HostName>({
    {"iResolution", HostValue::Size, "uniform float3 {};"},
    {"iTime", HostValue::Time, "uniform float {};"},
    {"iMouse", HostValue::Mouse, "uniform float4 {};"},
    {"iImage1", HostValue::None, "uniform shader {};"},
    {"size", HostValue::Size},
    {"mouse", HostValue::Mouse},
});

constexpr auto kPlainNames = std::to_array<HostName>({{kSizeUniform, HostValue::Size}});

// Detection takes the first that fits, so the more distinctive come first.
constexpr auto kHosts = std::to_array<Host>({
    {"flutter", "Flutter", HostKind::Plain, kFlutterMarks, kFlutterNames, AlphaMode::Premultiplied, true},
    {"shadertoy", "Shadertoy", HostKind::Shadertoy, kShadertoyMarks, kShadertoyNames, AlphaMode::Ignored},
    {"three", "three.js", HostKind::Plain, kThreeMarks, kThreeNames, AlphaMode::Straight, false, true},
    {"postprocessing", "three.js postprocessing", HostKind::Effect, {}, kEffectNames, AlphaMode::Straight, false, true},
    {"pixi", "PixiJS", HostKind::Plain, kPixiMarks, kPixiNames, AlphaMode::Premultiplied},
    {"p5", "p5.js", HostKind::Plain, kP5Marks, kP5Names},
    {"raylib", "raylib", HostKind::Plain, kRaylibMarks, kRaylibNames},
    {"glslviewer", "glslViewer", HostKind::Plain, kViewerMarks, kViewerNames},
    {"sandbox", "GLSL Sandbox", HostKind::Plain, kSandboxMarks, kSandboxNames, AlphaMode::Ignored, false, true},
    {"skia", "Skia", HostKind::Sksl, {}, kSkiaNames, AlphaMode::Premultiplied, true},
    {"plain", "Plain", HostKind::Plain, {}, kPlainNames},
});

HostValue ownValueOf(const Host& host, std::string_view name) {
  const auto found = std::ranges::find(host.names, name, &HostName::name);
  return found == host.names.end() ? HostValue::None : found->value;
}

// These names mean the same everywhere; one such as `opacity` or `size` does not.
bool lendsItsNames(const Host& host) {
  return host.kind == HostKind::Shadertoy || host.name == "flutter" || host.name == "glslviewer" ||
         host.name == "sandbox" || host.name == "plain";
}

}  // namespace

std::span<const Host> allHosts() { return kHosts; }

const Host& hostNamed(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Host& host : kHosts) {
    if (host.name == name) return host;
    names.push_back(host.name);
  }
  throw InputError("", fmt::format("there is no host '{:.80}'; the hosts are: {}", name, fmt::join(names, ", ")));
}

const Host& detectHost(const Survey& survey) {
  if (!survey.function("main")) {
    const Survey::Function* image = survey.function("mainImage");
    if (image != nullptr ? image->parameters >= 3 && survey.mentions("outputColor")
                         : survey.function("mainUv") != nullptr) {
      return hostNamed("postprocessing");
    }
    if (image != nullptr || survey.macros.contains("mainImage")) return hostNamed("shadertoy");
  }
  for (const Host& host : kHosts) {
    if (host.versionless && survey.hasVersionLine) continue;
    const auto isGlobal = [&](std::string_view mark) { return survey.declaresGlobal(mark) || survey.lacks(mark); };
    if (std::ranges::any_of(host.marks, isGlobal)) return host;
  }
  return hostNamed("plain");
}

HostValue hostValueOf(const Host& host, std::string_view name) {
  HostValue value = ownValueOf(host, name);
  for (const Host& other : kHosts) {
    if (value == HostValue::None && lendsItsNames(other)) value = ownValueOf(other, name);
  }
  return value;
}

}  // namespace fragstep
