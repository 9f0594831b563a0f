#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/frontends/common/front_end.h"

// The languages that share GLSL's grammar.
namespace fragstep::glsl {

std::unique_ptr<const FrontEnd> makeGlslFrontEnd();
std::unique_ptr<const FrontEnd> makeSkslFrontEnd();
std::unique_ptr<const FrontEnd> makeGodotFrontEnd();

const Vocabulary& vocabulary();

// FrontEnd::compileExpression for a module from another compiler: GLSL, with HLSL's names of types and functions too.
std::optional<ir::Expr> compileWatchOfImported(ir::Module& module, std::string_view text,
                                               std::span<const ir::VariableId> visible, Diagnostics& diagnostics);
void recordWatchOfImported(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                           SymbolRecorder& recorder);

}  // namespace fragstep::glsl
