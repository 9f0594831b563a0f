#pragma once

#include <string>

#include "core/frontends/glsl/context/context.h"

// How the checker tells a SymbolRecorder what it declares and resolves. Without a recorder these do nothing.
namespace fragstep::check {

void noteDeclaration(Context& context, const syntax::Name& name, const Symbol& symbol);
void noteFields(Context& context, const syntax::TypeSpecifier& specifier, const ir::Type& type);
void noteFunction(Context& context, const syntax::Declaration& declaration, ir::FunctionId id, const std::string& text);

void noteName(Context& context, const syntax::Name& name, const Symbol* symbol);  // Null for an undeclared name.
void noteMember(Context& context, const syntax::Expr& node, const ir::Type& base);
void noteCall(Context& context, const syntax::Expr& node, const ir::Expr& result);

// The statement that holds the caret gives the scope, should the checker never reach the caret's word.
void noteStatement(Context& context, Span span);
void noteEndOfText(Context& context);

}  // namespace fragstep::check
