#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/source_language.h"
#include "core/frontends/glsl/compile.h"

namespace fragstep {

struct ExternalRequest {
  SourceLanguage language = SourceLanguage::Hlsl;
  SourceFile file;
  std::string folder;  // Where it counts as being, if it has no path.
  std::string entry;
  std::vector<std::string> includeFolders;
  std::map<std::string, std::string> defines;
  std::function<std::optional<SourceFile>(std::string_view name, const SourceFile& includer)> findInclude;
  std::string compiler;  // Empty to look on PATH.
};

// Runs another compiler and imports its SPIR-V; a copy of that goes to `binary`, if given. The compiler reads copies
// of the file and its includes, so it sees unsaved text. Throws InputError if it cannot be run.
CompileResult compileExternally(const ExternalRequest& request, std::string* binary = nullptr);

}  // namespace fragstep
