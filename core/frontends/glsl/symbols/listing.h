#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/symbols.h"
#include "core/frontends/glsl/context/context.h"

// Describes the checker's symbols for an editor.
namespace fragstep::check {

SymbolInfo describeSymbol(const Context& context, std::string_view name, const Symbol& symbol);
SymbolInfo describeField(const Dialect& dialect, const ir::Field& field);
// Nothing if this version and stage lack the variable.
std::optional<SymbolInfo> describeBuiltInVariable(const Context& context, std::string_view name);

std::vector<SymbolInfo> listDeclared(const Context& context);  // What is in scope now, the innermost first.
std::vector<SymbolInfo> listBuiltIns(const Context& context);  // Functions, variables, types and keywords.
std::vector<SymbolInfo> listMembers(const Dialect& dialect, const ir::Type& type);

}  // namespace fragstep::check
