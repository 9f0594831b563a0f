#pragma once

#include <vector>

#include "core/frontends/glsl/context/context.h"
#include "core/frontends/glsl/program/qualifiers.h"

// What a shader's inputs and outputs mean to the pipeline and the linker.
namespace fragstep::check {

ir::Interpolation interpolationOf(const syntax::Qualifiers& qualifiers, ir::Interpolation otherwise);

// Notes how an input or output that is no block was declared. Does nothing for any other variable, or for kNone.
void notePort(Context& context, ir::VariableId id, const syntax::Qualifiers& qualifiers, const Layout& layout);

// A port for each member of an `in` or `out` block, whose members make up `type`. Each is named "Block.member".
std::vector<ir::Port> portsOfBlock(Context& context, const syntax::Declaration& block, const ir::Type& type,
                                   const Layout& layout);
void noteBlockInstance(Context& context, ir::VariableId id, const std::vector<ir::Port>& members);

// Lists the module's inputs, and a vertex shader's outputs.
void describeInterface(Context& context);

}  // namespace fragstep::check
