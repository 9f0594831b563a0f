#include "interpreter/scene/compile/source_reader.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "core/source/encoding.h"
#include "core/support/limits.h"
#include "core/support/typed_text.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/compile/part_finders.h"
#include "interpreter/scene/embedded/embedded_scene.h"
#include "interpreter/scene/hosts/godot_project.h"
#include "interpreter/scene/hosts/host_files.h"
#include "interpreter/scene/hosts/three_chunks.h"

namespace fragstep {
namespace {

// A name written on Windows may differ in case from its file. One that fits several files names none.
std::optional<std::string> findIgnoringCase(std::string path, std::string_view name) {
  for (std::size_t begin = 0; begin < name.size();) {
    const std::size_t end = std::min(name.find_first_of("/\\", begin), name.size());
    const std::string_view step = name.substr(begin, end - begin);
    begin = end + 1;
    if (pathExists(joinPath(path, step))) {
      path = joinPath(path, step);
      continue;
    }
    std::error_code ignored;
    std::vector<std::string> names = listFolder(path.empty() ? "." : path, ignored);
    std::erase_if(names, [&](const std::string& one) { return !sameIgnoringCase(one, step); });
    if (names.size() != 1) return std::nullopt;
    path = joinPath(path, names.front());
  }
  return isRegularFile(path) ? std::optional(path) : std::nullopt;
}

}  // namespace

SourceReader::SourceReader(Overlay overlay, CompileOptions options)
    : overlay_(std::move(overlay)), options_(std::move(options)) {}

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
  if (!source.part.empty()) file.findPart = partFinderOf(source, options_);
  const std::string* given = overlaid(source);
  if (given == nullptr && source.text) given = &*source.text;
  if (given != nullptr) checkFileSize(source.name, given->size(), limits::kSourceBytes, "a shader");
  file.setText(given != nullptr ? decodeText(*given).text : textOnDisk(source));
  for (std::string& path : filesBehindString(source, file.text, options_)) paths_.insert(std::move(path));
  return file;
}

const std::string& SourceReader::textOnDisk(const SceneSource& source) {
  auto known = texts_.find(source.path);
  if (known == texts_.end()) {
    const std::string bytes = readFile(source.path, limits::kSourceBytes, "a shader");
    bytesRead_ += bytes.size();
    checkFileSize(source.path, bytesRead_, limits::kSceneBytes, "all sources together");
    known = texts_.emplace(source.path, decodeText(bytes).text).first;
  }
  return known->second;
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
  folders.insert(folders.end(), options_.includeFolders.begin(), options_.includeFolders.end());
  folders.push_back(home);
  if (name.starts_with(kGodotResourcePrefix)) {
    const std::optional<std::string> path = findGodotResource(name, home);
    if (path && isRegularFile(*path)) return read({.name = *path, .path = *path});
    if (path) paths_.insert(*path);
    name.remove_prefix(kGodotResourcePrefix.size());
  }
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
  for (const std::string& folder : folders) {
    if (const auto path = findIgnoringCase(folder, name)) return read({.name = *path, .path = *path});
  }
  for (const std::string& folder : folders) paths_.insert(joinPath(folder, name));
  explainMissingChunk(name, chunk);
  return std::nullopt;
}

}  // namespace fragstep
