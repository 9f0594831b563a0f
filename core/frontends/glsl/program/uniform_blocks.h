#pragma once

#include <vector>

#include "core/frontends/glsl/context/context.h"
#include "core/frontends/glsl/program/qualifiers.h"

namespace fragstep::check {

// `layout(row_major) uniform;` holds for the blocks that follow it.
void noteDefaultBlockLayout(Context& context, const syntax::Declaration& declaration);
// Lists a block in the module. `variables` are its instance, or else its members.
void noteUniformBlock(Context& context, const syntax::Declaration& block, const ir::Type& type, const Layout& layout,
                      std::vector<ir::VariableId> variables);

}  // namespace fragstep::check
