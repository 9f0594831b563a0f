#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/frontends/common/symbols.h"
#include "core/frontends/hlsl/context/context.h"

// Describes names for an editor's hover and completion.
namespace fragstep::hlsl {

SymbolInfo describeSymbol(const Context& context, std::string_view name, const Symbol& symbol);
SymbolInfo describeField(std::string_view name, const ir::Type& type, std::string_view semantic = "");
SymbolInfo describeTemplate(const Context& context, TemplateId id);

std::vector<SymbolInfo> listDeclared(Context& context);
std::vector<SymbolInfo> listSpaces(const Context& context, std::span<const SpaceId> spaces);
std::vector<SymbolInfo> listMembers(const Context& context, const ir::Type& type);

// A method or a qualified function is not among the names in scope, so the call round the caret is told of it.
void noteOpenCall(Context& context, const SymbolInfo& callee);
void noteOpenCall(Context& context, const syntax::Name& name, const FunctionSet& functions);
void noteEndOfText(Context& context);

}  // namespace fragstep::hlsl
