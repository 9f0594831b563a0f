#pragma once

#include "core/frontends/glsl/expressions/value.h"

// What SkSL has beyond the tables: entry points, children and its own errors.
namespace fragstep::check {

// Gives the module a hidden entry function, which calls `main` and stores its colour.
void addSkslEntry(Context& context, ir::FunctionId main);

// False for a `shader` that is not bound to a file: such a child is an ordinary uniform, which holds a picture.
bool declareChild(Context& context, const syntax::Name& name, const ir::Type& type);
Value checkEval(Context& context, const syntax::Expr& call);

void checkSkslFunction(Context& context, const ir::Function& function, Span name);
// `block` holds a `for` loop's initialiser, then the loop without its body.
void checkEs2Loop(Context& context, const ir::Block& block);
void checkEs2Index(Context& context, const ir::Expr& index);

}  // namespace fragstep::check
