#pragma once

#include "core/frontends/glsl/context/context.h"

namespace fragstep::check {

bool isChild(const ir::Type& type);  // SkSL's `shader`, `colorFilter` or `blender`.

bool checkNotReserved(Context& context, const syntax::Name& name);
// Adds a name to the innermost scope. Declaring a name again is an error, unless a host made the first declaration.
void declareName(Context& context, const syntax::Name& name, Symbol symbol);
void declareBlockName(Context& context, const syntax::Name& name);
// Whether a declaration at `later` may not reuse a name declared at `earlier`.
bool clashes(const Context& context, Span earlier, Span later);
void reportRedeclaration(Context& context, const syntax::Name& name, Span earlier);

}  // namespace fragstep::check
