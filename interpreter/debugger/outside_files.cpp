#include "interpreter/debugger/outside_files.h"

#include <algorithm>
#include <set>

#include "core/system/paths.h"
#include "interpreter/scene/meshes/mesh.h"

namespace fragstep {
namespace {

std::set<std::string> expectedFolders(const Scene& scene, std::span<const std::string> includeFolders) {
  std::set<std::string> folders;
  const auto add = [&](const std::string& folder) { folders.insert(canonicalPath(folder.empty() ? "." : folder)); };
  const auto addFolderOf = [&](const std::string& path) {
    if (!path.empty()) add(folderOf(path));
  };
  std::ranges::for_each(includeFolders, add);
  addFolderOf(scene.path);
  for (const Pass& pass : scene.code.passes) {
    addFolderOf(pass.source.path);
    addFolderOf(pass.source.container);
  }
  return folders;
}

bool holdsTextOf(const Trace& trace, TraceFormat format, FileId file) {
  switch (format) {
    case TraceFormat::Json: return true;
    case TraceFormat::Skia: return !trace.sources.file(file).hidden;
    case TraceFormat::Text: break;
  }
  // The text format quotes only lines that ran.
  return std::ranges::any_of(trace.events.sites(), [&](const TraceSite& site) { return site.span.file == file; });
}

}  // namespace

std::vector<std::string> outsideFilesOf(const Trace& trace, TraceFormat format, const Scene& scene,
                                        std::span<const std::string> includeFolders) {
  const std::set<std::string> folders = expectedFolders(scene, includeFolders);
  std::set<std::string> outside;
  const auto addIfOutside = [&](const std::string& path) {
    std::string real = canonicalPath(path);
    if (real.empty()) real = normalPath(absolutePath(path));  // The file has been removed since the compile.
    if (std::ranges::none_of(folders, [&](const std::string& folder) { return liesIn(real, folder); }))
      outside.insert(real);
  };
  for (FileId id = 0; id < trace.sources.size(); ++id) {
    const std::string& path = trace.sources.file(id).path;
    if (!path.empty() && holdsTextOf(trace, format, id)) addIfOutside(path);
  }
  if (trace.onMesh && trace.invocation.draw < scene.code.passes.size()) {
    const std::string& mesh = drawInputsOf(scene, trace.invocation.draw).mesh;
    if (!mesh.empty() && !isBuiltInMesh(mesh)) addIfOutside(mesh);
  }
  return {outside.begin(), outside.end()};
}

}  // namespace fragstep
