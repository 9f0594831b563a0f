#pragma once

#include <optional>
#include <string>
#include <string_view>

// three.js keeps what `#include <name>` means as GLSL inside JavaScript files, which the user has installed.
namespace fragstep {

// The file of the chunk in the nearest node_modules/three, in `folder` or above. The file need not exist.
// Nothing if there is no such package, or if no chunk could have that name.
std::optional<std::string> pathOfThreeChunk(std::string_view name, const std::string& folder);

// Blanks all but the file's template string, so that lines and columns stay. Throws InputError.
void keepChunkText(std::string& javaScript);

// Throws an InputError that says what to install, if `name` is spelt as three.js spells its chunks.
void explainMissingChunk(std::string_view name, const std::optional<std::string>& path);

}  // namespace fragstep
