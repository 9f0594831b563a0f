#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/frontends/spirv/import.h"
#include "core/frontends/spirv/reader/layout.h"
#include "core/source/source_set.h"

namespace fragstep::spirv {

// The source files that a module names. A file is added to `sources` when one of its lines is first asked for.
class SourceFiles {
 public:
  SourceFiles(const Layout& layout, const SourceFinder& finder, SourceSet& sources);

  // A line without its indent; `file` is a DebugSource or an OpString. Invalid if there is no such text.
  Span line(Id file, Word number);

 private:
  // From `physical` on, a `#line` counts from `reported`.
  struct LineDirective {
    int physical;
    Word reported;
  };
  struct File {
    std::string embedded;
    bool loaded = false;
    FileId id = kNoFile;
    std::vector<LineDirective> directives;
  };

  void load(const std::string& name, File& file);

  const Layout& layout_;
  const SourceFinder& finder_;
  SourceSet& sources_;
  std::map<std::string, File> files_;
  std::unordered_map<Id, File*> byId_;
  std::unordered_map<Id, Id> nameOfSource_;
};

Span withoutIndent(const SourceSet& sources, Span line);

}  // namespace fragstep::spirv
