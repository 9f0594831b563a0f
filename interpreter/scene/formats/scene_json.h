#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/source/json_node.h"
#include "interpreter/scene/scene.h"

// The scene file, which docs/scenes.md specifies.
namespace fragstep {

inline constexpr std::string_view kSceneFormat = "fragstep-scene";
inline constexpr int kSceneVersion = 1;

// Opens the file named by a scene's "shader" key. That file may hold several passes.
using ShaderOpener = std::function<Scene(const std::string& path)>;

// `path` is empty for pasted text. Throws InputError.
Scene readSceneJson(const JsonNode& root, const std::string& path, const ShaderOpener& openShader);

// Paths are made relative to `folder`.
std::string writeSceneJson(const Scene& scene, const std::string& folder);

}  // namespace fragstep
