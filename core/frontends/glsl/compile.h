#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/glsl/dialect_rules.h"

// FrontEnd::compile and FrontEnd::compileExpression, for any dialect.
namespace fragstep::glsl {

CompileResult compileShader(const CompileRequest& request, const DialectRules& rules);

std::optional<ir::Expr> compileWatch(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                                     const DialectRules& rules, Diagnostics& diagnostics);
void recordWatch(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                 const DialectRules& rules, SymbolRecorder& recorder);

}  // namespace fragstep::glsl
