#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/source/json_node.h"
#include "core/source/source_set.h"

namespace fragstep::dap {

// How the client counts and names things.
struct Conventions {
  int firstLine = 1;
  int firstColumn = 1;
  bool uris = false;
};

// The client's name for a source. The client may name sources before the launch.
struct SourceKey {
  std::string text;  // A path, or else the name of text that has no file.
  bool isPath = false;

  bool operator==(const SourceKey&) const = default;
};

// Translates between the client's sources, lines and UTF-16 columns, and the debugger's.
class SourceMap {
 public:
  void setConventions(Conventions conventions) { conventions_ = conventions; }
  // Without `usePaths` all text is served by the adapter: a trace's may differ from what is on disk by now.
  void setFiles(const std::vector<SourceFile>& files, bool usePaths);

  std::string pathFromClient(const std::string& path) const;
  int lineFromClient(int line) const;
  int lineToClient(int line) const { return line - 1 + conventions_.firstLine; }
  SourceKey keyOf(const JsonNode& source) const;
  std::vector<const SourceFile*> filesOf(const SourceKey& key) const;  // An included file may have several names.

  // These give null or an empty object for a file that is not shown.
  Json source(const std::string& name) const;
  Json place(const std::string& name, int line, int column) const;  // Its "source", "line" and "column".
  Json place(const SourceSet& sources, Location location) const;

  // The byte of `file` at the client's line and column.
  std::optional<std::uint32_t> offsetIn(const SourceSet& sources, FileId file, int line, int column) const;

 private:
  std::optional<FileId> find(const std::string& name) const;

  Conventions conventions_;
  SourceSet files_;                 // With absolute paths.
  std::vector<std::string> named_;  // By source reference, from 1. They keep their meaning over a restart.
};

}  // namespace fragstep::dap
