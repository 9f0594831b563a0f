#include "interpreter/scene/hosts/three_chunks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/support/error.h"
#include "core/system/folders.h"
#include "core/system/paths.h"

namespace fragstep {

std::optional<std::string> pathOfThreeChunk(std::string_view name, const std::string& folder) {
  const auto fitsName = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  if (name.empty() || !std::ranges::all_of(name, fitsName)) return std::nullopt;
  std::string below;
  for (std::string above = normalPath(absolutePath(folder.empty() ? "." : folder)); above != below;
       above = folderOf(above)) {
    const std::string chunks = appendPath(above, "node_modules/three/src/renderers/shaders/ShaderChunk");
    if (isFolder(chunks)) {
      const std::string path = appendPath(chunks, fmt::format("{}.glsl.js", name));
      return isAbsolutePath(folder) ? path : relativePath(workingFolder(), path);
    }
    below = above;
  }
  return std::nullopt;
}

void keepChunkText(std::string& javaScript) {
  const std::size_t open = javaScript.find('`', javaScript.find("export default"));
  const std::size_t close = javaScript.rfind('`');
  if (open == std::string::npos || close == open) throw InputError("", "the chunk's file exports no template string");
  javaScript.resize(close);
  std::replace_if(
      javaScript.begin(), javaScript.begin() + static_cast<std::ptrdiff_t>(open) + 1,
      [](char letter) { return letter != '\n'; }, ' ');
}

void explainMissingChunk(std::string_view name, const std::optional<std::string>& path) {
  if (!name.ends_with("_vertex") && !name.ends_with("_fragment") && name.find("_pars") == std::string_view::npos &&
      name != "bsdfs")
    return;
  if (name.find_first_of("./") != std::string_view::npos) return;
  if (path) throw InputError("", fmt::format("this version of three.js has no such chunk in {}", folderOf(*path)));
  throw InputError("",
                   "it is a chunk of three.js, and there is no node_modules/three in the shader's folder or above; "
                   "'npm install three' puts it there");
}

}  // namespace fragstep
