#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/common/symbols.h"

// An editor's questions. Each runs the front end again, so a plain compile pays nothing for them. They are answered for
// text with errors too, and find nothing in a language whose traits lack `recordsSymbols`.
namespace fragstep {

SymbolIndex indexShader(CompileRequest request);

// For a word that starts after `before`, which stands in for the whole text of the file called `fileName`: one of the
// request's files, an include or a child.
Suggestions suggestInShader(CompileRequest request, std::string_view fileName, std::string_view before);

// Likewise in a watch expression; see FrontEnd::compileExpression.
Suggestions suggestInExpression(ir::Module& module, std::span<const ir::VariableId> visible, std::string_view before);

// Gives the files of `request` whatever text `replace` finds for them, even those that are read later.
void replaceSources(CompileRequest& request, const std::function<void(SourceFile&)>& replace);

}  // namespace fragstep
