#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/frontends/common/compile_request.h"

namespace fragstep::wgsl {

CompileResult compileShader(const CompileRequest& request);

// As FrontEnd::compileExpression. With a `recorder`, as FrontEnd::recordExpression.
std::optional<ir::Expr> compileWatch(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                                     Diagnostics& diagnostics, SymbolRecorder* recorder);

}  // namespace fragstep::wgsl
