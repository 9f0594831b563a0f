#pragma once

#include <optional>
#include <string>

namespace fragstep {

// The path of the vertex shader whose name pairs with this fragment shader's, such as x.vert for x.frag, x_vs.hlsl for
// x_ps.hlsl, or vertex.glsl for fragment.glsl.
std::optional<std::string> vertexShaderBeside(const std::string& fragmentPath);
std::optional<std::string> fragmentShaderBeside(const std::string& vertexPath);

}  // namespace fragstep
