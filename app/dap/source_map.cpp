#include "app/dap/source_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <utility>

#include "app/dap/request.h"
#include "core/source/utf8.h"
#include "core/support/uri.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"

namespace fragstep::dap {
namespace {

constexpr std::string_view kFileScheme = "file://";

int utf16UnitsOf(Character character) { return character.code > 0xFFFF ? 2 : 1; }

std::string uriOfPath(std::string_view path) {
  return fmt::format("{}{}{}", kFileScheme, path.starts_with('/') ? "" : "/", percentEncoded(path));
}

}  // namespace

void SourceMap::setFiles(const std::vector<SourceFile>& files, bool usePaths) {
  files_ = SourceSet();
  for (SourceFile file : files) {
    if (!usePaths || !isRegularFile(file.path)) {
      file.path.clear();
      if (std::ranges::find(named_, file.name) == named_.end()) named_.push_back(file.name);
    } else {
      file.path = joinPath(workingFolder(), file.path);
    }
    files_.add(std::move(file));
  }
}

std::string SourceMap::pathFromClient(const std::string& path) const {
  if (!conventions_.uris || !path.starts_with(kFileScheme)) return path;
  const std::size_t start = path.find('/', kFileScheme.size());
  if (start == std::string::npos) return "";
  const std::string rest = percentDecoded(std::string_view(path).substr(start + 1));
  return isAbsolutePath(rest) ? rest : '/' + rest;  // As in file:///c:/shaders.
}

int SourceMap::lineFromClient(int line) const {
  return std::min(line, std::numeric_limits<int>::max() - 1) + 1 - conventions_.firstLine;
}

SourceKey SourceMap::keyOf(const JsonNode& source) const {
  const int reference = numberIn(source, "sourceReference").value_or(0);
  const std::string name = textIn(source, "name");
  const std::string path = textIn(source, "path");
  if (reference == 0 && !path.empty()) return {pathFromClient(path), true};
  // A reference from an earlier session may have changed its meaning, so a known name counts for more.
  if (reference > 0 && reference <= std::ssize(named_) && !find(name)) return {named_[reference - 1]};
  if (name.empty()) source.fail("a source needs a path, a name or a known sourceReference");
  return {name};
}

std::vector<const SourceFile*> SourceMap::filesOf(const SourceKey& key) const {
  std::vector<const SourceFile*> found;
  for (FileId id = 0; id < files_.size(); ++id) {
    const SourceFile& file = files_.file(id);
    const bool byPath = key.isPath && !file.path.empty();
    if (byPath ? file.path == key.text || isSameFile(file.path, key.text) : file.name == key.text) {
      found.push_back(&file);
    }
  }
  return found;
}

std::optional<FileId> SourceMap::find(const std::string& name) const {
  for (FileId id = 0; id < files_.size(); ++id) {
    if (files_.file(id).name == name) return id;
  }
  return std::nullopt;
}

Json SourceMap::source(const std::string& name) const {
  const std::optional<FileId> id = find(name);
  if (!id) return nullptr;
  const std::string& path = files_.file(*id).path;
  if (path.empty()) return {{"name", name}, {"sourceReference", std::ranges::find(named_, name) - named_.begin() + 1}};
  return {{"name", fileNameOf(path)}, {"path", conventions_.uris ? uriOfPath(path) : withNativeSeparators(path)}};
}

Json SourceMap::place(const std::string& name, int line, int column) const {
  const std::optional<FileId> id = find(name);
  const Span span = id ? files_.lineSpan(*id, line) : Span();
  if (!span.valid()) return Json::object();
  const std::string_view text = files_.text(span);
  int units = 0;
  for (std::size_t offset = 0; offset < text.size() && column > 1; --column) {
    const Character character = characterAt(text, offset);
    units += utf16UnitsOf(character);
    offset += character.bytes;
  }
  return {{"source", source(name)}, {"line", lineToClient(line)}, {"column", units + conventions_.firstColumn}};
}

Json SourceMap::place(const SourceSet& sources, Location location) const {
  if (location.file == kNoFile || sources.file(location.file).hidden) return Json::object();
  return place(sources.file(location.file).name, location.line, location.column);
}

std::optional<std::uint32_t> SourceMap::offsetIn(const SourceSet& sources, FileId file, int line, int column) const {
  const Span span = sources.lineSpan(file, lineFromClient(line));
  if (!span.valid()) return std::nullopt;
  int units = column - conventions_.firstColumn;
  for (std::uint32_t offset = span.begin; offset < span.end;) {
    const Character character = characterAt(sources.file(file).text, offset);
    units -= utf16UnitsOf(character);
    if (units < 0) return offset;
    offset += static_cast<std::uint32_t>(character.bytes);
  }
  return std::nullopt;
}

}  // namespace fragstep::dap
