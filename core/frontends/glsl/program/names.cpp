#include "core/frontends/glsl/program/names.h"
#include "core/frontends/glsl/symbols/notes.h"

#include <utility>

namespace fragstep::check {

bool isChild(const ir::Type& type) {
  using enum ir::Opaque::Role;
  if (!type.isOpaque()) return false;
  const ir::Opaque::Role role = type.opaque().role;
  return role == ChildShader || role == ChildColourFilter || role == ChildBlender;
}

bool checkNotReserved(Context& context, const syntax::Name& name) {
  if (context.dialect.reserves(name.text)) {
    context.error(name.span, "'{}' is a reserved word, so it cannot be a name", name.text);
  } else if (name.text.starts_with("gl_") && !context.isHidden(name.span)) {
    context.error(name.span, "names that begin with 'gl_' are reserved");
  } else {
    return true;
  }
  return false;
}

bool clashes(const Context& context, Span earlier, Span later) {
  return context.isHidden(earlier) == context.isHidden(later);
}

void reportRedeclaration(Context& context, const syntax::Name& name, Span earlier) {
  const std::string place = earlier.valid() ? " at " + context.module.sources.describe(earlier) : "";
  context.error(name.span, "'{}' is already declared{}", name.text, place);
}

void declareName(Context& context, const syntax::Name& name, Symbol symbol) {
  checkNotReserved(context, name);
  const Symbol* earlier = context.scopes.findInInnermost(name.text);
  const auto functions = context.scopes.atGlobal() ? context.functions.find(name.text) : context.functions.end();
  if (earlier != nullptr && clashes(context, earlier->span, name.span)) {
    reportRedeclaration(context, name, earlier->span);
  } else if (functions != context.functions.end() &&
             (context.dialect.enforces(symbol.kind == Symbol::Kind::Type ? 110 : 120, 100) ||
              context.dialect.rules.alwaysOneNamespace)) {
    reportRedeclaration(context, name, functions->second.front().name);
  }
  symbol.span = name.span;
  noteDeclaration(context, name, symbol);
  context.scopes.add(name.text, std::move(symbol));
}

// An input block and a uniform block may share a name, but no variable, type or function may have a block's name.
void declareBlockName(Context& context, const syntax::Name& name) {
  const Symbol* earlier = context.scopes.findInInnermost(name.text);
  if (!context.dialect.enforces(110, 100) || (earlier != nullptr && earlier->kind == Symbol::Kind::Block)) return;
  declareName(context, name, {.kind = Symbol::Kind::Block});
}

}  // namespace fragstep::check
