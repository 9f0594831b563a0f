#pragma once

#include <map>
#include <memory>
#include <string>

#include "core/ir/module.h"
#include "core/source/diagnostics.h"
#include "interpreter/engine/machine/executable.h"

namespace fragstep {

// What stands in for a vertex shader in a draw that covers its target.
struct Varyings {
  std::map<std::string, std::string>
      expressions;                            // Of `uv`, by input name; a struct or an array has one for each leaf.
  std::map<std::string, std::string> named;   // The input that each given name was taken to mean.
  std::shared_ptr<const Executable> program;  // For Bindings::varyings; null if the shader has no varyings.
};

// Compiles a value for each of the module's inputs: the expression that `given` has under the input's name or semantic,
// or a default. The module gains the hidden uniform kSizeUniform, and `lowering` learns which inputs are constant.
Varyings compileVaryings(ir::Module& module, const std::map<std::string, std::string>& given, LoweringOptions& lowering,
                         Diagnostics& diagnostics);

}  // namespace fragstep
