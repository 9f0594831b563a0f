#pragma once

#include <string>
#include <string_view>

#include "core/frontends/glsl/context/context.h"
#include "core/source/shader_parameter.h"

namespace fragstep::check::godot {

const syntax::Hint* findHint(const syntax::Declarator& declarator, std::string_view name);
std::string helpOf(const syntax::Declarator& declarator);  // From the hint `help`, which only a host's text has.

std::string groupNamedBy(const syntax::Declaration& setting);  // Empty for `group_uniforms;`.

// What a uniform's hints, its comment and Godot's defaults say of it.
ShaderParameter describeUniform(Context& context, const syntax::Declaration& declaration,
                                const syntax::Declarator& declarator, const ir::Variable& uniform, bool spatial);

}  // namespace fragstep::check::godot
