#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "interpreter/scene/scene.h"

// The words for a draw's settings, which the command line, scene files and the window share. Every parser throws
// InputError for bad text.
namespace fragstep {

// Each list of names is in the order of its enum.
inline constexpr auto kTopologyNames = std::to_array<std::string_view>(
    {"points", "lines", "line-strip", "line-loop", "triangles", "triangle-strip", "triangle-fan"});
inline constexpr auto kComparisonNames =
    std::to_array<std::string_view>({"never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always"});
inline constexpr auto kCullNames = std::to_array<std::string_view>({"none", "back", "front", "both"});
inline constexpr auto kBlendNames = std::to_array<std::string_view>({"off", "alpha", "premultiplied", "add"});

PassKind parsePassKind(std::string_view text);
Topology parseTopology(std::string_view text);
Comparison parseComparison(std::string_view text);
Cull parseCull(std::string_view text);
BlendState parseBlend(std::string_view text);                 // One of kBlendNames.
void setDepthTest(DepthState& depth, std::string_view text);  // A comparison, or "off".
Colour parseColour(std::string_view text);                    // "R,G,B[,A]", or any form of parseValues.
void setFormat(SceneTarget& target, std::string_view text);   // Such as "rgba8", "r32ui" or "depth24".
Camera parseCamera(std::string_view text);                    // "YAW,PITCH[,DISTANCE[,FOV]]"
void checkCamera(const Camera& camera);

std::string_view nameOf(PassKind kind);
std::string_view nameOf(Topology topology);
std::string_view nameOf(Comparison comparison);
std::string_view nameOf(Cull cull);
std::optional<std::string_view> nameOfBlend(const BlendState& blend);  // Nothing for a state that has no name.
std::string_view nameOfDepthTest(const DepthState& depth);
std::string nameOfFormat(ColourFormat colour, std::optional<DepthFormat> depth);

// These give the pass a vertex stage if it has none. An empty `path` asks for a made vertex shader.
void setVertexShader(Scene& scene, std::size_t pass, const std::string& path);
void setMesh(Scene& scene, std::size_t pass, const std::string& nameOrPath);
void setAttribute(Scene& scene, std::size_t pass, std::string_view text);  // "NAME=PART" or "NAME=NUMBERS"

// Shows that target. It must be one that the view's pass draws on, if the view names a pass.
void setViewedTarget(Scene& scene, const std::string& name);

}  // namespace fragstep
