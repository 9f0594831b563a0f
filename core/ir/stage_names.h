#pragma once

#include <optional>
#include <string_view>

#include "core/ir/module.h"

// In HLSL and WGSL a stage's inputs and outputs are hidden variables, which a hidden function passes to the shader's
// own entry point. Users know them by the parameters, members and semantics that they wrote.
namespace fragstep::ir {

std::string_view lastNameOf(std::string_view path);  // "uv" of "input.uv".

// Whether the user may mean the input by `name`: its path, its last name, or its semantic in any case.
bool isCalled(const Input& input, std::string_view name);

// Whether the user may mean a colour output by `name`: its own, or in HLSL its target's semantic or glslang's name.
bool isCalled(const Output& output, std::string_view name);

// What follows a position that is shown as the rasteriser takes it: nothing if the vertex shader wrote just that.
std::string_view clipSpaceRemark(const Module& vertex);

// The call of the shader's own entry point; null where that is the module's entry itself.
const Expr* callOfEntryPoint(const Module& module);

// The entry point's result or `out` parameter whose value ends up in a hidden output variable.
std::optional<VariableId> variableBehindOutput(const Module& module, VariableId output);

}  // namespace fragstep::ir
