#include "interpreter/scene/hosts/host_files.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

namespace fragstep {
namespace {

struct HostFile {
  std::string_view path;
  std::string_view text;
};

constexpr std::array kHostFiles{
#include "host_file_list.inc"
};

struct HostInclude {
  std::string_view name;
  std::string_view path;  // Empty for a chunk that does nothing in a pass to a linear target with its feature off.
};

constexpr auto kHostIncludes = std::to_array<HostInclude>({
    {"flutter/runtime_effect.glsl", "include/flutter_runtime_effect.glsl"},
    {"common", "include/three_common.glsl"},
    {"packing", "include/three_packing.glsl"},
    {"tonemapping_fragment"},
    {"colorspace_fragment"},
    {"encodings_fragment"},
    {"dithering_pars_fragment"},
    {"dithering_fragment"},
    {"fog_pars_fragment"},
    {"fog_fragment"},
    {"logdepthbuf_pars_fragment"},
    {"logdepthbuf_fragment"},
    {"clipping_planes_pars_fragment"},
    {"clipping_planes_fragment"},
    {"fog_pars_vertex"},
    {"fog_vertex"},
    {"logdepthbuf_pars_vertex"},
    {"logdepthbuf_vertex"},
    {"clipping_planes_pars_vertex"},
    {"clipping_planes_vertex"},
});

}  // namespace

std::optional<std::string_view> findHostFile(std::string_view path) {
  const auto file = std::ranges::find(kHostFiles, path, &HostFile::path);
  return file == kHostFiles.end() ? std::nullopt : std::optional(file->text);
}

std::string hostFileText(std::string_view path) {
  const std::optional<std::string_view> whole = findHostFile(path);
  if (!whole) throw std::logic_error("assets/hosts has no file " + std::string(path));
  std::istringstream lines{std::string(*whole)};
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t start = line.find_first_not_of(' ');
    if (start != std::string::npos && line.compare(start, 2, "//") != 0) text += line + '\n';
  }
  return text;
}

std::optional<SourceFile> findHostInclude(std::string_view name) {
  const auto include = std::ranges::find(kHostIncludes, name, &HostInclude::name);
  if (include == kHostIncludes.end()) return std::nullopt;
  return SourceFile{.name = "<" + std::string(name) + ">",
                    .text = include->path.empty() ? "" : hostFileText(include->path),
                    .hidden = true};
}

}  // namespace fragstep
