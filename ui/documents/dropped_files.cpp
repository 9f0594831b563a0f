#include "ui/documents/dropped_files.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <system_error>

#include "core/frontends/front_ends.h"
#include "core/source/encoding.h"
#include "core/support/limits.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/meshes/mesh.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/shader_files.h"

namespace fragstep {
namespace {

// With more, reading them all would hold the window up, and the user must choose anyway.
constexpr std::size_t kMostDroppedShaders = 200;

std::string startOfText(const std::string& path) { return decodeText(readFileStart(path, limits::kMebibyte)).text; }

// As in "lib/noise.glsl" or <noise.glsl>, but not in a comment's prose.
bool namesFile(std::string_view text, const std::string& name) {
  return std::ranges::any_of(std::string_view("\"/<\\'"),
                             [&](char before) { return text.find(before + name) != std::string_view::npos; });
}

bool holdsFrame(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (extension != ".json" && extension != ".capture") return false;
  const FileKind kind = kindOfFile(path);
  return kind == FileKind::Capture || kind == FileKind::Trace;
}

struct DroppedFiles {
  std::vector<std::string> shaders;  // With scenes, captures and traces.
  std::vector<std::string> inputs;   // Meshes, then pictures.

  void add(const std::string& path, bool isShader) {
    if (!isRegularFile(path)) return;
    if (hasMeshExtension(path)) {
      inputs.insert(inputs.begin(), path);
    } else if (isPictureFile(path)) {
      inputs.push_back(path);
    } else if (isShader || holdsFrame(path)) {
      shaders.push_back(path);
    }
  }

  void addFolder(const std::string& folder) {
    for (const std::string& path : shaderFilesUnder(folder, {})) shaders.push_back(path);
    std::error_code ignored;
    const std::vector<std::string> names = listFolder(folder, ignored);
    for (const std::string& name : std::set(names.begin(), names.end())) {
      if (const std::string path = appendPath(folder, name); !hasShaderName(path)) add(path, false);
    }
  }
};

}  // namespace

DropPlan planDrop(const std::vector<std::string>& paths) {
  if (paths.empty() || (paths.size() == 1 && !isFolder(paths.front()))) return {paths};
  DroppedFiles dropped;
  for (const std::string& path : paths)
    isFolder(path) ? dropped.addFolder(path) : dropped.add(path, hasShaderName(path));
  const std::string folder = paths.size() == 1 ? paths.front() : folderOf(paths.front());
  if (dropped.shaders.size() > kMostDroppedShaders) return {.folderToChooseIn = folder};

  std::set<std::string> named;
  for (const std::string& shader : dropped.shaders) {
    const std::string text = startOfText(shader);
    for (const std::vector<std::string>* others : {&dropped.shaders, &dropped.inputs}) {
      for (const std::string& other : *others) {
        if (other != shader && namesFile(text, fileNameOf(other))) named.insert(other);
      }
    }
  }
  std::vector<std::string> files;
  std::vector<std::string> vertexShaders;
  for (const std::string& shader : dropped.shaders) {
    if (named.contains(shader)) continue;
    const bool isVertex = kindOfFile(shader) == FileKind::Shader && looksLikeVertexShader(shader, startOfText(shader));
    (isVertex ? vertexShaders : files).push_back(shader);
  }
  if (files.size() > 1 || (files.empty() && vertexShaders.size() > 1)) return {.folderToChooseIn = folder};
  if (!files.empty() && kindOfFile(files.front()) != FileKind::Shader) return {files};
  if (vertexShaders.size() == 1) files.push_back(vertexShaders.front());
  for (const std::string& input : dropped.inputs) {
    if (!named.contains(input)) files.push_back(input);
  }
  if (files.empty()) return {.folderToChooseIn = folder};
  return {files};
}

}  // namespace fragstep
