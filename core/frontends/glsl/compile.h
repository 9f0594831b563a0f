#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/preprocessor.h"
#include "core/ir/module.h"
#include "core/source/diagnostics.h"

namespace fragstep {

// The SkSL file that a child effect is bound to, if it is bound to one; may throw InputError. A child's own
// children are named "child.inner". Any other `uniform shader` is a handle that is sampled at xy / size.
using ChildResolver = std::function<std::optional<SourceFile>(std::string_view child)>;

struct CompileRequest {
  // Read as one text: a host's hidden prelude, shared code, the shader, a host's hidden wrapper.
  std::vector<SourceFile> files;
  PreprocessorOptions preprocessor;
  std::string entry = "main";
  bool strictEs2 = false;  // SkSL: refuse what Android and Skia's CPU backend would.
  ChildResolver resolveChild;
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
