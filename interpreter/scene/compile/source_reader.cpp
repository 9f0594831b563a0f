#include "interpreter/scene/compile/source_reader.h"

#include <utility>

#include "core/source/encoding.h"
#include "core/support/limits.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/hosts/host_files.h"
#include "interpreter/scene/hosts/three_chunks.h"

namespace fragstep {

SourceReader::SourceReader(Overlay overlay, std::vector<std::string> includeFolders)
    : overlay_(std::move(overlay)), includeFolders_(std::move(includeFolders)) {}

const std::string* SourceReader::overlaid(const SceneSource& source) const {
  auto found = overlay_.find(source.name);
  if (found == overlay_.end() && !source.path.empty()) found = overlay_.find(source.path);
  return found == overlay_.end() ? nullptr : &found->second;
}

SourceFile SourceReader::read(const SceneSource& source) {
  const std::scoped_lock lock(mutex_);
  SourceFile file{.name = source.name, .path = source.path};
  for (const std::string& path : {source.path, source.container}) {
    if (!path.empty()) paths_.insert(path);
  }
  const std::string* given = overlaid(source);
  if (given == nullptr && source.text) given = &*source.text;
  if (given != nullptr) {
    checkFileSize(source.name, given->size(), limits::kSourceBytes, "a shader");
    file.text = decodeText(*given).text;
    return file;
  }
  auto known = texts_.find(source.path);
  if (known == texts_.end()) {
    const std::string bytes = readFile(source.path, limits::kSourceBytes, "a shader");
    bytesRead_ += bytes.size();
    checkFileSize(source.path, bytesRead_, limits::kSceneBytes, "all sources together");
    known = texts_.emplace(source.path, decodeText(bytes).text).first;
  }
  file.text = known->second;
  return file;
}

std::string SourceReader::readBytes(const SceneSource& source) {
  if (source.text) return *source.text;
  paths_.insert(source.path);
  return readFile(source.path, limits::kSpirvBytes, "a SPIR-V module");
}

std::optional<SourceFile> SourceReader::findInclude(std::string_view name, const SourceFile& includer,
                                                    const std::string& home) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> folders{includer.path.empty() ? home : folderOf(includer.path)};
  folders.insert(folders.end(), includeFolders_.begin(), includeFolders_.end());
  folders.push_back(home);
  for (const std::string& folder : folders) {
    const std::string path = joinPath(folder, name);
    if (texts_.contains(path) || isRegularFile(path) || isPipeOrDevice(path)) return read({.name = path, .path = path});
  }
  const std::optional<std::string> chunk = pathOfThreeChunk(name, home);
  if (chunk && isRegularFile(*chunk)) {
    SourceFile file = read({.name = *chunk, .path = *chunk});
    keepChunkText(file.text);
    return file;
  }
  std::optional<SourceFile> supplied = findHostInclude(name);
  if (supplied) return supplied;
  for (const std::string& folder : folders) paths_.insert(joinPath(folder, name));
  explainMissingChunk(name, chunk);
  return std::nullopt;
}

}  // namespace fragstep
