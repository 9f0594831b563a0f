#include "core/frontends/glsl/godot/refusals.h"

#include <fmt/format.h>

#include <algorithm>

namespace fragstep::check::godot {
namespace {

void warnOfReturn(Context& context, const syntax::Declaration& function) {
  const auto found = std::ranges::find(function.tokens, "return", &Token::text);
  if (!isProcessor(nameOfDeclaration(function)) || found == function.tokens.end()) return;
  context.diagnostics.warning(
      found->span, fmt::format("Godot 4 refuses 'return' in {}(); use 'if' and 'else'", nameOfDeclaration(function)));
}

void warnOfGlobals(Context& context, const syntax::Declaration& declaration, const BuiltIns& builtIns) {
  using enum syntax::Qualifier;
  const syntax::Qualifiers& qualifiers = declaration.qualifiers;
  for (const syntax::Declarator& declarator : declaration.declarators) {
    const syntax::Name& name = declarator.name;
    if (builtIns.has(name.text)) {
      context.diagnostics.warning(name.span, fmt::format("Godot 4 has its own '{}', and refuses another", name.text));
    } else if (!qualifiers.has(Const) && !qualifiers.has(Uniform) && !qualifiers.has(Varying)) {
      context.diagnostics.warning(name.span, "Godot refuses a global that is not 'const', 'uniform' or 'varying'");
    }
  }
}

}  // namespace

void warnOfRefusals(Context& context, const syntax::Tree& tree, const BuiltIns& builtIns) {
  // After a syntax error, a function's locals may have been read as globals.
  if (tree.damaged) return;
  for (const syntax::Declaration* declaration : tree.globals) {
    if (declaration->body != nullptr) warnOfReturn(context, *declaration);
    if (declaration->kind == syntax::Declaration::Kind::Variables) warnOfGlobals(context, *declaration, builtIns);
  }
}

}  // namespace fragstep::check::godot
