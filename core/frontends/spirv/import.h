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
  std::string name;   // Of the module; a listing of it is called so.
  std::string entry;  // Empty for "main", or else the first fragment entry point.
  SourceFinder findSource;
};

// Turns a module's bytes into IR. What is wrong with it, or cannot be run, goes into the diagnostics.
CompileResult importBinary(std::string_view bytes, const ImportOptions& options);

// The graph of each function that the entry point reaches, as Graphviz DOT. It works for irreducible flow too.
// Throws InputError.
std::string graphOf(std::string_view bytes, std::string_view entry);

}  // namespace fragstep::spirv
