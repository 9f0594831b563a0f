#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/pipeline/draw_state.h"

namespace fragstep {

// Flat values by "a", "a[1]", "s.f" or a block's member; matrices by column (HLSL's by row), bools 0 or 1.
using UniformValues = std::map<std::string, std::vector<double>>;

// The picture's own targets.
inline constexpr std::string_view kScreenTarget = "screen";
inline constexpr std::string_view kScreenDepthTarget = "depth";

// A picture that draws render into, and that later draws may sample.
struct SceneTarget {
  ColourFormat colour;
  std::optional<DepthFormat> depth;  // If set, the target holds depths, and a stencil beside them, and no colours.
  std::optional<Size> size;          // The scene's size if absent.
  bool persistent = false;           // Keeps its contents from frame to frame, and does not start each one blank.

  bool operator==(const SceneTarget&) const = default;
};

// What a draw is given besides its code. A draw that covers its target uses only the uniforms, `colourTargets` and
// `clear`.
struct DrawInputs {
  std::string mesh;  // A built-in shape or a path. Empty for one that suits the vertex shader.
  // By the attribute's name: "position", "normal" and the like, or numbers. Any other is fed as its name suggests.
  std::map<std::string, std::string> attributes;
  std::optional<Topology> topology;       // The mesh's own if absent.
  std::optional<std::uint32_t> vertices;  // How many of the mesh's indices are drawn, or with no mesh of the vertices.
  std::uint32_t instances = 1;
  DrawState state{.depth = {.test = true}};

  UniformValues uniforms;             // Laid over the scene's.
  std::set<std::string> rgbUniforms;  // As in SceneInputs.

  // By output location; an empty name is no target. If absent, an Image draws on the screen, and any other pass on a
  // target that is named after the pass.
  std::optional<std::vector<std::string>> colourTargets;
  std::optional<std::string> depthTarget;  // Empty for none. If absent, the one that goes with the first colour target.
  Clear clear;                             // Done before the draw.

  bool operator==(const DrawInputs&) const = default;
};

}  // namespace fragstep
