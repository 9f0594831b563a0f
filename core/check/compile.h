#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"
#include "core/source/diagnostics.h"
#include "core/syntax/preprocessor.h"

namespace fragstep {

struct CompileRequest {
  // Read as one text: a host's hidden prelude, shared code, the shader, a host's hidden wrapper.
  std::vector<SourceFile> files;
  PreprocessorOptions preprocessor;
  std::string entry = "main";
};

struct CompileResult {
  ir::Module module;  // After an error only its `sources` are of use.
  Diagnostics diagnostics;

  bool ok() const { return !diagnostics.hasErrors(); }
};

CompileResult compile(const CompileRequest& request);

// Checks `text` as an expression in the module's language that sees the module's functions, structs and
// macros and the variables in `visible`, of which later ones hide earlier ones. The text is added to the
// module's sources as a hidden file, and temporaries to its variables.
std::optional<ir::Expr> compileExpression(ir::Module& module, std::string_view text,
                                          std::span<const ir::VariableId> visible, Diagnostics& diagnostics);

}  // namespace fragstep
