#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/frontends/common/checking/checker.h"
#include "core/frontends/common/symbols.h"

// How a checker tells its SymbolRecorder what it declares and resolves. Without a recorder these do nothing, and the
// functions that they are given are never called.
namespace fragstep::notes {

using Describe = std::function<SymbolInfo()>;
using List = std::function<std::vector<SymbolInfo>()>;

void declaration(Checker& checker, const WrittenName& name, bool global, const Describe& describe);
// `field` must be the element of its type's `fields()`.
void field(Checker& checker, const WrittenName& name, const ir::Field& field, const Describe& describe);
// A definition takes the place of an earlier prototype. `text` is as Function::declaration.
void function(Checker& checker, const WrittenName& name, ir::FunctionId id, const std::string& text, bool hasBody);

// `declared` is the span of the name in its declaration.
void use(Checker& checker, const WrittenName& name, Span declared);
void useOfBuiltIn(Checker& checker, const WrittenName& name,
                  const std::function<std::optional<SymbolInfo>()>& describe);
void useOfFunction(Checker& checker, const WrittenName& name, ir::FunctionId id);

// For each name in an expression. True if the name stands for the caret, where `declared` lists what is in scope.
bool caretAtName(Checker& checker, const WrittenName& name, const List& declared);
// For each name after a dot: lists `members` at the caret, or notes the use of a field of `base`.
void member(Checker& checker, const WrittenName& name, const ir::Type& base, const List& members);
// The statement that holds the caret gives the scope, should the checker never reach the caret's word.
void statement(Checker& checker, Span span, const List& declared);
// `describeCallee` is given the name of the call round the caret, and describes it if it is a built-in.
void endOfText(Checker& checker, const List& declared, const List& builtIns,
               const std::function<std::optional<SymbolInfo>(const std::string&)>& describeCallee);

}  // namespace fragstep::notes

namespace fragstep {

SymbolKind symbolKindOf(const ir::Variable& variable);

// Orders names that come with the depths of their scopes: the deepest first, and then by name.
std::vector<SymbolInfo> innermostFirst(std::vector<std::pair<std::size_t, SymbolInfo>> found);

}  // namespace fragstep
