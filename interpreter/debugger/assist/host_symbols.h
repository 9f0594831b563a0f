#pragma once

#include <string>
#include <string_view>

#include "core/frontends/common/symbols.h"
#include "interpreter/scene/hosts/host.h"

namespace fragstep {

// What the host puts in the uniform of that name; empty if nothing.
std::string helpOfHostUniform(const Host& host, std::string_view name);

// Adds what the host would declare once the shader used it or, where a uniform is being named, those that it would set.
void addHostSymbols(const Host& host, const CompileRequest& request, Suggestions& suggestions);

}  // namespace fragstep
