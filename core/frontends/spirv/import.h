#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/frontends/common/compile_request.h"

namespace fragstep::spirv {

// The file that debug information calls `name`; `embedded` is the module's own copy of its text, or empty.
// Giving nothing leaves that copy in use.
using SourceFinder = std::function<std::optional<SourceFile>(const std::string& name, const std::string& embedded)>;

struct ImportOptions {
  std::string name;   // Of the module, and of the module's listing.
  std::string entry;  // Empty for "main", or else the first entry point of the stage.
  SourceFinder findSource;
  ir::Stage stage = ir::Stage::Fragment;
  bool rasterised = false;  // See ir::Module.
  ir::ClipSpace clipSpace = ir::ClipSpace::Vulkan;
};

// Turns a module's bytes into IR. Faults and unsupported features go into the diagnostics.
CompileResult importBinary(std::string_view bytes, const ImportOptions& options);

bool hasOnlyVertexEntries(std::string_view bytes);  // False for a damaged module.

// The graph of each function that the entry point reaches, as Graphviz DOT, even for irreducible flow.
// Throws InputError.
std::string graphOf(std::string_view bytes, std::string_view entry);

}  // namespace fragstep::spirv
