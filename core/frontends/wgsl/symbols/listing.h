#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/frontends/wgsl/context.h"

// What an editor is told of names.
namespace fragstep::wgsl {

SymbolInfo describeSymbol(std::string_view name, const Symbol& symbol);
SymbolInfo describeField(const ir::Field& field);
std::optional<SymbolInfo> describeBuiltIn(std::string_view name);  // A function or a type.

std::vector<SymbolInfo> listDeclared(const Context& context);
std::vector<SymbolInfo> listMembers(const Type& type);

// If `name` stands for the caret, only these words may be typed there.
void offerWordsAtCaret(Context& context, const WrittenName& name, const std::vector<std::string_view>& words);
void noteEndOfText(Context& context);

}  // namespace fragstep::wgsl
