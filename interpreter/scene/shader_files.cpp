#include "interpreter/scene/shader_files.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <system_error>

#include "core/frontends/front_ends.h"
#include "core/support/error.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/embedded/program_language.h"

namespace fragstep {
namespace {

// Beside those of the languages and of programs. Each is followed by a space.
constexpr std::string_view kMoreShaderExtensions =
    ".fragment .vertex .glslf .glslv .fp .vp .ps .psh .fx .slangp .glslp .hook .shader .gdshader .comp .compute .geom "
    ".tesc .tese .metal .usf ";

bool fitsPattern(std::string_view text, std::string_view pattern) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return text == pattern;
  if (!text.starts_with(pattern.substr(0, star))) return false;
  text.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  for (std::size_t next = pattern.find('*'); next != std::string_view::npos; next = pattern.find('*')) {
    const std::size_t found = text.find(pattern.substr(0, next));
    if (found == std::string_view::npos) return false;
    text.remove_prefix(found + next);
    pattern.remove_prefix(next + 1);
  }
  return text.ends_with(pattern);
}

bool isSceneJson(const std::string& path) {
  if (path.ends_with(".scene.json")) return true;
  const std::string start = readFileStart(path, 4096);
  return start.find("\"fragstep-scene\"") != std::string::npos || start.find("\"renderpass\"") != std::string::npos;
}

}  // namespace

bool hasShaderName(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (extension.empty() || !isRegularFile(path)) return false;
  if (extension == ".json") return isSceneJson(path);
  return languageOfExtension(path) || programLanguageOfExtension(path) ||
         kMoreShaderExtensions.find(extension + " ") != std::string_view::npos;
}

bool isExcluded(const std::string& path, std::span<const std::string> exclusions) {
  return std::ranges::any_of(exclusions, [&](std::string_view pattern) {
    if (pattern.starts_with("./")) pattern.remove_prefix(2);
    if (pattern.ends_with('/')) pattern.remove_suffix(1);
    return fitsPattern(path, pattern) || fitsPattern(path, "*/" + std::string(pattern));
  });
}

std::vector<std::string> shaderFilesUnder(const std::string& folder, std::span<const std::string> exclusions) {
  std::vector<std::string> files;
  std::vector<std::string> waiting{folder};
  std::set<std::string> seen;  // A symbolic link may lead back.
  while (!waiting.empty()) {
    const std::string current = waiting.back();
    waiting.pop_back();
    if (!seen.insert(canonicalPath(current)).second) continue;
    std::error_code error;
    std::vector<std::string> names = listFolder(current, error);
    if (error) throw InputError(current, "cannot list the folder: " + error.message());
    std::ranges::sort(names, std::ranges::greater{});
    for (const std::string& name : names) {
      const std::string path = current == "." ? name : appendPath(current, name);
      if (name.starts_with('.') || name == "node_modules" || isExcluded(path, exclusions)) continue;
      if (isFolder(path)) {
        waiting.push_back(path);
      } else if (hasShaderName(path)) {
        files.push_back(path);
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace fragstep
