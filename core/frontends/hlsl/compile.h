#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/frontends/common/compile_request.h"

namespace fragstep::hlsl {

CompileResult compileShader(const CompileRequest& request);

// As FrontEnd::compileExpression. With a recorder it goes on past errors, and gives nothing.
std::optional<ir::Expr> compileWatch(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                                     Diagnostics& diagnostics, SymbolRecorder* recorder = nullptr);

}  // namespace fragstep::hlsl
