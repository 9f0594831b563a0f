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
std::vector<std::string> pairedNames(const std::string& name) {
  const std::string lower = lowerCase(name);
  std::vector<std::string> names;
  std::string everyWord = lower;
  for (std::size_t at = name.size(); at-- > 0;) {
    for (const auto& [fragment, vertex] : kStageWords) {
      if (!std::string_view(lower).substr(at).starts_with(fragment)) continue;
      if (!isWordBoundary(name, at) || !isWordBoundary(name, at + fragment.size())) continue;
      names.push_back(std::string(lower).replace(at, fragment.size(), vertex));
      // As for fragment.frag and vertex.vert.
      if (everyWord.compare(at, fragment.size(), fragment) == 0)
        names.push_back(everyWord.replace(at, fragment.size(), vertex));
    }
  }
  for (const std::string_view extension : {".vert", ".vs", ".vsh"})
    names.push_back(withoutExtension(lower).append(extension));
  return names;
}

}  // namespace

std::optional<std::string> vertexShaderBeside(const std::string& fragmentPath) {
  if (fragmentPath.empty()) return std::nullopt;
  const std::string folder = folderOf(fragmentPath);
  const std::string own = fileNameOf(fragmentPath);
  std::error_code unreadable;
  std::vector<std::string> files = listFolder(folder.empty() ? "." : folder, unreadable);
  std::ranges::sort(files);
  for (const std::string& wanted : pairedNames(own)) {
    for (const std::string& file : files) {
      if (file != own && sameIgnoringCase(file, wanted) && isRegularFile(joinPath(folder, file)))
        return joinPath(folder, file);
    }
  }
  return std::nullopt;
}

}  // namespace fragstep
