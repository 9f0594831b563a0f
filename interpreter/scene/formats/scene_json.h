#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/source/json_node.h"
#include "interpreter/scene/scene.h"

// The scene file, which docs/scenes.md specifies.
namespace fragstep {

inline constexpr std::string_view kSceneFormat = "fragstep-scene";
inline constexpr int kSceneVersion = 2;

// Opens what a scene's "shader" key gives, which may hold several passes.
using ShaderOpener = std::function<Scene(const SceneSource& source)>;

// `path` is empty for pasted text. Throws InputError.
Scene readSceneJson(const JsonNode& root, const std::string& path, const ShaderOpener& openShader);

// The keys of a texture's object that say how it is read, which the window's stored files share.
void readTextureOptions(const JsonNode& node, TextureInput& input);  // Throws InputError.
void writeTextureOptions(const TextureInput& input, Json& json);

// Paths are made relative to `folder`.
std::string writeSceneJson(const Scene& scene, const std::string& folder);

}  // namespace fragstep
