#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "interpreter/scene/scene.h"

namespace fragstep {

enum class FileKind : std::uint8_t { Shader, Spirv, Shadertoy, Scene, Trace, Capture };

// FILE may be "sample:NAME", a built-in sample.
inline constexpr std::string_view kSamplePrefix = "sample:";

// Tells the kind from the content. A pipe, which can be read only once, counts as a shader. Throws InputError if the
// file cannot be read.
FileKind kindOfFile(const std::string& path);

// Opens any kind of file but a trace. Throws InputError; a shader's own errors wait for the compile.
// `shader` picks a shader from the export of a whole Shadertoy account, by id or name; or from a program: see
// readProgram.
Scene loadScene(const std::string& path, const std::string& shader = {});

// A shader, Shadertoy JSON or a scene that is not on disk, such as pasted text. Messages call the text `name`,
// whose extension hints at the language.
Scene sceneFromText(std::string text, const std::string& name);

// Writes the scene as versioned JSON with paths relative to `path`. Atomic; throws InputError.
void saveScene(const Scene& scene, const std::string& path);

// What a vertex shader that is opened by itself is drawn with, unless a fragment shader lies beside it.
SceneSource greyFragmentShader();

}  // namespace fragstep
