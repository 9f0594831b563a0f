#include "interpreter/scene/hosts/host_includes.h"

#include <array>
#include <string>
#include <utility>

namespace fragstep {
namespace {

constexpr std::string_view kFlutterInclude = R"(#ifndef FRAGSTEP_FLUTTER
#define FRAGSTEP_FLUTTER
#if defined(GL_ES) || __VERSION__ >= 130
precision highp float;
#endif
vec2 FlutterFragCoord() { return gl_FragCoord.xy; }
#endif
)";

constexpr std::string_view kThreeCommon = R"(#define PI 3.141592653589793
#define PI2 6.283185307179586
#define PI_HALF 1.5707963267948966
#define RECIPROCAL_PI 0.3183098861837907
#define RECIPROCAL_PI2 0.15915494309189535
#define EPSILON 1e-6
#ifndef saturate
#define saturate(x) clamp(x, 0.0, 1.0)
#endif
float pow2(float x) { return x * x; }
vec3 pow2(vec3 x) { return x * x; }
float pow3(float x) { return x * x * x; }
float pow4(float x) { return pow2(pow2(x)); }
float max3(vec3 v) { return max(v.x, max(v.y, v.z)); }
float average(vec3 v) { return (v.x + v.y + v.z) / 3.0; }
float rand(vec2 p) { return fract(43758.5453 * sin(mod(dot(p, vec2(12.9898, 78.233)), PI))); }
)";

constexpr std::string_view kThreePacking = R"(vec3 packNormalToRGB(vec3 n) { return 0.5 + 0.5 * normalize(n); }
vec3 unpackRGBToNormal(vec3 c) { return c * 2.0 - 1.0; }
float viewZToOrthographicDepth(float z, float n, float f) { return (z + n) / (n - f); }
float orthographicDepthToViewZ(float d, float n, float f) { return d * (n - f) - n; }
float viewZToPerspectiveDepth(float z, float n, float f) { return f * (z + n) / (z * (f - n)); }
float perspectiveDepthToViewZ(float d, float n, float f) { return n * f / (d * (f - n) - f); }
)";

// The empty chunks do nothing in a pass that draws into a linear target with their feature off.
constexpr auto kHostIncludes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"flutter/runtime_effect.glsl", kFlutterInclude},
    {"common", kThreeCommon},
    {"packing", kThreePacking},
    {"tonemapping_fragment", ""},
    {"colorspace_fragment", ""},
    {"encodings_fragment", ""},
    {"dithering_pars_fragment", ""},
    {"dithering_fragment", ""},
    {"fog_pars_fragment", ""},
    {"fog_fragment", ""},
    {"logdepthbuf_pars_fragment", ""},
    {"logdepthbuf_fragment", ""},
    {"clipping_planes_pars_fragment", ""},
    {"clipping_planes_fragment", ""},
});

}  // namespace

std::optional<SourceFile> findHostInclude(std::string_view name) {
  for (const auto& [known, text] : kHostIncludes) {
    if (name == known)
      return SourceFile{.name = "<" + std::string(name) + ">", .text = std::string(text), .hidden = true};
  }
  return std::nullopt;
}

}  // namespace fragstep
