#include "interpreter/scene/compile/vertex_beside.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "core/support/typed_text.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"

namespace fragstep {
namespace {

// What stands for the fragment stage in a file's name, and then for the vertex stage. Longer words come first.
constexpr auto kStageWords = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"fragment", "vertex"},
    {"pixel", "vertex"},
    {"glslf", "glslv"},
    {"frag", "vert"},
    {"frag", "vertex"},
    {"fsh", "vsh"},
    {"fs", "vs"},
    {"ps", "vs"},
    {"fp", "vp"},
    {"f", "v"},
});

// Whether a word begins or ends at `at`, as in "sky_frag", "sky.frag" or "skyFrag".
bool isWordBoundary(std::string_view name, std::size_t at) {
  if (at == 0 || at == name.size()) return true;
  const auto before = static_cast<unsigned char>(name[at - 1]);
  const auto after = static_cast<unsigned char>(name[at]);
  return std::isalpha(before) == 0 || std::isalpha(after) == 0 ||
         (std::islower(before) != 0 && std::isupper(after) != 0);
}

// In lower case, the likeliest first.
std::vector<std::string> pairedNames(const std::string& name, bool wantsVertex) {
  const std::string lower = lowerCase(name);
  std::vector<std::string> names;
  std::string everyWord = lower;
  for (std::size_t at = name.size(); at-- > 0;) {
    for (auto [own, other] : kStageWords) {
      if (!wantsVertex) std::swap(own, other);
      if (!std::string_view(lower).substr(at).starts_with(own)) continue;
      if (!isWordBoundary(name, at) || !isWordBoundary(name, at + own.size())) continue;
      names.push_back(std::string(lower).replace(at, own.size(), other));
      // As for fragment.frag and vertex.vert.
      if (everyWord.compare(at, own.size(), own) == 0) names.push_back(everyWord.replace(at, own.size(), other));
    }
  }
  using Extensions = std::array<std::string_view, 3>;
  for (const std::string_view extension :
       wantsVertex ? Extensions{".vert", ".vs", ".vsh"} : Extensions{".frag", ".fs", ".fsh"}) {
    names.push_back(withoutExtension(lower).append(extension));
  }
  return names;
}

std::optional<std::string> shaderBeside(const std::string& path, bool wantsVertex) {
  if (path.empty()) return std::nullopt;
  const std::string folder = folderOf(path);
  const std::string own = fileNameOf(path);
  std::error_code unreadable;
  std::vector<std::string> files = listFolder(folder.empty() ? "." : folder, unreadable);
  std::ranges::sort(files);
  for (const std::string& wanted : pairedNames(own, wantsVertex)) {
    for (const std::string& file : files) {
      if (file != own && sameIgnoringCase(file, wanted) && isRegularFile(joinPath(folder, file)))
        return joinPath(folder, file);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> vertexShaderBeside(const std::string& fragmentPath) {
  return shaderBeside(fragmentPath, true);
}
std::optional<std::string> fragmentShaderBeside(const std::string& vertexPath) {
  return shaderBeside(vertexPath, false);
}

}  // namespace fragstep
