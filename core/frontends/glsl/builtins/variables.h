#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/frontends/glsl/expressions/value.h"

namespace fragstep::check {

// The built-in variable or constant that `name` means; a variable is declared at its first use.
std::optional<Value> useBuiltInVariable(Context& context, const syntax::Name& name);
std::vector<std::string_view> builtInVariableNames(const Dialect& dialect);

Value checkFixedTransform(Context& context, const syntax::Expr& call);  // `ftransform()`.

void declarePosition(Context& context);  // gl_Position or gl_FragCoord, which every shader of the stage has.
// Checks a declaration of a name that begins with "gl_", which can size an array or move gl_FragCoord's origin.
void redeclareBuiltIn(Context& context, const syntax::Name& name, const ir::Type& type,
                      const syntax::Qualifiers& qualifiers);

}  // namespace fragstep::check
